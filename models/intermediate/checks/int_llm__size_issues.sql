-- Money holds less than 10 quadrillion. These limits leave room for a forecast of a month like the largest day.
with amounts as (
    select
        usage.call_date as cost_date,
        'the calls' as source,
        -- A cost that is too large to hold is null.
        coalesce(
            cast(usage.cost as double),
            usage.input_tokens * cast(rates.input_rate as double)
            + usage.output_tokens * cast(rates.output_rate as double)
        ) as amount
    from {{ ref('int_llm__usage_daily') }} as usage
    inner join {{ ref('int_llm__rates') }} as rates on usage.rate_key = rates.rate_key
    union all
    select
        cost_date,
        source_file as source,
        cast(amount as double) * cast(fx_rate as double) as amount
    from {{ ref('int_llm__other_costs') }}
    union all
    select
        period_start as cost_date,
        source_file as source,
        cast(amount as double) * cast(fx_rate as double) as amount
    from {{ ref('int_llm__billed') }}
),

days as (
    select
        cost_date,
        source,
        sum(abs(amount)) as amount,
        sum(sum(abs(amount))) over () as whole_amount,
        row_number() over (order by sum(abs(amount)) desc, cost_date asc, source asc) as size_rank
    from amounts
    where amount is not null
    group by cost_date, source
),

months as (
    select
        left(cast(call_date as string), 7) as month_name,
        sum(cast(calls as double) + input_tokens + output_tokens + web_searches) as units
    from {{ ref('int_llm__usage_daily') }}
    group by left(cast(call_date as string), 7)
)

select {{ llm_issue('too_large', "nullif(source, 'the calls')", "
    The amounts are too large to sum in {" ~ llm_currency() ~ "}: a day must be under 100 trillion, and the ledger under
    2 quadrillion. The largest day is {cost_date}, in {source}. Check its figures, price and exchange rate. If they are
    right, set llm_currency to a currency with a larger unit.
") }}
from days
where size_rank = 1 and (amount >= 1e14 or whole_amount >= 2e15)

union all

select {{ llm_issue('too_large', 'null', "
    The calls of {month_name} count a quadrillion tokens, calls and searches or more, which is too many to price.
    Look for running totals or ids in a column of counts: correct those rows, or list them in llm_exclusions.csv.
") }}
from months
where units >= 1e15
