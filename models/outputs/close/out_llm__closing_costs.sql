with closing as (
    select
        closed_in,
        {{ llm_add_months('max(month_start)', 1) }} as first_open_day
    from {{ ref('out_llm__closing_months') }}
    group by closed_in
),

rejected as (
    select distinct
        source_file,
        cost_date,
        coalesce(source_row, 0) as source_row,
        coalesce(amount, 0) as amount,
        coalesce(currency, '') as currency
    from {{ ref('int_llm__checked_costs') }}
    where reject_reason is not null
)

select
    logged.source_file,
    logged.source_row,
    logged.problem,
    logged.cost_date,
    logged.amount,
    logged.currency,
    logged.feature,
    logged.team,
    logged.provider,
    logged.description,
    coalesce(logged.last_seen, closing.closed_in) as last_seen,
    logged.cost_date as row_date
from {{ ref('int_llm__logged_costs') }} as logged
cross join closing
left join rejected
    on logged.source_file = rejected.source_file
    and logged.cost_date = rejected.cost_date
    and coalesce(logged.source_row, 0) = rejected.source_row
    and coalesce(logged.amount, 0) = rejected.amount
    and coalesce(upper({{ llm_text('logged.currency') }}), '') = rejected.currency
where logged.last_seen is not null
    or (logged.cost_date < closing.first_open_day and logged.problem is null and rejected.source_file is null)
