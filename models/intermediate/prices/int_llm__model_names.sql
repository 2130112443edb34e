with spellings as (
    select
        logged_provider,
        logged_model
    from {{ ref('int_llm__call_groups') }}
    union distinct
    select
        logged_provider,
        deployment as logged_model
    from {{ ref('int_llm__call_groups') }}
    where deployment is not null
    union distinct
    select
        provider as logged_provider,
        logged_model
    from {{ ref('int_llm__checked_bills') }}
    union distinct
    select
        provider as logged_provider,
        model as logged_model
    from {{ ref('stg_llm__accepted_variances') }}
    union distinct
    select
        null as logged_provider,
        lower(value) as logged_model
    from {{ ref('stg_llm__exclusions') }}
    where match_on = 'model'
),

priced as (
    select
        provider,
        model,
        count(case when is_override then 1 end) > 0 as is_own
    from {{ ref('int_llm__prices') }}
    group by provider, model
),

providers as (
    select
        alias,
        provider
    from {{ ref('stg_llm__provider_aliases') }}
    union distinct
    select
        provider as alias,
        provider
    from priced
),

-- Every exact name of a priced model, and whether it may stand without a provider.
book as (
    select
        model as name,
        provider,
        model,
        null as region,
        is_own and count(case when is_own then 1 end) over (partition by model) = 1 as is_default,
        1 as preference
    from priced
    union all
    select
        alias as name,
        provider,
        model,
        region,
        coalesce(lower({{ llm_string('is_default') }}) = 'true', false) as is_default,
        2 as preference
    from {{ ref('stg_llm__model_aliases') }}
),

asked as (
    select
        spellings.logged_provider,
        spellings.logged_model,
        coalesce(providers.provider, spellings.logged_provider) as provider
    from spellings
    left join providers on spellings.logged_provider = providers.alias
),

-- The user's alias replaces the name and the provider, unless the logged provider has that model.
renamings as (
    select
        asked.logged_provider,
        asked.logged_model,
        case
            when at_logged_provider.name is not null then asked.provider
            else coalesce(providers.provider, own.provider, asked.provider)
        end as provider,
        -- A Bedrock ARN ends in the model's id.
        regexp_replace(
            coalesce(own.model, asked.logged_model),
            '^(bedrock/)?arn:aws[^/]*:(inference-profile|foundation-model)/', 'bedrock/'
        ) as name,
        row_number() over (
            partition by asked.logged_provider, asked.logged_model
            order by
                coalesce(providers.provider = asked.provider, false) desc, own.provider asc nulls last, own.model asc
        ) as alias_rank
    from asked
    left join {{ ref('stg_llm__alias_overrides') }} as own on asked.logged_model = own.alias
    left join providers on own.provider = providers.alias
    left join book as at_logged_provider
        on own.model = at_logged_provider.name and asked.provider = at_logged_provider.provider
),

renamed as (
    select
        logged_provider,
        logged_model,
        provider,
        name
    from renamings
    where alias_rank = 1
),

-- A name is tried as it stands, then as provider/model.
prefix_readings as (
    select
        *,
        1 as attempt
    from renamed
    union all
    select
        renamed.logged_provider,
        renamed.logged_model,
        coalesce(renamed.provider, providers.provider) as provider,
        substr(renamed.name, length(providers.alias) + 2) as name,
        2 as attempt
    from renamed
    inner join providers on {{ llm_split_part('renamed.name', '/', 1) }} = providers.alias
    where renamed.name like '%/_%'
),

-- A fine-tune, ft:model:owner:suffix:id, costs what all fine-tunes of its model do.
readings as (
    select * from prefix_readings
    union all
    select
        logged_provider,
        logged_model,
        provider,
        'ft:' || {{ llm_split_part('name', ':', 2) }} as name,
        attempt + 2 as attempt
    from prefix_readings
    where name like 'ft:%:%'
),

own_names as (
    select alias as name from {{ ref('stg_llm__alias_overrides') }}
    union distinct
    select lower(value) as name from {{ ref('stg_llm__exclusions') }}
    where match_on = 'model'
),

matches as (
    select
        readings.logged_provider,
        readings.logged_model,
        coalesce(readings.logged_provider, {{ llm_split_part('readings.logged_model', '/', 1) }}) as spelling,
        coalesce(book.provider, readings.provider) as provider,
        coalesce(book.model, readings.name) as model,
        book.region,
        book.model is not null as is_listed,
        own_names.name is not null or coalesce(priced.is_own, false) as is_in_own_seeds,
        row_number() over (
            partition by readings.logged_provider, readings.logged_model
            order by book.model is null, readings.attempt, book.preference
        ) as match_rank
    from readings
    left join book
        on readings.name = book.name
        and (readings.provider = book.provider or (readings.provider is null and book.is_default))
    left join priced on book.provider = priced.provider and book.model = priced.model
    left join own_names on readings.logged_model = own_names.name
)

select
    logged_provider,
    logged_model,
    provider,
    model,
    case
        -- These spellings of Qwen name one of its two lists.
        when spelling in ('alibaba-cn', 'bailian', 'qwen_ai_platform', '百炼', '阿里云') then 'cn'
        when spelling in ('dashscope-intl', 'qwencloud') then 'intl'
        else region
    end as region,
    is_listed,
    is_in_own_seeds
from matches
where match_rank = 1
