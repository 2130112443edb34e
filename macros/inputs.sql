{# The log that a call is in: its folder, or its table. #}
{% macro llm_log_folder() -%}
    lower(split_part(source_file, '/', 1))
{%- endmacro %}


{# As in src/llm_ledger/schema.py. #}
{% macro llm_input_columns(shape) %}
    {{ return(['source_file', 'source_row', 'problem'] + {
        'calls': [
            'logged_at', 'clock', 'request_id', 'provider', 'model', 'service_tier', 'region', 'cache_mode',
            'thinking_mode', 'status', 'response_cache', 'cache_owner', 'calls', 'deployment', 'is_logger_id',
            'is_sum', 'logged_cost', 'charged_cost', 'row_key',
        ] + llm_tag_columns() + llm_usage_columns(),
        'costs': ['cost_date', 'amount', 'currency', 'feature', 'team', 'provider', 'description'],
        'bills': [
            'provider', 'model', 'period', 'period_start', 'timezone', 'amount', 'currency', 'input_tokens',
            'output_tokens',
        ],
    }[shape]) }}
{% endmacro %}


{# The inputs of which the archive has parts that no file holds whole. #}
{% macro llm_shapes_to_restore() %}
    {{ return(llm_built_values(ref('int_llm__closed_parts'), 'shape', 'found_in is null')) }}
{% endmacro %}


{# The archived rows that no file replaces, each with the close that last saw it in one. #}
{% macro llm_restored_rows(shape) -%}
    select archived.*, parts.last_seen, parts.digest
    from {{ llm_closed_rows(shape) }} as archived
    inner join {{ ref('int_llm__closed_parts') }} as parts on archived.part_id = parts.part_id
    anti join (select row_key from {{ ref('int_llm__replaced_rows') }} where shape = '{{ shape }}') as replaced
        on archived.row_key = replaced.row_key
    where parts.found_in is null and parts.shape = '{{ shape }}'
{%- endmacro %}
