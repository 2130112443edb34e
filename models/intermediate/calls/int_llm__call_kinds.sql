select distinct
    logged.kind_key,
    names.provider,
    names.model,
    names.is_listed,
    logged.logged_provider is not null as names_provider,
    logged.service_tier,
    case
        -- These profiles have one price, whichever of their AWS regions the call was sent to.
        when
            names.provider = 'bedrock' and logged.region like '%-%-_' and logged.region not like 'us-gov-%'
            and (names.region = 'global' or names.model like '%anthropic.%' or logged.region like 'us-east-%')
            then coalesce(names.region, logged.region)
        else coalesce(logged.region, names.region)
    end as region,
    logged.cache_mode,
    logged.thinking_mode,
    logged.clock,
    logged.log_folder,
    logged.cost_basis
from {{ ref('int_llm__call_groups') }} as logged
-- A deployment goes by its own name if the user's seeds do, and otherwise by its model's.
left join {{ ref('int_llm__model_names') }} as own
    on logged.deployment = own.logged_model
    and coalesce(logged.logged_provider, '') = coalesce(own.logged_provider, '')
    and own.is_in_own_seeds
inner join {{ ref('int_llm__model_names') }} as names
    on coalesce(own.logged_model, logged.logged_model) = names.logged_model
    and coalesce(logged.logged_provider, '') = coalesce(names.logged_provider, '')
