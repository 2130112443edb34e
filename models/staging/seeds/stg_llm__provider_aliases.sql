with written as (
    {{ llm_seed_texts('llm_provider_aliases', 'alias, provider, as_of, source') }}
),

typed as (
    select
        *,
        lower(alias_text) as alias,
        lower(provider_text) as provider,
        as_of_text as as_of,
        source_text as source
    from written
)

select
    alias,
    provider,
    as_of,
    source,
    source_file,
    row_text,
    case
        when alias_text is null then 'alias is blank'
        when provider_text is null then 'provider is blank'
    end as problem
from typed
