with rules as (
    select * from {{ ref('stg_llm__shared_cost_rules') }}
    where problem is null
),

bad_rows as (
    -- noqa: disable=layout.select_targets
    select source_file, row_text, problem from {{ ref('stg_llm__prices') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__alias_overrides') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__fx_overrides') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__provider_terms') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__owners') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__exclusions') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__shared_cost_rules') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__budgets') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__cache_investments') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__accepted_variances') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__late_files') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__provider_aliases') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__model_aliases') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__peak_windows') }}
    union all
    select source_file, row_text, problem from {{ ref('stg_llm__fx_rates') }}
    -- noqa: enable=layout.select_targets
    union all
    select
        source_file,
        row_text,
        case
            when driver = 'fixed' and (team is null or weight is null) then 'a fixed rule needs a team and a weight'
            when driver <> 'fixed' and (team is not null or weight is not null)
                then 'only a fixed rule takes a team or a weight'
        end as problem
    from rules
    union all
    select
        rules.source_file,
        rules.row_text,
        'another rule for this feature has another driver or period at the same time' as problem
    from rules
    inner join {{ ref('int_llm__sharing_periods') }} as sharing
        on rules.feature = sharing.feature and {{ llm_is_valid('rules', 'sharing.valid_from') }}
    where rules.driver <> sharing.driver or coalesce(rules.period, 'month') <> sharing.period
    union all
    select
        source_file,
        row_text,
        'name is blank' as problem
    from {{ ref('stg_llm__budgets') }}
    where scope <> 'total' and name is null
    union all
    select
        source_file,
        row_text,
        'the two currencies are the same' as problem
    from {{ ref('stg_llm__fx_overrides') }}
    where from_currency = to_currency
    union all
    select
        source_file,
        alias as row_text,
        'the alias stands for more than one model' as problem
    from {{ ref('stg_llm__alias_overrides') }}
    group by source_file, alias, provider
    having count(distinct model) > 1
    union all
    select
        source_file,
        named_file as row_text,
        'the file both adds and replaces' as problem
    from {{ ref('stg_llm__late_files') }}
    group by source_file, named_file
    having count(distinct treatment) > 1
    union all
    select
        source_file,
        price_id as row_text,
        'its provider has no rows in llm_peak_windows.csv, so no call has a time band' as problem
    from {{ ref('int_llm__prices') }}
    where time_band is not null
        and provider not in (
            select windows.provider from {{ ref('stg_llm__peak_windows') }} as windows
            where windows.provider is not null
        )
),

-- Rows with the same series are one thing's history.
dated as (
    select
        source_file,
        price_series as series,
        valid_from,
        valid_to
    from {{ ref('int_llm__prices') }}
    union all
    select
        source_file,
        least(from_currency, to_currency) || '/' || greatest(from_currency, to_currency) as series,
        cast(valid_from as timestamp) as valid_from,
        cast(valid_to as timestamp) as valid_to
    from {{ ref('stg_llm__fx_overrides') }}
    where problem is null
    union all
    select
        source_file,
        provider as series,
        cast(valid_from as timestamp) as valid_from,
        cast(valid_to as timestamp) as valid_to
    from {{ ref('stg_llm__provider_terms') }}
    where problem is null
    union all
    select
        source_file,
        match_on || ' ' || value as series,
        cast(valid_from as timestamp) as valid_from,
        cast(valid_to as timestamp) as valid_to
    from {{ ref('stg_llm__owners') }}
    where problem is null
    union all
    select
        source_file,
        feature || coalesce(' ' || case when driver = 'fixed' then team end, '') as series,
        cast(valid_from as timestamp) as valid_from,
        cast(valid_to as timestamp) as valid_to
    from {{ ref('stg_llm__shared_cost_rules') }}
    where problem is null
    union all
    select
        source_file,
        scope || coalesce(' ' || case when scope <> 'total' then name end, '') as series,
        cast(valid_from as timestamp) as valid_from,
        cast(valid_to as timestamp) as valid_to
    from {{ ref('stg_llm__budgets') }}
    where problem is null
),

in_order as (
    select
        source_file,
        series,
        coalesce(valid_from, timestamp '1900-01-01 00:00:00') as starts_at,
        {{ llm_string("nullif(cast(valid_from as date), date '1900-01-01')") }} as starts_on,
        max(coalesce(valid_to, timestamp '9999-01-01 00:00:00')) over (
            partition by source_file, series
            order by valid_from nulls first, valid_to nulls last
            rows between unbounded preceding and 1 preceding
        ) as previous_ends_at
    from dated
)

select distinct {{ llm_issue('invalid_seed', 'source_file', 'In the row "{row_text}", {problem}.') }}
from bad_rows
where problem is not null

union all

select {{ llm_issue('invalid_seed', 'source_file', "
    Two rows for {series} are valid at once{' on ' || starts_on}.
    End one where the next begins.
") }}
from in_order
where starts_at < previous_ends_at

union all

select {{ llm_issue('invalid_seed', 'source_file', "
    No row for {series} is valid on {cast(previous_ends_at as date)}. valid_to is the first day that a row
    no longer holds, so make it {cast(starts_at as date)}.
") }}
from in_order
where {{ llm_micros('starts_at') }} - {{ llm_micros('previous_ends_at') }} = 86400000000
