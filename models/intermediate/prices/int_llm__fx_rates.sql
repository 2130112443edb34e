with per_euro as (
    select
        currency,
        {{ llm_decimal('per_eur', 20, 14) }} as per_eur,
        cast(valid_from as date) as valid_from,
        coalesce(cast(valid_to as date), date '9999-01-01') as valid_to,
        cast(as_of as date) as as_of,
        source
    from {{ ref('stg_llm__fx_rates') }}
    union all
    select
        'EUR' as currency,
        {{ llm_decimal(1, 20, 14) }} as per_eur,
        date '1900-01-01' as valid_from,
        date '9999-01-01' as valid_to,
        null as as_of,
        null as source
),

shipped as (
    select
        foreign_rate.currency,
        -- The home currency per euro over the foreign one per euro, rounded half up to 14 places.
        {{ llm_divide_rates('home_rate.per_eur', 'foreign_rate.per_eur') }} as fx_rate,
        greatest(foreign_rate.valid_from, home_rate.valid_from) as valid_from,
        least(foreign_rate.valid_to, home_rate.valid_to) as valid_to,
        least(coalesce(foreign_rate.as_of, home_rate.as_of), coalesce(home_rate.as_of, foreign_rate.as_of)) as as_of,
        coalesce(foreign_rate.source, home_rate.source) as source,
        false as is_override
    from per_euro as foreign_rate
    inner join per_euro as home_rate
        on foreign_rate.valid_from < home_rate.valid_to and foreign_rate.valid_to > home_rate.valid_from
    where home_rate.currency = {{ llm_currency() }} and foreign_rate.currency <> home_rate.currency
),

own as (
    select
        case when to_currency = {{ llm_currency() }} then from_currency else to_currency end as currency,
        case
            when to_currency = {{ llm_currency() }} then rate
            else {{ llm_divide_rates(llm_decimal(1, 20, 14), 'rate') }}
        end as fx_rate,
        coalesce(valid_from, date '1900-01-01') as valid_from,
        coalesce(valid_to, date '9999-01-01') as valid_to,
        as_of,
        coalesce(source, source_file) as source,
        true as is_override
    from {{ ref('stg_llm__fx_overrides') }}
    where problem is null and from_currency <> to_currency and {{ llm_currency() }} in (from_currency, to_currency)
),

offered as (
    select * from shipped
    union all
    select * from own
),

periods as (
    {{ llm_periods('offered', 'currency') }}
),

-- Your rate wins while it is valid.
ranked as (
    select
        periods.currency,
        periods.valid_from,
        periods.valid_to,
        offered.fx_rate,
        offered.as_of,
        offered.source,
        -- The newest shipped rate holds on, so it can grow stale.
        not offered.is_override and offered.valid_to = date '9999-01-01' as is_newest,
        row_number() over (
            partition by periods.currency, periods.valid_from
            order by offered.is_override desc, offered.valid_from desc, offered.fx_rate asc
        ) as rate_rank
    from periods
    inner join offered on periods.currency = offered.currency and {{ llm_is_valid('offered', 'periods.valid_from') }}
)

select
    currency,
    valid_from,
    valid_to,
    fx_rate,
    as_of,
    source,
    is_newest
from ranked
where rate_rank = 1

union all

select
    {{ llm_currency() }} as currency,
    date '1900-01-01' as valid_from,
    date '9999-01-01' as valid_to,
    {{ llm_decimal(1, 20, 14) }} as fx_rate,
    null as as_of,
    null as source,
    false as is_newest
