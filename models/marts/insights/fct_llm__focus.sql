{% set account = llm_literal(var('llm_billing_account', none) or 'default') %}

-- Calls with no list price, and what a biller charged, have no discount.
with discounted as (
    select
        usage.call_date as cost_date,
        coalesce(usage.team, '') as owning_team,
        coalesce(usage.biz_line, '') as owning_line,
        coalesce(usage.feature, '(unknown)') as feature,
        coalesce(usage.provider, '(unknown)') as provider,
        usage.model,
        listed.cost - usage.cost as discount
    from {{ ref('int_llm__usage_daily') }} as usage
    inner join {{ ref('int_llm__alternative_costs') }} as listed on usage.usage_key = listed.usage_key
    where listed.alternative = 'list'
),

discounts as (
    select
        cost_date,
        owning_team,
        owning_line,
        feature,
        provider,
        model,
        'calls' as cost_source,
        {{ llm_sum('discount') }} as discount
    from discounted
    group by cost_date, owning_team, owning_line, feature, provider, model
),

owned as (
    select
        *,
        case when allocation = 'direct' then team else '' end as owning_team,
        case when allocation = 'direct' then biz_line else '' end as owning_line
    from {{ ref('int_llm__costs') }}
),

-- A pool is a cost as it was incurred: one line of a team's own, or all the shares of a shared cost.
pooled as (
    select
        owned.*,
        coalesce(discounts.discount, 0) as discount,
        {{ llm_hash(['cost_date', 'owning_team', 'owning_line', 'feature', 'provider', 'model', 'cost_source']) }}
            as pool_key
    from owned
    left join discounts using (cost_date, owning_team, owning_line, feature, provider, model, cost_source)
),

-- A shared cost's tokens and discount follow its money to the teams.
weighted as (
    select
        *,
        case when sum(abs(cost)) over (partition by pool_key) = 0 then calls else abs(cost) end as weight,
        sum(tokens) over (partition by pool_key) as pool_tokens
    from pooled
),

totalled as (
    select
        *,
        sum(weight) over (partition by pool_key) as total_weight
    from weighted
),

split as (
    select
        *,
        {{ llm_split(
            'discount', 'weight', 'total_weight', 'pool_key', llm_by_bytes('team') ~ ', ' ~ llm_by_bytes('biz_line')
        ) }}
            as own_discount,
        case when cost_source = 'calls' then pool_tokens else 1 end
        * coalesce({{ llm_ratio('weight', 'total_weight') }}, 0) as own_quantity
    from totalled
),

makers as (
    select
        model,
        min({{ llm_by_bytes('provider') }}) as maker
    from {{ ref('stg_llm__model_aliases') }}
    where alias = model and lower({{ llm_string('is_default') }}) = 'true'
    group by model
),

named as (
    select
        split.cost_date,
        {{ llm_start_of('month', 'split.cost_date') }} as month_start,
        nullif(split.team, '(unknown)') as team,
        nullif(split.biz_line, '(unknown)') as biz_line,
        nullif(split.feature, '(unknown)') as feature,
        nullif(split.provider, '(unknown)') as provider,
        nullif(split.model, '(unknown)') as model,
        makers.maker,
        split.cost_source,
        split.allocation,
        split.driver,
        split.calls,
        split.cost,
        {{ llm_money('split.cost + coalesce(split.own_discount, 0)') }} as list_cost,
        {{ llm_decimal('split.own_quantity', 30, 6) }} as quantity,
        case when split.cost_source = 'calls' then 'Tokens' else 'Units' end as unit,
        split.cost < 0 as is_credit
    from split
    left join makers on split.model = makers.model
)

-- FOCUS fixes the letter case of these names. They are not quoted, so that a query needs no quotes either.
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
    {{ llm_to_utc(llm_add_months('month_start', 1), llm_zone()) }} as BillingPeriodEnd,
    {{ llm_to_utc('cost_date', llm_zone()) }} as ChargePeriodStart,
    {{ llm_to_utc('cost_date + 1', llm_zone()) }} as ChargePeriodEnd,
    case when is_credit then 'Credit' else 'Usage' end as ChargeCategory,
    {{ llm_string('null') }} as ChargeClass,
    coalesce(model || ' tokens', 'Other cost') || coalesce(' for ' || feature, '') as ChargeDescription,
    case when is_credit then 'One-Time' else 'Usage-Based' end as ChargeFrequency,
    case when not is_credit then quantity end as PricingQuantity,
    case when not is_credit then unit end as PricingUnit,
    case when not is_credit then quantity end as ConsumedQuantity,
    case when not is_credit then unit end as ConsumedUnit,
    -- A cost with no provider is the account's own.
    coalesce(provider, {{ account }}) as ProviderName,
    coalesce(maker, provider, {{ account }}) as PublisherName,
    coalesce(provider, {{ account }}) as InvoiceIssuerName,
    {{ llm_string('null') }} as InvoiceId,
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
