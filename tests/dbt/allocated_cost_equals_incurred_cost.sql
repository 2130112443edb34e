-- Allocation neither makes nor loses money. A build that leaves out one of these marts has nothing to compare.
{% if llm_is_testable('fct_llm__costs') and llm_is_testable('rpt_llm__breakdown') %}
with views as (
    select
        'incurred' as view_name,
        call_date as cost_date,
        cost
    from {{ ref('int_llm__usage_daily') }}
    union all
    select
        'incurred' as view_name,
        cost_date,
        cost
    from {{ ref('int_llm__other_costs') }}
    union all
    select
        'allocated' as view_name,
        cost_date,
        cost
    from {{ ref('fct_llm__costs') }}
    union all
    -- Users' cost is priced call by call, and the rest from daily sums, so this ties the two ways.
    select
        'by user' as view_name,
        period_start as cost_date,
        cost
    from {{ ref('rpt_llm__breakdown') }}
    where period = 'month' and dimension = 'user'
),

months as (
    select
        {{ llm_start_of('month', 'cost_date') }} as month_start,
        {{ llm_sum('cost', where="view_name = 'incurred'") }} as incurred,
        {{ llm_sum('cost', where="view_name = 'allocated'") }} as allocated,
        {{ llm_sum('cost', where="view_name = 'by user'") }} as by_user
    from views
    group by {{ llm_start_of('month', 'cost_date') }}
)

select {{ llm_message("
    In the month of {month_start}, {incurred} was incurred, {allocated} allocated, and {by_user} summed by user.
    If a log changed during the build, build again. If not, this is a fault in llm_ledger: please report it.
") }} as message
from months
where incurred <> allocated or incurred <> by_user
{% else %}
select id from {{ llm_numbers(0) }} as no_rows
{% endif %}
