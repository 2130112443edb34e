with rules as (
    select * from {{ ref('stg_llm__shared_cost_rules') }}
    where problem is null
),

periods as (
    {{ llm_periods('rules', 'feature') }}
)

-- Rows in force together that disagree are an invalid seed, so any of them will do.
select
    periods.feature,
    periods.valid_from,
    periods.valid_to,
    min(rules.driver) as driver,
    min(coalesce(rules.period, 'month')) as period
from periods
inner join rules on periods.feature = rules.feature and {{ llm_is_valid('rules', 'periods.valid_from') }}
group by periods.feature, periods.valid_from, periods.valid_to
