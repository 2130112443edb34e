with daily as (
    {{ llm_costs_by_scope(ref('fct_llm__costs'), ['cost_date']) }}
),

months as (
    select distinct {{ llm_start_of('month', 'run.first_day + days.id') }} as month_start
    from {{ ref('int_llm__gate') }} as run
    inner join {{ llm_numbers(36500) }} as days on run.first_day + days.id <= run.today
),

names as (
    select distinct
        scope,
        name
    from daily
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
    from {{ llm_seed('llm_model_aliases') }}
    union all
    select
        own.alias as spelling,
        coalesce(book.model, own.model) as model
    from {{ ref('stg_llm__alias_overrides') }} as own
    left join {{ llm_seed('llm_model_aliases') }} as book on own.model = book.alias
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
        budgets.valid_to
    from {{ ref('stg_llm__budgets') }} as budgets
    left join model_spellings
        on budgets.scope = 'model'
        and model_spellings.spelling in (lower(budgets.name), regexp_replace(lower(budgets.name), '^[^/]*/', ''))
    left join names
        on budgets.scope = names.scope and lower(names.name) in (lower(budgets.name), model_spellings.model)
    qualify row_number() over (
        partition by budgets.scope, budgets.name, budgets.valid_from
        order by
            names.name is null,
            names.name <> budgets.name,
            lower(names.name) <> lower(budgets.name),
            model_spellings.spelling <> lower(budgets.name),
            names.name,
            model_spellings.model
    ) = 1
),

-- A budget that changes within a month has its later amount for the whole month.
in_force as (
    select
        months.month_start,
        named.scope,
        named.name,
        {{ llm_money('named.monthly_amount') }} as budget
    from named
    inner join months
        on coalesce(named.valid_from, date '1900-01-01') <= last_day(months.month_start)
        and coalesce(named.valid_to, date '9999-01-01') > months.month_start
    qualify row_number() over (
        partition by months.month_start, named.scope, named.name
        order by named.valid_from desc nulls last, named.monthly_amount asc
    ) = 1
),

spent as (
    select
        in_force.*,
        daily.cost_date,
        daily.cost,
        {{ llm_money('sum(daily.cost) over (
            partition by in_force.month_start, in_force.scope, in_force.name order by daily.cost_date
        )') }} as cost_so_far
    from in_force
    left join daily
        on in_force.scope = daily.scope
        and in_force.name = daily.name
        and in_force.month_start = {{ llm_start_of('month', 'daily.cost_date') }}
),

{% set lines = {'full': '1.0', 'most': '0.8', 'half': '0.5'} %}
summed as (
    select
        month_start,
        scope,
        name,
        budget,
        {% for name, line in lines.items() %}
            min(cost_date) filter (where cost_so_far > 0 and cost_so_far >= budget * {{ line }}) as {{ name }}_on,
        {% endfor %}
        {{ llm_sum('cost') }} as cost
    from spent
    group by all
)

select
    summed.month_start,
    summed.scope,
    summed.name,
    summed.budget,
    summed.cost,
    {{ llm_ratio('summed.cost', 'summed.budget') }} as used_rate,
    cast(case
        {% for name, line in lines.items() %}
            when summed.{{ name }}_on is not null then {{ line }}
        {% endfor %}
    end as double) as line_crossed,
    coalesce(summed.{{ lines | join('_on, summed.') }}_on) as crossed_on,
    coalesce(forecasts.forecast_cost, summed.cost) as forecast_cost,
    case
        when summed.cost > summed.budget then 'over'
        when forecasts.forecast_cost > summed.budget then 'at_risk'
        else 'ok'
    end as status
from summed
left join {{ ref('int_llm__forecasts') }} as forecasts
    on summed.month_start = forecasts.month_start and summed.scope = forecasts.scope and summed.name = forecasts.name
