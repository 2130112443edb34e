{% set stale_after_days = 90 %}
{% set no_cache_charges = llm_no_cache_charges() %}

-- The daily sums say which rates fell short, so a fully priced log is not read again.
with suspect_rates as (
    select * from {{ ref('int_llm__rates') }}
    where rate_key in (
        select daily.rate_key from {{ ref('int_llm__usage_daily') }} as daily
        where daily.cost is null or daily.no_cache_cost is null
    )
),

unpriced as (
    select
        calls.source_file,
        rates.provider,
        rates.model,
        rates.service_tier,
        rates.region,
        rates.price_id,
        rates.price_currency,
        case when rates.price_currency is not null and rates.fx_rate is null then 'no_fx' else rates.price_problem end
            as problem,
        case when rates.price_id is not null and rates.fx_rate is not null then concat_ws(
            ', '
            {%- for rate, (part, units) in llm_charges().items() %},
            case
                when
                    ({{ units }} > 0 or {{ no_cache_charges.get(rate, (part, 0))[1] }} > 0)
                    and {{ llm_unit_rate(rate) }} is null then '{{ rate }}'
            end
            {%- endfor %}
        ) end as blank_rates,
        min(calls.source_row) as first_row,
        min(calls.call_date) as first_day,
        max(calls.call_date) as last_day,
        count(*) as row_count
    from {{ ref('int_llm__calls') }} as calls
    inner join suspect_rates as rates on calls.rate_key = rates.rate_key
    where {{ llm_cost() }} is null or {{ llm_no_cache_cost() }} is null
    group by all
),

listed_names as (
    select distinct
        provider,
        model
    from {{ ref('int_llm__prices') }}
),

nearest as (
    select
        unknown.model,
        listed.provider || '/' || listed.model as listed_name,
        row_number() over (
            partition by unknown.model
            order by
                levenshtein(left(unknown.model, 100), listed.model),
                coalesce(unknown.provider = listed.provider, false) desc,
                listed.provider
        ) as position
    from (
        select
            model,
            min(provider) as provider
        from unpriced
        where problem = 'unknown_model'
        group by model
        order by model
        limit 200
    ) as unknown
    inner join listed_names as listed
        -- A slip in one letter of four, or a listed name with more around it.
        on levenshtein(left(unknown.model, 100), listed.model) * 4 <= length(listed.model)
        or (length(listed.model) >= 5 and position(listed.model in unknown.model) > 0)
),

suggestions as (
    select
        model,
        concat_ws(
            ', ',
            min(listed_name) filter (where position = 1),
            min(listed_name) filter (where position = 2),
            min(listed_name) filter (where position = 3)
        ) as nearest_names
    from nearest
    group by model
),

explained as (
    select
        unpriced.*,
        case
            when unpriced.problem = 'unknown_model' then {{ llm_message("
                The model is not in the price book{'; the nearest names are ' || suggestions.nearest_names}.
                If it is another name for a listed model, add it to llm_alias_overrides.csv. To leave it
                out, add it to llm_exclusions.csv. Otherwise add its price to llm_price_overrides.csv
            ") }}
            when unpriced.problem = 'no_row' then {{ llm_message("
                No price of the tier {unpriced.service_tier}{' in the region ' || unpriced.region} is valid then.
                {case when unpriced.provider = 'qwen' and unpriced.region is null then
                'For a mainland account, set price_currency to CNY in llm_provider_terms.csv. ' end}Add one
                to llm_price_overrides.csv
            ") }}
            when unpriced.problem = 'unknown_hour' then {{ llm_message("
                The price depends on the hour, which is not known. Log times with their offset, or set
                llm_log_timezone to the zone that they are in. A bare date cannot be priced.
            ") }}
            else {{ llm_message("
                The price {unpriced.price_id} has no {unpriced.blank_rates}. Give it one in
                llm_price_overrides.csv, where 0 means free.
            ") }}
        end as advice,
        case
            when unpriced.problem in ('unknown_model', 'no_row') and unpriced.provider is null
                then ', with its provider, currency, input_per_mtok and output_per_mtok.'
            when unpriced.problem in ('unknown_model', 'no_row') then {{ llm_message(
                ": {unpriced.provider},{unpriced.model},{nullif(unpriced.service_tier, 'standard')}"
                ~ ',,,,,,,USD,,,<input_per_mtok>,<output_per_mtok>,<cache_read_per_mtok>'
                ~ ',' * 12 ~ '<as_of>,<source>'
            ) }}
        end as override_row
    from unpriced
    left join suggestions on unpriced.model = suggestions.model
),

unconverted as (
    select
        source_file,
        price_currency as currency,
        first_day,
        row_count
    from unpriced
    where problem = 'no_fx'
    union all
    select
        source_file,
        currency,
        cost_date as first_day,
        1 as row_count
    from {{ ref('int_llm__other_costs') }}
    where fx_rate is null
    union all
    select
        source_file,
        currency,
        month_start as first_day,
        1 as row_count
    from {{ ref('int_llm__billed') }}
    where fx_rate is null and amount <> 0
),

used_rates as (
    select
        rates.*,
        daily.row_count
    from {{ ref('int_llm__usage_daily') }} as daily
    inner join {{ ref('int_llm__rates') }} as rates on daily.rate_key = rates.rate_key
)

select {{ llm_issue('unpriced', 'source_file', "
    {provider || '/'}{model} is unpriced from {first_day} to {last_day}{', first on row ' || first_row}.
    {advice}{override_row}
", 'row_count') }}
from explained
where problem is distinct from 'no_fx'

union all

select {{ llm_issue('missing_fx', 'source_file', "
    There is no rate from {currency} to {" ~ llm_currency() ~ "} on {min(first_day)}. Add one to llm_fx_overrides.csv.
", 'sum(row_count)') }}
from unconverted
group by source_file, currency

union all

select {{ llm_issue('assumed_price', "'llm_provider_terms.csv'", "
    Calls of qwen do not show their region, so they take its {min(used_rates.price_currency)} list. Set its
    price_currency: CNY for an account in mainland China, or USD for an international one.
", 'sum(used_rates.row_count)') }}
from used_rates
left join {{ ref('stg_llm__provider_terms') }} as terms
    on used_rates.provider = terms.provider and {{ llm_is_valid('terms', 'used_rates.call_date') }}
where used_rates.provider = 'qwen' and used_rates.region is null and used_rates.price_id like 'list:%'
    and terms.price_currency is null
having count(*) > 0

union all

select {{ llm_issue('stale', "'llm_list_prices.csv'", "
    The price of {provider}/{model} dates from {min(price_as_of)}, and is used as late as {max(call_date)}.
    Check it, or run llm-ledger refresh-prices.
", 'sum(row_count)') }}
from used_rates
where is_newest_price and call_date > price_as_of + {{ stale_after_days }}
group by provider, model

union all

select {{ llm_issue('stale', "'llm_fx_rates.csv'", "
    The rate of {price_currency} dates from {min(fx_as_of)}, and is used as late as {max(call_date)}.
    Add a newer one to llm_fx_overrides.csv, or run llm-ledger refresh-prices.
", 'sum(row_count)') }}
from used_rates
where is_newest_fx and call_date > fx_as_of + {{ stale_after_days }}
group by price_currency
