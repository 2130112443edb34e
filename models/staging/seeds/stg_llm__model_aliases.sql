with written as (
    {{ llm_seed_texts('llm_model_aliases', 'alias, provider, model, region, is_default, as_of, source') }}
),

typed as (
    select
        *,
        lower(alias_text) as alias,
        lower(provider_text) as provider,
        lower(model_text) as model,
        lower(region_text) as region,
        coalesce({{ llm_read_flag('is_default_text') }}, false) as is_default,
        as_of_text as as_of,
        source_text as source
    from written
)

select
    alias,
    provider,
    model,
    region,
    is_default,
    as_of,
    source,
    source_file,
    row_text,
    case
        when alias_text is null then 'alias is blank'
        when provider_text is null then 'provider is blank'
        when model_text is null then 'model is blank'
    end as problem
from typed
