with cleaned as (
    select
        source_file,
        source_row,
        problem,
        cost_date,
        {{ llm_money('amount') }} as amount,
        upper({{ llm_text('currency') }}) as currency,
        {{ llm_text('feature') }} as feature,
        {{ llm_text('team') }} as team,
        {{ llm_word('provider') }} as provider,
        {{ llm_text('description') }} as description
    from {{ ref('int_llm__logged_costs') }}
)

select
    cleaned.source_file,
    cleaned.source_row,
    cleaned.cost_date,
    cleaned.amount,
    cleaned.currency,
    cleaned.feature,
    cleaned.team,
    coalesce(spellings.provider, cleaned.provider) as provider,
    cleaned.description,
    coalesce(
        cleaned.problem,
        {{ llm_amount_problem('cleaned.cost_date', 'cleaned.amount', 'cleaned.currency') }},
        case when cleaned.amount is null then 'amount is blank' end
    ) as reject_reason
from cleaned
left join {{ ref('stg_llm__provider_aliases') }} as spellings on cleaned.provider = spellings.alias
