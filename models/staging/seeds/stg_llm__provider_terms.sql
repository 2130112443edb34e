with terms as (
    {{ llm_read_seed(
        'llm_provider_terms',
        {
            'provider': 'word', 'price_currency': 'currency', 'discount_rate': 'discount',
            'cache_owner': ['own', 'platform'], 'valid_from': 'date', 'valid_to': 'date',
        },
        required=['provider'],
    ) }}
)

select
    coalesce(spellings.provider, terms.provider) as provider,
    terms.price_currency,
    terms.discount_rate,
    terms.cache_owner,
    terms.valid_from,
    terms.valid_to,
    terms.source_file,
    terms.row_text,
    terms.problem
from terms
left join {{ llm_seed('llm_provider_aliases') }} as spellings on terms.provider = spellings.alias
