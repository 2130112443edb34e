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
    fx.fx_rate,
    {{ llm_convert('costs.amount', 'fx.fx_rate') }} as cost
from {{ ref('stg_llm__costs') }} as costs
left join {{ ref('int_llm__fx_rates') }} as fx
    on costs.currency = fx.currency and {{ llm_is_valid('fx', 'costs.cost_date') }}
where costs.reject_reason is null and costs.cost_date >= {{ llm_start_date() }}
