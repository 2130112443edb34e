{# The columns that the two monthly marts share: one by model, the other their sum. #}
{% macro llm_cache_counts() %}
    {{ return([
        'calls', 'input_tokens', 'output_tokens', 'cached_tokens', 'cache_write_tokens',
        'response_hit_tokens', 'response_write_tokens',
    ]) }}
{% endmacro %}

{% macro llm_cache_amounts() %}
    {{ return(['book_cost', 'no_cache_cost', 'saving', 'platform_saving']) }}
{% endmacro %}

{% macro llm_cache_rates() -%}
    {{ llm_ratio('saving', 'no_cache_cost') }} as saving_rate,
    {{ llm_per('book_cost', 'output_tokens / 1000000') }} as effective_price,
    {{ llm_ratio('cached_tokens', 'input_tokens') }} as prompt_hit_rate,
    {{ llm_ratio('response_hit_tokens', 'output_tokens') }} as response_hit_rate
{%- endmacro %}
