with written as (
    {{ llm_seed_texts('llm_alias_overrides', 'alias, provider, model') }}
),

typed as (
    select
        *,
        lower(alias_text) as alias,
        lower(provider_text) as provider,
        lower(model_text) as model
    from written
)

select
    alias,
    provider,
    model,
    source_file,
    row_text,
    case
        when alias_text is null then 'alias is blank'
        when model_text is null then 'model is blank'
    end as problem
from typed
