with rules as (
    select
        'shared_cost' as rule,
        'feature' as match_on,
        feature as value,
        team,
        driver,
        coalesce(period, 'month') as period,
        weight,
        valid_from,
        valid_to,
        description
    from {{ ref('stg_llm__shared_cost_rules') }}
    union all
    select
        'owner' as rule,
        match_on,
        {{ llm_shown_value() }} as value,
        team,
        null as driver,
        null as period,
        null as weight,
        valid_from,
        valid_to,
        null as description
    from {{ ref('stg_llm__owners') }}
)

-- Two keys that are shown by the same ends give one row.
select distinct
    rules.*,
    case
        when rules.valid_from > gate.today then 'future'
        when rules.valid_to <= gate.today then 'ended'
        else 'in_force'
    end as status
from rules
cross join {{ ref('int_llm__gate') }} as gate
