-- A file covers every day from its first to its last, also those that it has no line for.
with files as (
    select
        provider,
        min(period_start) as first_day,
        max(last_day) as last_day
    from {{ ref('int_llm__bill_lines') }}
    where measure = 'money'
    group by provider, source_file
),

days as (
    select distinct
        provider,
        bill_date,
        {{ llm_month_end('month_start') }} as month_end
    from {{ ref('int_llm__compared_lines') }}
),

coverage as (
    select
        days.provider,
        days.bill_date,
        count(case when days.bill_date between files.first_day and files.last_day then 1 end) as covering_files,
        max(least(files.last_day, days.month_end)) as last_billed_day
    from days
    inner join files on days.provider = files.provider and days.month_end >= files.first_day
    group by days.provider, days.bill_date
),

lines as (
    select
        compared.*,
        case when compared.period = 'month' then compared.month_start else compared.bill_date end as period_start,
        coalesce(coverage.covering_files, 0) > 0 as is_covered,
        coverage.last_billed_day
    from {{ ref('int_llm__compared_lines') }} as compared
    left join coverage on compared.provider = coverage.provider and compared.bill_date = coverage.bill_date
)

select
    provider,
    month_start,
    model,
    period,
    period_start as bill_date,
    is_covered,
    last_billed_day,
    count(case when side = 'money' then 1 end) > 0 as is_billed,
    count(case when side = 'tokens' then 1 end) > 0 as has_billed_tokens,
    count(case when side = 'ledger' then 1 end) > 0 as is_logged,
    {{ llm_sum('cost', where="side = 'money'") }} as billed_cost,
    {{ llm_sum('cost', where="side = 'ledger'") }} as ledger_cost,
    {{ llm_sum('prompt_cost') }} as ledger_prompt_cost,
    {{ llm_sum('fee_cost') }} as ledger_fee_cost,
    cast(sum(case when side = 'tokens' then input_tokens else 0 end) as bigint) as billed_input_tokens,
    cast(sum(case when side = 'tokens' then output_tokens else 0 end) as bigint) as billed_output_tokens,
    cast(sum(case when side = 'ledger' then input_tokens else 0 end) as bigint) as logged_input_tokens,
    cast(sum(case when side = 'ledger' then output_tokens else 0 end) as bigint) as logged_output_tokens,
    {{ llm_money('sum(logged_cost)') }} as logged_cost,
    cast(sum(calls_without_usage) as bigint) as calls_without_usage
from lines
-- Tokens on days that have no money yet have nothing to explain.
where is_covered or side = 'ledger'
group by provider, month_start, model, period, period_start, is_covered, last_billed_day
