{% set product = 'feature, provider, model, service_tier, region, is_charged' %}
{% set rates = [] %}
{% for rate in llm_charges() %}{% do rates.append(llm_unit_rate(rate)) %}{% endfor %}

with series as (
    select
        price_id,
        concat_ws(':', time_band, cache_mode, thinking_mode, min_prompt_tokens, min_output_tokens) as variant,
        cast(min(coalesce(valid_from, timestamp '1900-01-01')) over (partition by price_series) as date) as starts_on,
        cast(max(coalesce(valid_to, timestamp '9999-01-01')) over (partition by price_series) as date) as ends_on
    from {{ ref('int_llm__prices') }}
),

summed as (
    select
        {{ llm_start_of('week', 'usage.call_date') }} as week_start,
        {{ llm_start_of('month', 'usage.call_date') }} as month_start,
        coalesce(usage.feature, '(unknown)') as feature,
        usage.provider,
        usage.model,
        usage.service_tier,
        usage.region,
        usage.charged_cost is not null as is_charged,
        usage.response_cache,
        series.variant,
        series.starts_on,
        series.ends_on,
        rates.{{ rates | join(', rates.') }},
        min(usage.call_date) as first_day,
        max(usage.call_date) as last_day,
        {% for count in ['calls'] + llm_usage_columns() %}
            {{ llm_count('usage.' ~ count) }} as {{ count }},
        {% endfor %}
        {{ llm_sum('usage.cost') }} as cost
    from {{ ref('int_llm__usage_daily') }} as usage
    inner join {{ ref('int_llm__rates') }} as rates on usage.rate_key = rates.rate_key
    left join series on usage.price_id = series.price_id
    group by all
),

paired as (
    select
        sides.period,
        {{ llm_compared_start('summed.week_start', 'summed.month_start') }} as period_start,
        sides.is_previous,
        summed.*
    from summed
    cross join {{ llm_period_sides() }}
),

spanned as (
    select
        *,
        starts_on > min(first_day) over pair or ends_on <= max(last_day) over pair as is_new_or_withdrawn
    from paired
    window pair as (partition by period, period_start, {{ product }})
)

select
    period,
    period_start,
    is_previous,
    {{ product }},
    -- When a provider brings in or drops a time band or a threshold, the calls have not moved.
    -- Their rows are then compared as one, so that the difference is price and not mix.
    case
        when not bool_or(is_new_or_withdrawn) over (partition by period, period_start, {{ product }}) then variant
    end as variant,
    response_cache,
    {{ (rates + ['calls'] + llm_usage_columns()) | join(', ') }},
    cost
from spanned
where period_start <= (select run.today from {{ ref('int_llm__gate') }} as run)
