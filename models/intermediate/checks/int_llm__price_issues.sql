-- The daily charges say which prices fell short, so a fully priced log is not read again.
with gaps as (
    select distinct
        charges.rate_key,
        charges.meter,
        meters.listed_per
    from {{ ref('int_llm__charges') }} as charges
    left join {{ ref('int_llm__meters') }} as meters on charges.meter = meters.meter
    where charges.unit_price is null and (charges.cost is null or charges.no_cache_cost is null)
),

unpriced_calls as (
    select
        source_file,
        rate_key,
        min(source_row) as first_row,
        count(*) as row_count
    from {{ ref('int_llm__priced_calls') }}
    where case when cost is null or no_cache_cost is null then rate_key end in (select gaps.rate_key from gaps)
    group by source_file, rate_key
),

blanks as (
    select
        rate_key,
        {{ llm_spell('join_rows', "meter || case when listed_per = 1000 then '_per_k' else '_per_mtok' end") }} as names
    from gaps
    group by rate_key
),

causes as (
    select
        unpriced_calls.*,
        rates.call_date,
        rates.provider,
        rates.model,
        rates.service_tier,
        rates.region,
        rates.price_id,
        rates.price_currency,
        case when rates.price_currency is not null and rates.fx_rate is null then 'no_fx' else rates.price_problem end
            as problem,
        case when rates.price_id is not null and rates.fx_rate is not null then blanks.names end as blank_rates
    from unpriced_calls
    inner join {{ ref('int_llm__rates') }} as rates on unpriced_calls.rate_key = rates.rate_key
    inner join blanks on unpriced_calls.rate_key = blanks.rate_key
),

unpriced as (
    select
        source_file,
        provider,
        model,
        service_tier,
        region,
        price_id,
        price_currency,
        problem,
        blank_rates,
        {{ llm_string('min(first_row)') }} as first_row,
        min(call_date) as first_day,
        max(call_date) as last_day,
        sum(row_count) as row_count
    from causes
    group by source_file, provider, model, service_tier, region, price_id, price_currency, problem, blank_rates
),

listed_names as (
    select distinct
        provider,
        model
    from {{ ref('int_llm__prices') }}
),

unknown_models as (
    select
        model,
        min(provider) as provider
    from unpriced
    where problem = 'unknown_model'
    group by model
    order by model
    limit 200
),

distances as (
    select
        unknown_models.model,
        listed.provider,
        listed.model as listed_model,
        coalesce(unknown_models.provider = listed.provider, false) as is_same_provider,
        {{ llm_spell('edit_distance', 'left(unknown_models.model, 100)', 'listed.model') }} as distance
    from unknown_models
    cross join listed_names as listed
),

nearest as (
    select
        model,
        provider || '/' || listed_model as listed_name,
        row_number() over (partition by model order by distance asc, is_same_provider desc, provider asc) as place
    from distances
    -- A slip in one letter of four, or a listed name with more around it.
    where distance * 4 <= length(listed_model)
        or (length(listed_model) >= 5 and replace(model, listed_model, '') <> model)
),

suggestions as (
    select
        model,
        min(case when place = 1 then listed_name end)
        || coalesce(', ' || min(case when place = 2 then listed_name end), '')
        || coalesce(', ' || min(case when place = 3 then listed_name end), '') as nearest_names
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
where is_newest_price and call_date > price_as_of + 90
group by provider, model

union all

select {{ llm_issue('stale', "'llm_fx_rates.csv'", "
    The rate of {price_currency} dates from {min(fx_as_of)}, and is used as late as {max(call_date)}.
    Add a newer one to llm_fx_overrides.csv, or run llm-ledger refresh-prices.
", 'sum(row_count)') }}
from used_rates
where is_newest_fx and call_date > fx_as_of + 90
group by price_currency
