with months as (
    select distinct {{ llm_start_of('month', 'run.first_day + days.id') }} as month_start
    from {{ ref('int_llm__gate') }} as run
    inner join {{ llm_numbers(36500) }} as days on run.first_day + days.id <= run.today
),

names as (
    select distinct
        scope,
        name
    from {{ ref('int_llm__cost_rhythms') }}
),

model_spellings as (
    select
        logged_model as spelling,
        model
    from {{ ref('int_llm__model_names') }}
    union all
    select
        alias as spelling,
        model
    from {{ ref('stg_llm__model_aliases') }}
    union all
    select
        own.alias as spelling,
        coalesce(book.model, own.model) as model
    from {{ ref('stg_llm__alias_overrides') }} as own
    left join {{ ref('stg_llm__model_aliases') }} as book on own.model = book.alias
),

-- A budget's name is the ledger's own if it is spelled so, else in any letter case or by an alias.
named as (
    select
        budgets.scope,
        case
            when budgets.scope = 'total' then '(all)'
            else coalesce(names.name, model_spellings.model, budgets.name)
        end as name,
        budgets.monthly_amount,
        budgets.valid_from,
        budgets.valid_to,
        row_number() over (
            partition by budgets.scope, budgets.name, budgets.valid_from
            order by
                names.name <> budgets.name nulls last,
                lower(names.name) <> lower(budgets.name) nulls last,
                model_spellings.spelling <> lower(budgets.name) nulls last,
                {{ llm_by_bytes('names.name') }} nulls last,
                {{ llm_by_bytes('model_spellings.model') }} nulls last
        ) as preference
    from {{ ref('stg_llm__budgets') }} as budgets
    left join model_spellings
        on budgets.scope = 'model'
        and model_spellings.spelling in (lower(budgets.name), regexp_replace(lower(budgets.name), '^[^/]*/', ''))
    left join names
        on budgets.scope = names.scope and lower(names.name) in (lower(budgets.name), model_spellings.model)
),

-- A budget that changes within a month has its later amount for the whole month.
in_force as (
    select
        months.month_start,
        named.scope,
        named.name,
        {{ llm_money('named.monthly_amount') }} as budget,
        row_number() over (
            partition by months.month_start, named.scope, named.name
            order by named.valid_from desc nulls last, named.monthly_amount asc
        ) as recency
    from named
    inner join months
        on coalesce(named.valid_from, date '1900-01-01') <= {{ llm_month_end('months.month_start') }}
        and coalesce(named.valid_to, date '9999-01-01') > months.month_start
    where named.preference = 1
),

spent as (
    select
        in_force.*,
        daily.cost_date,
        daily.cost,
        sum(daily.cost) over (partition by in_force.month_start, in_force.scope, in_force.name order by daily.cost_date)
            as cost_so_far
    from in_force
    left join {{ ref('int_llm__cost_rhythms') }} as daily
        on in_force.scope = daily.scope
        and in_force.name = daily.name
        and in_force.month_start = {{ llm_start_of('month', 'daily.cost_date') }}
    where in_force.recency = 1
),

summed as (
    select
        month_start,
        scope,
        name,
        budget,
        min(case when cost_so_far > 0 and {{ llm_money('cost_so_far') }} >= budget then cost_date end) as full_on,
        min(case when cost_so_far > 0 and {{ llm_money('cost_so_far') }} >= budget * 0.8 then cost_date end) as most_on,
        min(case when cost_so_far > 0 and {{ llm_money('cost_so_far') }} >= budget * 0.5 then cost_date end) as half_on,
        {{ llm_sum('cost') }} as cost
    from spent
    group by month_start, scope, name, budget
),

crossed as (
    select
        *,
        case when full_on is not null then 1 when most_on is not null then 0.8 when half_on is not null then 0.5 end
            as line_crossed,
        coalesce(full_on, most_on, half_on) as crossed_on
    from summed
)

select
    crossed.month_start,
    crossed.scope,
    crossed.name,
    crossed.budget,
    crossed.cost,
    {{ llm_ratio('crossed.cost', 'crossed.budget') }} as used_rate,
    {{ llm_double('crossed.line_crossed') }} as line_crossed,
    crossed.crossed_on,
    coalesce(forecasts.forecast_cost, crossed.cost) as forecast_cost,
    case
        when crossed.cost > crossed.budget then 'over'
        when forecasts.forecast_cost > crossed.budget then 'at_risk'
        else 'ok'
    end as status
from crossed
left join {{ ref('int_llm__forecasts') }} as forecasts
    on crossed.month_start = forecasts.month_start and crossed.scope = forecasts.scope and crossed.name = forecasts.name
