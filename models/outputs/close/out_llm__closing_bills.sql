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
        period_start,
        coalesce(source_row, 0) as source_row,
        coalesce(amount, 0) as amount,
        coalesce(currency, '') as currency
    from {{ ref('int_llm__checked_bills') }}
    where reject_reason is not null
)

select
    logged.logged_file as source_file,
    logged.source_row,
    logged.problem,
    logged.provider,
    logged.model,
    logged.period,
    logged.period_start,
    logged.timezone,
    logged.amount,
    logged.currency,
    logged.input_tokens,
    logged.output_tokens,
    coalesce(logged.last_seen, closing.closed_in) as last_seen,
    logged.period_start as row_date
from {{ ref('int_llm__logged_bills') }} as logged
cross join closing
left join rejected
    on logged.source_file = rejected.source_file
    and logged.period_start = rejected.period_start
    and coalesce(logged.source_row, 0) = rejected.source_row
    and coalesce(logged.amount, 0) = rejected.amount
    and coalesce(upper({{ llm_text('logged.currency') }}), '') = rejected.currency
left join {{ ref('stg_llm__provider_aliases') }} as spellings on {{ llm_word('logged.provider') }} = spellings.alias
-- Cut off at the month's end, a version that lost could no longer be told from the winner.
left join {{ ref('int_llm__bill_versions') }} as outdated
    on logged.source_file = outdated.source_file
    and coalesce(spellings.provider, {{ llm_word('logged.provider') }}) = outdated.provider
    and logged.period = outdated.period
    and logged.period_start = outdated.period_start
    and (logged.amount is not null) = (outdated.measure = 'money')
    and not outdated.is_current
where logged.last_seen is not null or (
    logged.period_start < closing.first_open_day and logged.problem is null
    and rejected.source_file is null and outdated.source_file is null
)
