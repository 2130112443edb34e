with named as (
    select
        bills.*,
        {{ llm_start_of('month', 'bills.period_start') }} as month_start,
        names.model
    from {{ ref('int_llm__checked_bills') }} as bills
    left join {{ ref('int_llm__model_names') }} as names
        on bills.provider = names.logged_provider and bills.logged_model = names.logged_model
    where bills.reject_reason is null and bills.period_start >= {{ llm_start_date() }}
),

-- Money and tokens may come in two files, so each is settled on its own.
measured as (
    select
        source_file,
        account,
        provider,
        period,
        period_start,
        last_day,
        month_start,
        model,
        'money' as measure,
        currency,
        amount,
        0 as input_tokens,
        0 as output_tokens
    from named
    where amount is not null
    union all
    select
        source_file,
        account,
        provider,
        period,
        period_start,
        last_day,
        month_start,
        model,
        'tokens' as measure,
        null as currency,
        0 as amount,
        input_tokens,
        output_tokens
    from named
    where coalesce(input_tokens, output_tokens) is not null
)

select
    source_file,
    account,
    provider,
    measure,
    period,
    period_start,
    last_day,
    month_start,
    model,
    currency,
    {{ llm_sum('amount') }} as amount,
    cast(coalesce(sum(input_tokens), 0) as bigint) as input_tokens,
    cast(coalesce(sum(output_tokens), 0) as bigint) as output_tokens
from measured
group by source_file, account, provider, measure, period, period_start, last_day, month_start, model, currency
