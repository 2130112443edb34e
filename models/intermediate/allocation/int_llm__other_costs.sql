{% set fields = 'cost_date, amount, currency, feature, team, provider, description' %}

with numbered as (
    select
        *,
        row_number() over (partition by {{ fields }}, source_file order by source_row) as occurrence
    from {{ ref('int_llm__checked_costs') }}
    where reject_reason is null and cost_date >= {{ llm_start_date() }}
),

-- As with calls that have no id: equal rows of one file all count, and another file's repeats do not.
costs as (
    select
        *,
        count(*) over (partition by {{ fields }}, occurrence) - 1 as copies
    from numbered
    qualify row_number() over (partition by {{ fields }}, occurrence order by source_file) = 1
)

select
    costs.source_file,
    costs.source_row,
    costs.cost_date,
    costs.team,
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
