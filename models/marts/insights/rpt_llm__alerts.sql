{% set line = 'biz_line, model, kind' %}
{% set days = 'partition by ' ~ line ~ ' order by day_number range between %d preceding and 1 preceding' %}
{% set weekdays = (days % 112) | replace(line, line ~ ', day_number % 7') %}

with daily as (
    select * from {{ ref('int_llm__line_days') }}
),

ledger_days as (
    select
        call_date,
        {{ llm_day_number('call_date') }} as day_number,
        {{ llm_quantile('cast(sum(cast(cost as decimal(30, 10))) as double)') }} over (
            order by call_date rows between 28 preceding and 1 preceding
        ) as usual_ledger_cost
    from daily
    group by call_date
),

measures as (
    select
        daily.call_date,
        ledger_days.day_number,
        ledger_days.usual_ledger_cost,
        daily.biz_line,
        daily.model,
        daily.calls,
        daily.cost,
        kinds.kind,
        case kinds.kind
            when 'cost_spike' then daily.cost
            when 'input_per_call' then nullif({{ llm_ratio('input_tokens', 'calls') }}, 0)
            when 'output_per_call' then nullif({{ llm_ratio('output_tokens', 'calls') }}, 0)
            else {{ llm_ratio('cached_tokens', 'input_tokens') }}
        end as value,
        case kinds.kind
            when 'cost_spike' then daily.cost
            when 'input_per_call' then daily.prompt_cost
            when 'output_per_call' then daily.output_cost
            else daily.cacheable_cost
        end as exposed_cost
    from daily
    inner join ledger_days on daily.call_date = ledger_days.call_date
    cross join (values ('cost_spike'), ('input_per_call'), ('output_per_call'), ('hit_rate_drop')) as kinds (kind)
),

-- On this scale, higher is worse and a fault of a given size is the same step at any level.
scored as (
    select
        *,
        case when kind = 'hit_rate_drop' then -value else ln(value) end as score,
        day_number - min(day_number) over (partition by {{ line }}) as age
    from measures
    where value is not null
),

-- A day against its own week, so that the weekday pattern is free of growth and of jumps.
centred as (
    select
        *,
        score - {{ llm_quantile('score') }} over (partition by {{ line }}, floor(age / 7)) as lift
    from scored
),

seasonal as (
    select
        *,
        -- Of two days one may be a holiday or a partial first day, so the worse one counts.
        case
            when count(*) over ({{ weekdays }}) > 2 then {{ llm_quantile('lift') }} over ({{ weekdays }})
            else max(lift) over ({{ weekdays }})
        end as weekday_lift,
        least(calls / {{ llm_quantile('cast(calls as double)') }} over ({{ weekdays }}), 1) as fullness,
        {{ llm_quantile('cost') }} over ({{ weekdays }}) as usual_cost
    from centred
),

levelled as (
    select
        *,
        {{ llm_quantile('score - weekday_lift') }} over ({{ days % 13 }}) as recent_level,
        {{ llm_quantile('score - weekday_lift') }} over ({{ days % 35 }}) as lasting_level,
        count(*) over ({{ days % 28 }}) as active_days
    from seasonal
),

judged as (
    select
        *,
        -- Two quiet weeks do not lower the baseline of cost, or the return to work would raise alerts.
        coalesce(weekday_lift, 0) + greatest(recent_level, case when kind = 'cost_spike' then lasting_level end)
            as baseline_score,
        count(weekday_lift) over ({{ days % 182 }}) as known_days,
        -- The standard deviation of normal noise with this quantile, which past faults hardly move.
        {{ llm_quantile('abs(score - weekday_lift - recent_level)', 0.75) }} over ({{ days % 182 }}) / 1.15 as noise,
        -- A line that works on most days, and never did on this weekday.
        kind = 'cost_spike' and weekday_lift is null and active_days >= 0.65 * least(age, 28) as is_day_off
    from levelled
),

stepped as (
    select
        *,
        score - baseline_score as step
    from judged
    where age >= 14 and known_days >= 4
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
            and step * sqrt(case when kind = 'cost_spike' then 1 else fullness end) > noise * (2.7 + 12 / known_days)
    end
)

select
    call_date as alert_date,
    kind,
    biz_line,
    model,
    round(value, 8) + 0 as value,
    round(baseline, 8) + 0 as baseline,
    {{ llm_rounded('extra_cost') }} as extra_cost
from raised
where
    extra_cost >= {{ llm_number_setting('llm_alert_min_cost') }}
    and extra_cost >= {{ llm_share_setting('llm_alert_min_share') }} * usual_ledger_cost
    -- The first few calls of an unfinished day are not like a whole day's.
    and (fullness >= 0.5 or extra_cost >= 0.1 * usual_cost)

union all

select
    call_date as alert_date,
    'new_spend' as kind,
    biz_line,
    model,
    round(cost, 8) as value,
    round(usual_cost, 8) as baseline,
    {{ llm_rounded('extra_cost') }} as extra_cost
from {{ ref('int_llm__new_spend') }}
