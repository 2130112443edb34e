with posted as (
    select * from {{ ref('stg_llm__closed_journal') }}
),

books as (
    select coalesce({{ llm_add_months('max(month_start)', 1) }}, date '1900-01-01') as first_open_month
    from {{ ref('dim_llm__closed_months') }}
),

-- A later llm_start_date hides days that were posted. It does not undo them.
hidden_months as (
    select posted.service_month
    from (select distinct service_month from posted) as posted
    inner join {{ ref('dim_llm__closed_months') }} as closed on posted.service_month <= closed.month_start
    group by posted.service_month
    having
        {{ llm_start_date() }} > min(greatest(posted.service_month, coalesce(closed.start_date, posted.service_month)))
),

movements as (
    select
        {{ llm_start_of('month', 'cost_date') }} as service_month,
        team,
        feature,
        provider,
        model,
        allocation,
        cost as amount
    from {{ ref('fct_llm__costs') }}
    union all
    select
        service_month,
        team,
        feature,
        provider,
        model,
        allocation,
        -amount as amount
    from posted
),

unposted as (
    select
        service_month,
        team,
        feature,
        provider,
        model,
        allocation,
        {{ llm_sum('amount') }} as amount
    from movements
    where service_month not in (select hidden_months.service_month from hidden_months)
    group by service_month, team, feature, provider, model, allocation
)

select
    posting_month,
    service_month,
    entry_kind,
    team,
    feature,
    provider,
    model,
    allocation,
    amount
from posted
union all
select
    greatest(unposted.service_month, books.first_open_month) as posting_month,
    unposted.service_month,
    case when unposted.service_month < books.first_open_month then 'restatement' else 'original' end as entry_kind,
    unposted.team,
    unposted.feature,
    unposted.provider,
    unposted.model,
    unposted.allocation,
    unposted.amount
from unposted
cross join books
where unposted.amount <> 0
