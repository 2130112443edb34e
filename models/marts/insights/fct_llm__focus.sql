{% set account = llm_literal(var('llm_billing_account', none) or 'default') %}
{% set pool = ['cost_date', 'owning_team', 'owning_line', 'feature', 'provider', 'model', 'cost_source'] %}
{% set discount_share = llm_split('discount', 'weight', pool | join(', '), 'team, biz_line') %}

-- Calls with no list price, and what a biller charged, have no discount.
with discounts as (
    select
        usage.call_date as cost_date,
        usage.team as owning_team,
        usage.biz_line as owning_line,
        coalesce(usage.feature, '(unknown)') as feature,
        coalesce(usage.provider, '(unknown)') as provider,
        usage.model,
        'calls' as cost_source,
        {{ llm_sum(llm_cost() ~ ' - usage.cost') }} as discount
    from {{ ref('int_llm__usage_daily') }} as usage
    inner join {{ ref('int_llm__alternative_rates') }} as rates on usage.rate_key = rates.rate_key
    where rates.alternative = 'list'
    group by all
),

owned as (
    select
        *,
        case when allocation = 'direct' then team end as owning_team,
        case when allocation = 'direct' then biz_line end as owning_line
    from {{ ref('fct_llm__costs') }}
),

-- A shared cost's tokens and discount follow its money to the teams.
weighted as (
    select
        owned.*,
        coalesce(discounts.discount, 0) as discount,
        case when sum(abs(owned.cost)) over pool = 0 then owned.calls else abs(owned.cost) end as weight,
        sum(owned.tokens) over pool as pool_tokens
    from owned
    left join discounts
        on owned.cost_date = discounts.cost_date
        {% for key in pool[1:] %}
            and owned.{{ key }} is not distinct from discounts.{{ key }}
        {% endfor %}
    window pool as (partition by owned.{{ pool | join(', owned.') }})
),

totalled as (
    select
        *,
        sum(weight) over (partition by {{ pool | join(', ') }}) as total_weight
    from weighted
),

makers as (
    select
        model,
        min(provider) as maker
    from {{ llm_seed('llm_model_aliases') }}
    where alias = model and lower(cast(is_default as string)) = 'true'
    group by model
),

lines as (
    select
        cost_date,
        {% for tag in ['team', 'biz_line', 'feature', 'provider', 'model'] %}
            nullif({{ tag }}, '(unknown)') as {{ tag }},
        {% endfor %}
        cost_source,
        allocation,
        driver,
        calls,
        cost,
        {{ llm_money('cost + coalesce(' ~ discount_share ~ ', 0)') }} as list_cost,
        cast(
            case when cost_source = 'calls' then pool_tokens else 1 end
            * coalesce({{ llm_ratio('weight', 'total_weight') }}, 0) as decimal(30, 6)
        ) as quantity,
        case when cost_source = 'calls' then 'Tokens' else 'Units' end as unit,
        cost < 0 as is_credit,
        {{ llm_start_of('month', 'cost_date') }} as month_start
    from totalled
),

named as (
    select
        lines.*,
        makers.maker
    from lines
    left join makers on lines.model = makers.model
)

-- FOCUS fixes the letter case of these names.
-- noqa: disable=capitalisation.identifiers
select
    cost as BilledCost,
    cost as EffectiveCost,
    cost as ContractedCost,
    list_cost as ListCost,
    {{ llm_currency() }} as BillingCurrency,
    {{ account }} as BillingAccountId,
    {{ account }} as BillingAccountName,
    {{ llm_to_utc('month_start', llm_zone()) }} as BillingPeriodStart,
    {{ llm_to_utc('last_day(month_start) + 1', llm_zone()) }} as BillingPeriodEnd,
    {{ llm_to_utc('cost_date', llm_zone()) }} as ChargePeriodStart,
    {{ llm_to_utc('cost_date + 1', llm_zone()) }} as ChargePeriodEnd,
    case when is_credit then 'Credit' else 'Usage' end as ChargeCategory,
    cast(null as string) as ChargeClass,
    concat_ws(' for ', coalesce(model || ' tokens', 'Other cost'), feature) as ChargeDescription,
    case when is_credit then 'One-Time' else 'Usage-Based' end as ChargeFrequency,
    case when not is_credit then quantity end as PricingQuantity,
    case when not is_credit then unit end as PricingUnit,
    case when not is_credit then quantity end as ConsumedQuantity,
    case when not is_credit then unit end as ConsumedUnit,
    -- A cost with no provider is the account's own.
    coalesce(provider, {{ account }}) as ProviderName,
    coalesce(maker, provider, {{ account }}) as PublisherName,
    coalesce(provider, {{ account }}) as InvoiceIssuerName,
    cast(null as string) as InvoiceId,
    coalesce(model, feature, 'Other cost') as ServiceName,
    'AI and Machine Learning' as ServiceCategory,
    case when cost_source = 'calls' then 'Generative AI' else 'Other (AI and Machine Learning)' end
        as ServiceSubcategory,
    nullif({{ llm_json_object('team, biz_line, feature') }}, '{}') as Tags,
    cost_date as x_CostDate,
    team as x_Team,
    biz_line as x_BizLine,
    feature as x_Feature,
    model as x_Model,
    cost_source as x_CostSource,
    allocation as x_Allocation,
    driver as x_Driver,
    calls as x_Calls
from named
