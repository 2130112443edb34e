-- Money holds less than 10 quadrillion. These limits leave room for a forecast of a month like the largest day.
with amounts as (
    select
        call_date as cost_date,
        'the calls' as source,
        -- A cost that is too large to hold is null.
        coalesce({{ llm_double('cost') }}, quantity * {{ llm_double('unit_price') }}) as amount,
        no_cache_quantity * {{ llm_double('unit_price') }} as no_cache_amount
    from {{ ref('int_llm__charges') }}
    union all
    select
        cost_date,
        source_file as source,
        {{ llm_double('amount') }} * fx_rate as amount,
        null as no_cache_amount
    from {{ ref('int_llm__other_costs') }}
    union all
    select
        period_start as cost_date,
        source_file as source,
        {{ llm_double('amount') }} * fx_rate as amount,
        null as no_cache_amount
    from {{ ref('int_llm__billed') }}
),

sizes as (
    select
        cost_date,
        source,
        greatest(sum(abs(amount)), coalesce(sum(no_cache_amount), 0)) as amount
    from amounts
    where amount is not null
    group by cost_date, source
),

days as (
    select
        *,
        sum(amount) over () as whole_amount,
        row_number() over (order by amount desc, cost_date asc, source asc) as size_rank
    from sizes
),

months as (
    select
        left({{ llm_string('call_date') }}, 7) as month_name,
        sum({{ llm_double('calls') }} + input_tokens + output_tokens + web_searches) as units
    from {{ ref('int_llm__usage_daily') }}
    group by left({{ llm_string('call_date') }}, 7)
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
