-- With a row for each user, this is worth keeping from build to build, as int_llm__period_costs is.
select
    period,
    period_start,
    dimension,
    name,
    direct_cost,
    cost,
    share,
    calls,
    cost_per_call,
    previous_cost,
    cost_change,
    cost_rank
from {{ ref('int_llm__period_costs') }}
