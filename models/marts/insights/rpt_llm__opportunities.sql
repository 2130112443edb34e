-- depends_on: {{ ref('int_llm__gate') }}
with actions as (
    select
        'batch' as action,
        {{ llm_share_setting('llm_batch_share') }} as share
    union all
    select
        'off_peak' as action,
        {{ llm_share_setting('llm_off_peak_share') }} as share
    union all
    select
        'trim_context' as action,
        {{ llm_share_setting('llm_trim_share') }} as share
    union all
    select
        'cache_prefix' as action,
        {{ llm_share_setting('llm_cache_target_hit_rate') }} as share
),

-- A token that is read from the cache is not written to it too.
assumed as (
    select
        *,
        case when action = 'cache_prefix' then least({{ llm_share_setting('llm_cache_write_share') }}, 1 - share) end
            as write_share
    from actions
),

usage as (
    select
        usage_key,
        {{ llm_start_of('month', 'call_date') }} as month_start,
        coalesce(feature, '(unknown)') as feature,
        model,
        rate_key,
        response_cache,
        calls,
        input_tokens,
        cached_tokens,
        input_cost + cache_read_cost + cache_write_cost as prompt_cost,
        cost
    from {{ ref('int_llm__usage_daily') }}
    where response_cache is distinct from 'gateway_hit'
),

totals as (
    select
        month_start,
        feature,
        model,
        {{ llm_sum('cost') }} as cost,
        sum(input_tokens) >= {{ llm_number_setting('llm_long_prompt_tokens') }} * sum(calls) as has_long_prompts,
        {{ llm_ratio('sum(cached_tokens)', 'sum(input_tokens)') }} as prompt_hit_rate
    from usage
    group by month_start, feature, model
),

-- Only the prompt's text is cached here: the tokens that, with no cache, are on the input meter.
prompt_texts as (
    select
        charges.usage_key,
        sum(charges.no_cache_quantity) as tokens,
        {{ llm_sum('charges.cost') }} as cost
    from {{ ref('int_llm__charges') }} as charges
    inner join {{ ref('int_llm__meters') }} as meters on charges.meter = meters.meter
    where meters.plain_meter = 'input'
    group by charges.usage_key
),

-- A lot is a feature's calls on one day at one price. An action applies to all of it or to none.
lots as (
    select
        usage.month_start,
        usage.feature,
        usage.model,
        usage.rate_key,
        {{ llm_sum('usage.cost') }} as cost,
        {{ llm_sum('usage.prompt_cost') }} as prompt_cost,
        {{ llm_sum('prompt_texts.cost') }} as text_cost,
        coalesce(sum(prompt_texts.tokens), 0) as text_tokens,
        case
            when count(case when usage.cost <> 0 and batch.cost is null then 1 end) = 0
                then {{ llm_sum('batch.cost') }}
        end as batch_cost,
        case
            when count(case when usage.cost <> 0 and off_peak.cost is null then 1 end) = 0
                then {{ llm_sum('off_peak.cost') }}
        end as off_peak_cost
    from usage
    left join prompt_texts on usage.usage_key = prompt_texts.usage_key
    left join {{ ref('int_llm__alternative_costs') }} as batch
        on usage.usage_key = batch.usage_key and batch.alternative = 'batch'
    left join {{ ref('int_llm__alternative_costs') }} as off_peak
        on usage.usage_key = off_peak.usage_key and off_peak.alternative = 'off_peak'
    group by usage.month_start, usage.feature, usage.model, usage.rate_key, usage.response_cache
),

-- What a token of text would cost on average. A price with no write rate has no write premium.
cached_rates as (
    select
        rates.rate_key,
        {{ llm_double('rates.input_rate') }}
        + assumed.share * {{ llm_double('rates.cache_read_rate - rates.input_rate') }}
        + assumed.write_share * {{ llm_double('coalesce(rates.cache_write_rate - rates.input_rate, 0)') }} as text_rate
    from {{ ref('int_llm__rates') }} as rates
    inner join assumed on assumed.action = 'cache_prefix'
    where rates.cache_read_rate < rates.input_rate
),

-- What each action would save on a lot. All but cache_prefix are still to be scaled by their share.
applied as (
    select
        lots.month_start,
        lots.feature,
        lots.model,
        actions.action,
        lots.cost,
        case actions.action
            when 'batch' then lots.cost - lots.batch_cost
            when 'off_peak' then lots.cost - lots.off_peak_cost
            when 'trim_context' then lots.prompt_cost
            else {{ llm_rounded(llm_double('lots.text_cost') ~ ' - lots.text_tokens * cached_rates.text_rate') }}
        end as saving
    from lots
    left join cached_rates on lots.rate_key = cached_rates.rate_key
    cross join actions
),

-- A cache is on for all of a feature's calls, even on the days when it would cost more.
summed as (
    select
        month_start,
        feature,
        model,
        action,
        {{ llm_sum('cost') }} as affected_cost,
        {{ llm_sum('saving') }} as saving
    from applied
    where saving > 0 or (action = 'cache_prefix' and saving is not null)
    group by month_start, feature, model, action
),

offered as (
    select
        summed.*,
        totals.cost,
        totals.prompt_hit_rate,
        assumed.share,
        assumed.write_share,
        case
            when summed.action = 'cache_prefix' then summed.saving
            else {{ llm_money('summed.saving * assumed.share') }}
        end as potential_saving
    from summed
    inner join assumed on summed.action = assumed.action
    inner join totals
        on summed.month_start = totals.month_start and summed.feature = totals.feature and summed.model = totals.model
    where
        (summed.action in ('batch', 'off_peak') or totals.has_long_prompts)
        and (summed.action <> 'cache_prefix' or totals.prompt_hit_rate < {{ llm_double('assumed.share') }})
)

select
    month_start,
    action,
    feature,
    model,
    cost,
    potential_saving,
    {{ llm_show('share * 100') }} || '% of ' || case action
        when 'cache_prefix'
            then 'prompt tokens are read from the cache, and '
            || {{ llm_show('write_share * 100') }} || '% are written to it.'
        when 'off_peak' then 'the calls made at peak can wait for off-peak hours.'
        when 'batch' then 'the calls can wait for the batch tier.'
        else 'every prompt can be cut, at the same hit rate.'
    end as assumption,
    {{ llm_double('share') }} as assumed_share,
    {{ llm_double('write_share') }} as assumed_write_share,
    affected_cost,
    prompt_hit_rate
from offered
where potential_saving > 0
