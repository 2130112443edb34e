select
    price_id,
    provider,
    model,
    service_tier,
    region,
    time_band,
    cache_mode,
    thinking_mode,
    min_prompt_tokens,
    min_output_tokens,
    currency,
    valid_from,
    valid_to,
    {{ llm_charges() | join(', ') }},
    is_override,
    as_of,
    source
from {{ ref('int_llm__prices') }}
