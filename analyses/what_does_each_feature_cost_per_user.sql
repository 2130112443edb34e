-- Which features are expensive for the number of people that they serve?
select
    {{ llm_start_of('month', 'call_date') }} as month_start,
    feature,
    count(distinct user_id) as active_users,
    sum(cost) as cost,
    {{ llm_per('sum(cost)', 'count(distinct user_id)') }} as cost_per_user
from {{ ref('fct_llm__calls') }}
where user_id is not null
group by {{ llm_start_of('month', 'call_date') }}, feature
order by month_start desc, cost_per_user desc nulls last
