{% set columns = {
    'provider': 'word', 'model': 'word', 'service_tier': 'word', 'region': 'word',
    'time_band': ['peak', 'off_peak'], 'cache_mode': ['explicit'], 'thinking_mode': ['on', 'off'],
    'min_prompt_tokens': 'count', 'min_output_tokens': 'count', 'currency': 'currency',
    'valid_from': 'instant', 'valid_to': 'instant', 'as_of': 'date', 'source': 'text',
} %}
{% for rate in llm_charges() %}{% do columns.update({rate: 'price'}) %}{% endfor %}
{% set required = ['provider', 'model', 'currency'] %}
{{ config(materialized='table') }}

with listed as (
    {{ llm_read_seed('llm_list_prices', columns, required) }}
),

negotiated as (
    {{ llm_read_seed('llm_price_overrides', columns, required) }}
)

select
    *,
    false as is_override
from listed
union all
select
    *,
    true as is_override
from negotiated
