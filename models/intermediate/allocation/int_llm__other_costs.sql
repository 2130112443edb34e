with numbered as (
    select
        *,
        row_number() over (
            partition by cost_date, amount, currency, feature, team, provider, description, source_file
            order by source_row nulls last
        ) as occurrence
    from {{ ref('int_llm__checked_costs') }}
    where reject_reason is null and cost_date >= {{ llm_start_date() }}
),

-- As with calls that have no id: equal rows of one file all count, and another file's repeats do not.
costs as (
    select
        *,
        count(*) over (partition by cost_date, amount, currency, feature, team, provider, description, occurrence) - 1
            as copies,
        row_number() over (
            partition by cost_date, amount, currency, feature, team, provider, description, occurrence
            order by {{ llm_by_bytes('source_file') }}
        ) as nth_copy
    from numbered
)

select
    costs.source_file,
    costs.source_row,
    costs.cost_date,
    coalesce(costs.team, owners.team) as team,
    costs.team is null and owners.team is null and sharing.feature is not null as is_shared,
    costs.feature,
    costs.provider,
    costs.description,
    costs.amount,
    costs.currency,
    costs.copies,
    fx.fx_rate,
    {{ llm_convert('costs.amount', 'fx.fx_rate') }} as cost
from costs
left join {{ ref('int_llm__fx_rates') }} as fx
    on costs.currency = fx.currency and {{ llm_is_valid('fx', 'costs.cost_date') }}
left join {{ ref('stg_llm__owners') }} as owners
    on owners.match_on = 'feature' and costs.feature = owners.value and {{ llm_is_valid('owners', 'costs.cost_date') }}
left join {{ ref('int_llm__sharing_periods') }} as sharing
    on costs.feature = sharing.feature and {{ llm_is_valid('sharing', 'costs.cost_date') }}
where costs.nth_copy = 1
