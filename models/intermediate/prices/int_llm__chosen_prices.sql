-- The one choice of a price. It is made for the calls as they were, and for the same calls at list
-- prices, in the batch tier and off peak.
with alternatives as (
    select 'actual' as alternative
    union all
    select 'list' as alternative
    union all
    select 'batch' as alternative
    union all
    select 'off_peak' as alternative
),

asked as (
    select
        requests.*,
        alternatives.alternative,
        case when alternatives.alternative = 'batch' then 'batch' else requests.service_tier end as asked_tier,
        case when alternatives.alternative = 'off_peak' then 'off_peak' else requests.time_band end as asked_band,
        terms.price_currency as own_currency,
        terms.discount_rate as own_discount_rate,
        terms.cache_owner,
        terms.row_text as terms_row
    from {{ ref('int_llm__price_requests') }} as requests
    cross join alternatives
    left join {{ ref('stg_llm__provider_terms') }} as terms
        on requests.provider = terms.provider and {{ llm_is_valid('terms', 'requests.call_date') }}
    where alternatives.alternative not in (requests.service_tier, requests.time_band)
        or alternatives.alternative in ('actual', 'list')
),

fitting as (
    select
        asked.*,
        prices.price_id,
        prices.is_override,
        prices.currency,
        prices.as_of,
        prices.source,
        prices.valid_to,
        prices.time_band as price_band,
        prices.cache_mode as price_cache_mode,
        -- With the hour unknown, the call may have been made at any time of its day.
        not asked.is_hour_known and coalesce(
            prices.time_band is not null or prices.valid_from > asked.starts_at or prices.valid_to < asked.ends_at,
            false
        ) as needs_hour,
        -- Overlapping seed rows fail the build. Until then, the last two keep them from doubling any call.
        row_number() over (
            partition by asked.rate_key, asked.alternative
            order by
                prices.is_override desc,
                case prices.currency
                    when asked.own_currency then 1 when {{ llm_currency() }} then 2 when 'USD' then 3 else 4
                end asc,
                case when prices.region = asked.region then 1 when prices.region is not null then 2 else 3 end asc,
                prices.time_band is null asc,
                prices.cache_mode is null asc,
                prices.thinking_mode is null asc,
                prices.min_prompt_tokens desc,
                prices.min_output_tokens desc,
                {{ llm_by_bytes('prices.price_id') }} asc,
                prices.valid_to asc nulls last,
                asked.terms_row asc
        ) as fit_rank
    from asked
    left join {{ ref('int_llm__prices') }} as prices
        on asked.cost_basis = 'priced'
        and asked.provider = prices.provider
        and asked.model = prices.model
        and asked.asked_tier = prices.service_tier
        and not (asked.alternative = 'list' and prices.is_override)
        and (prices.valid_from is null or asked.ends_at > prices.valid_from)
        and (prices.valid_to is null or asked.starts_at < prices.valid_to)
        and asked.prompt_from >= prices.min_prompt_tokens
        and asked.output_from >= prices.min_output_tokens
        and (prices.time_band is null or asked.asked_band = prices.time_band or not asked.is_hour_known)
        and (prices.cache_mode is null or asked.cache_mode = prices.cache_mode)
        and (prices.thinking_mode is null or asked.thinking_mode = prices.thinking_mode)
        and case
            when asked.region = prices.region then true
            when prices.is_override or asked.region is null or asked.region = 'global' then prices.region is null
            -- Vertex and OpenAI have many regions and one premium, which the book lists under `us`.
            when prices.region = 'us' then asked.provider = 'vertex' or (
                asked.provider = 'openai' and asked.region in ('ae', 'au', 'ca', 'gb', 'in', 'jp', 'kr', 'sg')
            )
            when prices.region is not null then false
            -- The general price does not stand in where a region is known to have its own.
            when asked.region = 'fedramp' or asked.region like 'us-gov%' or asked.region like 'usgov%' then false
            when asked.provider = 'azure' then asked.region <> 'apac'
            when asked.provider <> 'bedrock' or asked.region = 'us' or asked.region like 'us-%' then true
            -- Bedrock sells these at one price in every commercial region.
            else {{ llm_matches('asked.model', '(global[.])?(anthropic[.]|openai[.]gpt-[0-9d]|xai[.]|amazon[.]ergo'
                ~ '|moonshotai[.]kimi-k3|zai[.]glm-5[.]).*|global[.]cohere[.].*') }}
        end
        -- Qwen's CNY and USD lists are for different regions, so neither stands in for the other.
        and (asked.provider <> 'qwen' or prices.is_override or prices.currency = case
            when asked.region in ('cn', 'china', 'beijing', 'cn-beijing') then 'CNY'
            when asked.region in ('intl', 'international', 'sg', 'singapore', 'ap-southeast-1') then 'USD'
            when asked.region is not null then 'neither'
            when coalesce(asked.own_currency, {{ llm_currency() }}) = 'CNY' then 'CNY'
            else 'USD'
        end)
),

chosen as (
    select
        rate_key,
        alternative,
        kind_key,
        call_date,
        provider,
        model,
        service_tier,
        region,
        cost_basis,
        case when not needs_hour then price_id end as price_id,
        case
            when cost_basis <> 'priced' then null
            when not is_listed then 'unknown_model'
            when needs_hour then 'unknown_hour'
            when price_id is null then 'no_row'
        end as price_problem,
        case when not needs_hour then price_band end as time_band,
        case when cost_basis <> 'priced' then 'USD' when not needs_hour then currency end as price_currency,
        as_of as price_as_of,
        case cost_basis
            when 'charged' then 'charged by the provider'
            when 'logged' then 'reckoned by the logger'
            else source
        end as price_source,
        not is_override and valid_to is null as is_newest_price,
        -- A negotiated price already includes the discount.
        case when not is_override and alternative <> 'list' then coalesce(own_discount_rate, 0) else 0 end as discount,
        case
            when cache_owner is not null then cache_owner
            -- These caches work only when asked for. Others are the provider's own doing.
            when provider = 'anthropic' or model like '%claude%' or price_cache_mode = 'explicit' then 'own'
            else 'platform'
        end as default_cache_owner
    from fitting
    where fit_rank = 1
)

select
    chosen.rate_key,
    chosen.alternative,
    chosen.kind_key,
    chosen.call_date,
    chosen.provider,
    chosen.model,
    chosen.service_tier,
    chosen.region,
    chosen.time_band,
    chosen.cost_basis,
    {{ llm_hash(['chosen.price_id', 'chosen.discount', 'fx.fx_rate']) }} as price_key,
    chosen.price_id,
    chosen.price_problem,
    chosen.price_currency,
    chosen.price_as_of,
    chosen.price_source,
    chosen.is_newest_price,
    {{ llm_decimal('chosen.discount', 5, 4) }} as discount_rate,
    chosen.default_cache_owner,
    fx.fx_rate,
    fx.as_of as fx_as_of,
    fx.source as fx_source,
    fx.is_newest as is_newest_fx
from chosen
left join {{ ref('int_llm__fx_rates') }} as fx
    on chosen.price_currency = fx.currency and {{ llm_is_valid('fx', 'chosen.call_date') }}
where chosen.alternative = 'actual' or chosen.price_id is not null
