{#
    Equal for two parts with the same rows in any order. Another engine or release may hash
    differently, which costs a comparison row by row and changes no result.
#}
{% macro llm_part_fingerprint(shape) -%}
    {{ llm_string('count(*)') }} || ':' || {{ llm_string('sum(mod(' ~ llm_content_key(shape) ~ ', 1099511627776))') }}
{%- endmacro %}


{# Follows a part's fingerprint, so that a close stores its rows anew once more is known of them. #}
{% macro llm_conclusions_fingerprint() -%}
    {%- set conclusions = ['deployment', 'is_logger_id', 'is_sum', 'is_own_call'] -%}
    coalesce('/' || cast(sum(case
        when deployment is not null or is_logger_id is not null or is_sum or is_own_call
            then {{ llm_hash([llm_content_key('calls')] + conclusions) }} % 1099511627776
    end) as string), '')
{%- endmacro %}
