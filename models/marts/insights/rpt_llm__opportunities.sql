-- depends_on: {{ ref('int_llm__gate') }}
{% set hit_rate = llm_share_setting('llm_cache_target_hit_rate') %}
{% set write_share = llm_share_setting('llm_cache_write_share') %}
{% set long_prompt = llm_number_setting('llm_long_prompt_tokens') %}
{% set text_tokens = 'input_tokens - input_audio_tokens - input_image_tokens' %}
{% set shares = {
    'cache_prefix': hit_rate,
    'off_peak': llm_share_setting('llm_off_peak_share'),
    'batch': llm_share_setting('llm_batch_share'),
    'trim_context': llm_share_setting('llm_trim_share'),
} %}

with usage as (
    select
        {{ llm_start_of('month', 'call_date') }} as month_start,
        coalesce(feature, '(unknown)') as feature,
        model,
        rate_key,
        response_cache,
        {% for count in ['calls'] + llm_usage_columns() %}
            {{ llm_count(count) }} as {{ count }},
        {% endfor %}
        {{ llm_money('sum(charged_cost)') }} as charged_cost,
        {{ llm_sum('input_cost + cache_read_cost + cache_write_cost') }} as prompt_cost,
        {{ llm_sum('cost') }} as cost
    from {{ ref('int_llm__usage_daily') }}
    where response_cache is distinct from 'gateway_hit'
    group by all
),

totals as (
    select
        month_start,
        feature,
        model,
        {{ llm_sum('cost') }} as cost,
        {{ llm_count('input_tokens') }} >= {{ long_prompt }} * {{ llm_count('calls') }} as has_long_prompts,
        {{ llm_ratio(llm_count('cached_tokens'), llm_count('input_tokens')) }} as prompt_hit_rate
    from usage
    group by all
),

-- Each line's cost as it would have been. It is null where that needs a rate that no row has.
repriced as (
    select
        usage.month_start,
        usage.feature,
        usage.model,
        rates.alternative as action,
        usage.cost,
        {{ llm_money('usage.cost - ' ~ llm_cost()) }} as full_saving
    from usage
    inner join {{ ref('int_llm__alternative_rates') }} as rates on usage.rate_key = rates.rate_key
    where rates.alternative <> 'list' and {{ llm_cost() }} < usage.cost
    union all
    select
        usage.month_start,
        usage.feature,
        usage.model,
        'trim_context' as action,
        usage.cost,
        usage.prompt_cost as full_saving
    from usage
    where usage.prompt_cost > 0
),

-- Only text is cached here. A price that lists no write rate has no write premium.
recached as (
    select
        usage.month_start,
        usage.feature,
        usage.model,
        usage.cost,
        {{ llm_rounded(
            'cast(' ~ llm_total({
                'input_per_mtok': llm_charges().input_per_mtok,
                'cache_read_per_mtok': llm_charges().cache_read_per_mtok,
                'cache_write_per_mtok': llm_charges().cache_write_per_mtok,
                'cache_write_long_per_mtok': llm_charges().cache_write_long_per_mtok,
            }) ~ ' as double) - (' ~ text_tokens ~ ') * (cast(input_rate as double)'
            ~ ' + ' ~ hit_rate ~ ' * cast(cache_read_rate - input_rate as double)'
            ~ ' + least(' ~ write_share ~ ', 1 - ' ~ hit_rate ~ ')'
            ~ ' * cast(coalesce(cache_write_rate - input_rate, 0) as double))'
        ) }} as saving
    from usage
    inner join {{ ref('int_llm__rates') }} as rates on usage.rate_key = rates.rate_key
    where rates.cache_read_rate < rates.input_rate
),

savings as (
    select
        month_start,
        feature,
        model,
        action,
        {{ llm_sum('cost') }} as affected_cost,
        {{ llm_money(llm_sum('full_saving') ~ ' * case action
            when \'off_peak\' then ' ~ shares.off_peak ~ '
            when \'batch\' then ' ~ shares.batch ~ '
            else ' ~ shares.trim_context ~ '
        end') }} as potential_saving
    from repriced
    group by month_start, feature, model, action
    union all
    select
        month_start,
        feature,
        model,
        'cache_prefix' as action,
        {{ llm_sum('cost') }} as affected_cost,
        {{ llm_sum('saving') }} as potential_saving
    from recached
    group by month_start, feature, model
),

offered as (
    select
        savings.*,
        totals.cost,
        totals.prompt_hit_rate,
        case savings.action
            {% for action, share in shares.items() %}
                when '{{ action }}' then {{ share }}
            {% endfor %}
        end as assumed_share,
        case when savings.action = 'cache_prefix' then least({{ write_share }}, 1 - {{ hit_rate }}) end
            as assumed_write_share
    from savings
    inner join totals
        on savings.month_start = totals.month_start
        and savings.feature = totals.feature
        and savings.model = totals.model
    where
        savings.potential_saving > 0
        and (savings.action in ('batch', 'off_peak') or totals.has_long_prompts)
        and (savings.action <> 'cache_prefix' or totals.prompt_hit_rate < cast({{ hit_rate }} as double))
)

select
    month_start,
    action,
    feature,
    model,
    cost,
    potential_saving,
    {{ llm_show('assumed_share * 100') }} || '% of ' || case action
        when 'cache_prefix'
            then 'prompt tokens are read from the cache, and '
            || {{ llm_show('assumed_write_share * 100') }} || '% are written to it.'
        when 'off_peak' then 'the calls made at peak can wait for off-peak hours.'
        when 'batch' then 'the calls can wait for the batch tier.'
        else 'every prompt can be cut, at the same hit rate.'
    end as assumption,
    cast(assumed_share as double) as assumed_share,
    cast(assumed_write_share as double) as assumed_write_share,
    affected_cost,
    prompt_hit_rate
from offered
