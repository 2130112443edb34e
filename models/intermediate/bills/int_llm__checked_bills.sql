with cleaned as (
    select
        source_file,
        source_row,
        problem,
        {{ llm_word('provider') }} as logged_provider,
        {{ llm_word('model') }} as logged_model,
        period,
        period_start,
        coalesce({{ llm_text('timezone') }}, {{ llm_zone() }}) as timezone,
        {{ llm_money('amount') }} as amount,
        upper({{ llm_text('currency') }}) as currency,
        input_tokens,
        output_tokens
    from {{ ref('int_llm__logged_bills') }}
)

select
    cleaned.source_file,
    cleaned.source_row,
    -- Files in one folder are versions of one account's bill.
    regexp_replace(cleaned.source_file, '/[^/]*$', '') as account,
    coalesce(spellings.provider, cleaned.logged_provider) as provider,
    case when cleaned.logged_model not in ('(all)', '(other)') then cleaned.logged_model end
        as logged_model,
    cleaned.period,
    cleaned.period_start,
    case
        when cleaned.period = 'month' then {{ llm_month_end('cleaned.period_start') }} else cleaned.period_start
    end as last_day,
    cleaned.timezone,
    cleaned.amount,
    cleaned.currency,
    cleaned.input_tokens,
    cleaned.output_tokens,
    coalesce(
        cleaned.problem,
        {{ llm_amount_problem('cleaned.period_start', 'cleaned.amount', 'cleaned.currency') }},
        case
            when cleaned.logged_provider is null then 'provider is blank'
            when coalesce(cleaned.amount, cleaned.input_tokens, cleaned.output_tokens) is null
                then 'amount is blank'
            when cleaned.input_tokens < 0 or cleaned.output_tokens < 0
                then 'a token count is negative'
            when cleaned.input_tokens >= 1000000000000000 or cleaned.output_tokens >= 1000000000000000
                then 'a token count is a quadrillion or more'
        end
    ) as reject_reason
from cleaned
left join {{ ref('stg_llm__provider_aliases') }} as spellings on cleaned.logged_provider = spellings.alias
