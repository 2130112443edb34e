{# What a call says about who made it, and why. #}
{% macro llm_tag_columns() %}
    {{ return(['team', 'biz_line', 'feature', 'user_id', 'session_id', 'operation_id', 'api_key']) }}
{% endmacro %}


{# What a call counts. Each total includes its parts. #}
{% macro llm_usage_columns() %}
    {{ return([
        'input_tokens', 'cached_tokens', 'cache_write_tokens', 'cache_write_long_tokens',
        'input_audio_tokens', 'cached_audio_tokens', 'input_image_tokens', 'cached_image_tokens',
        'output_tokens', 'reasoning_tokens', 'output_audio_tokens', 'output_image_tokens',
        'web_searches',
    ]) }}
{% endmacro %}


{# The rest of what a logged row says and the ledger keeps, which no duplicate or owner can change. #}
{% macro llm_fact_columns() %}
    {{ return([
        'request_id', 'calls', 'status', 'response_cache', 'cache_owner', 'has_usage', 'is_sum', 'cost_basis',
    ] + llm_usage_columns()) }}
{% endmacro %}


{% macro llm_trimmed_tags() -%}
    {% for tag in llm_tag_columns() %}{{ llm_text(tag) }} as {{ tag }}{{ ',\n        ' if not loop.last }}{% endfor %}
{%- endmacro %}


{# The log that a call is in: its folder in the data folder, or else its table or the whole path that stands for one. #}
{% macro llm_log_folder() -%}
    lower(coalesce(nullif({{ llm_split_part('source_file', '/', 1) }}, ''), source_file))
{%- endmacro %}


{# A logged id, unless it is what a logger writes for want of one. #}
{% macro llm_request_id() -%}
    case
        -- Trimming ten million distinct ids takes seconds, and hardly any needs it.
        when ascii(request_id) between 33 and 126 and {{ llm_spell('is_longer', 'request_id', 9) }} and request_id not like '% '
            then request_id
        when not {{ llm_matches(llm_word('request_id'), 'none|null|n/a|nan|-|0|unknown|undefined|\\\\n') }}
            then {{ llm_text('request_id') }}
    end
{%- endmacro %}


{% macro llm_is_good_status(word) -%}
    ({{ word }} is null or {{ llm_is_one_of(word, ['ok', 'success', 'succeeded', 'completed', '200']) }})
{%- endmacro %}


{% macro llm_service_tier(word) -%}
    case when {{ word }} is null or {{ word }} in ('default', 'auto', 'on_demand') then 'standard' else {{ word }} end
{%- endmacro %}


{# As `in`, which DuckDB turns into a join when the list is long, even if nothing reads the result. #}
{% macro llm_is_one_of(word, words) -%}
    ({% for one in words %}{{ ' or ' if not loop.first }}{{ word }} = '{{ one }}'{% endfor %})
{%- endmacro %}


{# As `coalesce`, which copies every text even where one of its two columns is empty throughout. #}
{% macro llm_first_of(first, second) -%}
    case when {{ second }} is null then {{ first }} else coalesce({{ first }}, {{ second }}) end
{%- endmacro %}
