with kinds as (
    select 'cost_spike' as kind
    union all
    select 'input_per_call' as kind
    union all
    select 'output_per_call' as kind
    union all
    select 'hit_rate_drop' as kind
),

-- Each kind watches one value, and puts one part of the day's cost at stake.
measures as (
    select
        daily.call_date,
        daily.day_number,
        daily.usual_ledger_cost,
        daily.biz_line,
        daily.model,
        {{ llm_double('daily.calls') }} as calls,
        daily.cost,
        kinds.kind,
        case kinds.kind
            when 'cost_spike' then daily.cost
            when 'input_per_call' then nullif({{ llm_ratio('daily.input_tokens', 'daily.calls') }}, 0)
            when 'output_per_call' then nullif({{ llm_ratio('daily.output_tokens', 'daily.calls') }}, 0)
            when 'hit_rate_drop' then {{ llm_ratio('daily.cached_tokens', 'daily.input_tokens') }}
        end as value,
        case kinds.kind
            when 'cost_spike' then daily.cost
            when 'input_per_call' then daily.prompt_cost
            when 'output_per_call' then daily.output_cost
            when 'hit_rate_drop' then daily.cacheable_cost
        end as exposed_cost
    from {{ ref('int_llm__line_days') }} as daily
    cross join kinds
),

-- On the scale of the score, higher is worse, and a fault of a given size is the same step at any level.
scored as (
    select
        *,
        case when kind = 'hit_rate_drop' then -value else ln(value) end as score,
        day_number - min(day_number) over (partition by biz_line, model, kind) as age
    from measures
    where value is not null
),

weeks as (
    select
        biz_line,
        model,
        kind,
        age - mod(age, 7) as first_age,
        {{ llm_quantile('score') }} as week_score
    from scored
    group by biz_line, model, kind, age - mod(age, 7)
),

-- A day against its own week, so that the weekday pattern is free of growth and of jumps.
lifted as (
    select
        scored.*,
        mod(scored.day_number, 7) as weekday,
        scored.score - weeks.week_score as lift
    from scored
    inner join weeks
        on scored.biz_line = weeks.biz_line
        and scored.model = weeks.model
        and scored.kind = weeks.kind
        and scored.age - mod(scored.age, 7) = weeks.first_age
),

-- The same weekday in the 16 weeks before.
with_past_weekdays as (
    select
        *,
        count(*) over (
            partition by biz_line, model, kind, weekday order by age range between 112 preceding and 1 preceding
        ) as past_weekdays,
        max(lift) over (
            partition by biz_line, model, kind, weekday order by age range between 112 preceding and 1 preceding
        ) as highest_lift,
        {{ llm_gather('lift') }} over (
            partition by biz_line, model, kind, weekday order by age range between 112 preceding and 1 preceding
        ) as past_lifts,
        {{ llm_gather('calls') }} over (
            partition by biz_line, model, kind, weekday order by age range between 112 preceding and 1 preceding
        ) as past_calls,
        {{ llm_gather('cost') }} over (
            partition by biz_line, model, kind, weekday order by age range between 112 preceding and 1 preceding
        ) as past_costs
    from lifted
),

-- This step and `levelled` each have a window of their own. Without one, Postgres would merge the
-- step into the next, and work its median out again for every frame that holds the row.
seasonal as (
    select
        *,
        -- Of two days one may be a holiday or a partial first day, so the worse one counts.
        case when past_weekdays > 2 then {{ llm_quantile_of('past_lifts') }} else highest_lift end as weekday_lift,
        count(*) over (partition by biz_line, model, kind order by age range between 28 preceding and 1 preceding)
            as active_days
    from with_past_weekdays
),

with_recent_days as (
    select
        *,
        {{ llm_gather('score - weekday_lift') }} over (
            partition by biz_line, model, kind order by age range between 13 preceding and 1 preceding
        ) as recent_scores
    from seasonal
),

levelled as (
    select
        *,
        {{ llm_quantile_of('recent_scores') }} as recent_level,
        count(weekday_lift) over (
            partition by biz_line, model, kind order by age range between 182 preceding and 1 preceding
        ) as known_days
    from with_recent_days
),

with_longer_past as (
    select
        *,
        -- Two quiet weeks must not lower the baseline of cost, or the return to work would raise alerts.
        {{ llm_gather("case when kind = 'cost_spike' then score - weekday_lift end") }} over (
            partition by biz_line, model, kind order by age range between 35 preceding and 1 preceding
        ) as lasting_scores,
        {{ llm_gather('abs(score - weekday_lift - recent_level)', 0.75) }} over (
            partition by biz_line, model, kind order by age range between 182 preceding and 1 preceding
        ) as past_errors
    from levelled
),

measured as (
    select
        *,
        {{ llm_quantile_of('lasting_scores') }} as lasting_level,
        {{ llm_quantile_of('past_calls') }} as usual_calls,
        {{ llm_quantile_of('past_costs') }} as usual_cost,
        -- The standard deviation of normal noise with this quantile, which past faults hardly move.
        {{ llm_quantile_of('past_errors', 0.75) }} / 1.15 as noise
    from with_longer_past
    where age >= 14 and known_days >= 4
),

judged as (
    select
        *,
        coalesce(weekday_lift, 0)
        + case when recent_level is null or lasting_level > recent_level then lasting_level else recent_level end
            as baseline_score,
        case when calls < usual_calls then calls / usual_calls else 1 end as fullness,
        -- A line that works on most days, and never did on this weekday.
        kind = 'cost_spike' and weekday_lift is null and active_days >= 0.65 * least(age, 28) as is_day_off
    from measured
),

stepped as (
    select
        *,
        score - baseline_score as step
    from judged
),

raised as (
    select
        *,
        case when is_day_off then 0 when kind = 'hit_rate_drop' then -baseline_score else exp(baseline_score) end
            as baseline,
        exposed_cost * case when is_day_off then 1 when kind = 'hit_rate_drop' then step else 1 - exp(-step) end
            as extra_cost
    from stepped
    where case
        when is_day_off then step > ln(0.5)
        else
            step >= case when kind = 'hit_rate_drop' then 0.15 else ln(1.5) end
            -- Noise is less well known from few days, and an average is noisier on few calls.
            and step * sqrt(case when kind = 'cost_spike' then 1 else fullness end)
            > noise * (2.7 + 12.0 / nullif(known_days, 0))
    end
),

alerts as (
    select
        call_date,
        kind,
        biz_line,
        model,
        value,
        baseline,
        extra_cost
    from raised
    where
        extra_cost >= {{ llm_number_setting('llm_alert_min_cost') }}
        and extra_cost >= {{ llm_share_setting('llm_alert_min_share') }} * usual_ledger_cost
        -- The first few calls of an unfinished day are not like a whole day's.
        and (fullness >= 0.5 or extra_cost >= 0.1 * usual_cost)
    union all
    select
        call_date,
        'new_spend' as kind,
        biz_line,
        model,
        cost as value,
        usual_cost as baseline,
        extra_cost
    from {{ ref('int_llm__new_spend') }}
)

select
    call_date as alert_date,
    kind,
    biz_line,
    model,
    round(value * 1e8) / 1e8 as value,
    -- Adding 0 turns -0 into 0.
    round(baseline * 1e8) / 1e8 + 0 as baseline,
    {{ llm_rounded('extra_cost') }} as extra_cost
from alerts
