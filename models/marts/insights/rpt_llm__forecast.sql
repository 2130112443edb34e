select
    month_start,
    name as team,
    cost_to_date,
    forecast_cost,
    low,
    high
from {{ ref('int_llm__forecasts') }}
where scope = 'total' or (scope = 'team' and (cost_to_date <> 0 or forecast_cost <> 0))
