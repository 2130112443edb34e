-- depends_on: {{ ref('int_llm__gate') }}
{% set factor = llm_number_setting('llm_consumer_factor') %}
{% set min_cost = llm_number_setting('llm_alert_min_cost') %}

with user_weeks as (
    select
        week_start,
        user_id,
        {{ llm_sum('cost') }} as exact_cost,
        {{ llm_double('sum(cost)') }} as cost
    from {{ ref('int_llm__usage_by_user') }}
    where user_id is not null and cost > 0
    group by week_start, user_id
),

quartiles as (
    select
        week_start,
        count(*) as users,
        {{ llm_quantile('cost', 0.25) }} as low_cost,
        {{ llm_quantile('cost', 0.5) }} as peer_cost,
        {{ llm_quantile('cost', 0.75) }} as high_cost
    from user_weeks
    group by week_start
),

-- Fewer than five users are no peer group, and are judged by their own past alone.
peers as (
    select
        week_start,
        peer_cost,
        case when users >= 5 then greatest({{ factor }} * peer_cost, high_cost + 1.5 * (high_cost - low_cost)) end
            as fence,
        week_start = min(week_start) over () as is_first_week
    from quartiles
),

suspects as (
    select
        user_weeks.*,
        peers.peer_cost,
        peers.fence
    from user_weeks
    inner join peers on user_weeks.week_start = peers.week_start
    where not peers.is_first_week and user_weeks.cost >= greatest(coalesce(peers.fence, 0), {{ min_cost }})
),

compared as (
    select
        suspects.week_start,
        suspects.user_id,
        suspects.exact_cost,
        suspects.cost,
        suspects.peer_cost,
        suspects.fence,
        {{ llm_quantile('past.cost') }} as usual_cost,
        {{ llm_quantile('past.cost', 0.75) }} as busy_cost,
        count(past.cost) as past_weeks,
        -- When everyone's week is bigger, as after a holiday, so is what is normal for each.
        case
            when suspects.fence is null then 1
            else greatest(coalesce(suspects.peer_cost / {{ llm_quantile('peers.peer_cost') }}, 1), 1)
        end as peer_growth
    from suspects
    left join user_weeks as past
        on suspects.user_id = past.user_id
        and past.week_start between suspects.week_start - 84 and suspects.week_start - 7
    left join peers on past.week_start = peers.week_start
    group by
        suspects.week_start, suspects.user_id, suspects.exact_cost, suspects.cost, suspects.peer_cost, suspects.fence
),

abnormal as (
    select
        week_start,
        user_id,
        exact_cost,
        usual_cost,
        peer_cost,
        row_number() over (
            partition by week_start
            order by cost - coalesce(usual_cost, peer_cost) desc, {{ llm_by_bytes('user_id') }} asc
        ) as anomaly_rank
    from compared
    where case
        -- With no past to go by, a user must stand far out from the rest.
        when usual_cost is null then cost >= {{ factor }} * fence
        when cost - usual_cost < {{ min_cost }} then false
        when {{ factor }} = 0 then true
        -- One or two past weeks say little, and the first may be partial.
        else
            cost / peer_growth / {{ factor }}
            >= greatest(usual_cost * (1 + 1 / power(past_weeks, 2)), busy_cost * 2 / 3)
    end
)

select *
from abnormal
where anomaly_rank <= {{ llm_number_setting('llm_consumers_per_week') }}
