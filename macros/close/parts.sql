{# A part is one day of one file. Parts are what a close stores, and what a build compares first. #}

{# Inputs and archive are compared only once a month is closed, which a parse cannot foresee. #}
{% macro llm_depend_on_inputs() %}
    {%- for shape in llm_archived_shapes() if not execute -%}
        {%- do (ref('stg_llm__' ~ shape), llm_closed_relation(shape)) -%}
    {%- endfor -%}
{% endmacro %}


{# All that a row says, wherever it stands. What a reader concludes from that is left out. #}
{% macro llm_content_key(shape) -%}
    {%- set left_out = ['row_key', 'source_file', 'source_row', 'deployment', 'is_logger_id', 'is_sum'] -%}
    {{ llm_hash(llm_input_columns(shape) | reject('in', left_out) | sort) }}
{%- endmacro %}


{#
    Equal for two parts with the same rows in any order. Another engine or release may hash
    differently, which costs a comparison row by row and changes no result.
#}
{% macro llm_part_fingerprint(shape) -%}
    cast(count(*) as string) || ':' || cast(sum({{ llm_content_key(shape) }} % 1099511627776) as string)
{%- endmacro %}


{# Follows a part's fingerprint, so that a close stores its rows anew once more is known of them. #}
{% macro llm_conclusions_fingerprint() -%}
    {%- set conclusions = ['deployment', 'is_logger_id', 'is_sum', 'is_own_call'] -%}
    coalesce('/' || cast(sum(case
        when deployment is not null or is_logger_id is not null or is_sum or is_own_call
            then {{ llm_hash([llm_content_key('calls')] + conclusions) }} % 1099511627776
    end) as string), '')
{%- endmacro %}


{# The live rows on the days of the parts that are still sought, from files that are new or have changed. #}
{% macro llm_changed_rows(shape, parts) -%}
    {%- set time = llm_archived_shapes()[shape].time -%}
    select live.*, days.row_date
    from {{ ref('stg_llm__' ~ shape) }} as live
    inner join (
        select distinct row_date from {{ parts }} where shape = '{{ shape }}' and found_in is null
    ) as days on cast(live.{{ time }} as date) = days.row_date
    where live.problem is null
        and live.source_file not in (select found_in from {{ parts }} where is_same_file)
{%- endmacro %}


{# What tells whether an archived call and a live one are the same, and what a message says of each. #}
{% macro llm_call_likeness() -%}
    {%- set counts = [] -%}
    {%- for count in llm_usage_columns() %}{% do counts.append('coalesce(' ~ count ~ ', 0)') %}{% endfor -%}
    'calls' as shape,
    source_file,
    source_row,
    date_trunc('second', case
        when clock = 'local' then {{ llm_to_utc('logged_at', llm_zone('llm_log_timezone')) }} else logged_at
    end) as row_at,
    clock <> 'date' as is_timed,
    -- An earlier release archived a response's id as LiteLLM wraps it, which no row has today.
    case when request_id like 'resp_bGl0ZWxsbT%' and is_logger_id is null then null else {{ llm_request_id() }} end
        as request_id,
    is_logger_id is not null as is_id_judged,
    {{ llm_word('model') }} as subject,
    {{ llm_text('team') }} as team,
    {{ llm_message('{coalesce(input_tokens, 0)} tokens in and {coalesce(output_tokens, 0)} out') }} as amounts,
    {{ llm_hash(counts + ['coalesce(calls, 1)']) }} as amounts_key,
    {{ llm_content_key('calls') }} as content_key
{%- endmacro %}


{# The same for a cost. #}
{% macro llm_cost_likeness() -%}
    {%- set currency = 'upper(' ~ llm_text('currency') ~ ')' -%}
    'costs' as shape,
    source_file,
    source_row,
    cast(cost_date as timestamp) as row_at,
    false as is_timed,
    cast(null as string) as request_id,
    false as is_id_judged,
    {{ llm_text('feature') }} as subject,
    {{ llm_text('team') }} as team,
    {{ currency }} || ' ' || {{ llm_show('amount') }} as amounts,
    {{ llm_hash([llm_money('amount'), currency]) }} as amounts_key,
    {{ llm_content_key('costs') }} as content_key
{%- endmacro %}
