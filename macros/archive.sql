{# The archive of closed months: closed/ on DuckDB, and the tables llm_closed_* on a warehouse. #}

{# The columns that the models read, by type. One that is younger than a close is empty in it. #}
{% macro llm_archive_columns(name) %}
    {%- set amount = llm_ledger.llm_spell('decimal', 24, 12) -%}
    {%- set by_type = {
        'months': {
            'date': 'month_start start_date', 'timestamp': 'closed_at', 'text': 'reason mode closed_in currency timezone',
        },
        'journal': {
            'date': 'posting_month service_month', 'text': 'entry_kind team feature provider model allocation',
            llm_ledger.llm_spell('decimal', 34, 18): 'amount',
        },
        'parts': {
            'bigint': 'part_id row_count first_row last_row', 'date': 'row_date', 'timestamp': 'first_at',
            'text': 'stored_in shape source_file last_seen digest fingerprint',
        },
        'calls': {
            'bigint': 'part_id row_key source_row calls input_tokens cached_tokens cache_write_tokens
                cache_write_long_tokens input_audio_tokens cached_audio_tokens input_image_tokens cached_image_tokens
                output_tokens reasoning_tokens output_audio_tokens output_image_tokens web_searches',
            'text': 'source_file problem clock request_id provider model deployment service_tier region cache_mode
                thinking_mode team biz_line feature user_id session_id operation_id api_key status response_cache cache_owner',
            'timestamp': 'logged_at', 'boolean': 'is_logger_id is_sum is_own_call', amount: 'logged_cost charged_cost',
        },
        'costs': {
            'bigint': 'part_id row_key source_row', 'date': 'cost_date', amount: 'amount',
            'text': 'source_file problem currency feature team provider description',
        },
        'bills': {
            'bigint': 'part_id row_key source_row input_tokens output_tokens', 'date': 'period_start', amount: 'amount',
            'text': 'source_file problem provider model period timezone currency',
        },
        'seals': {'text': 'header', llm_ledger.llm_spell('counts'): 'row_counts'},
    }[name] -%}
    {%- set columns = {} -%}
    {%- for type, names in by_type.items() -%}
        {%- do columns.update(columns.fromkeys(names.split(), llm_ledger.llm_spell('string') if type == 'text' else type)) -%}
    {%- endfor -%}
    {{ return(columns) }}
{% endmacro %}


{# The columns of an input as it is read, as a list in SQL. #}
{% macro llm_logged_columns(shape) -%}
    {{ llm_ledger.llm_archive_columns(shape) | reject('in', ['part_id', 'row_key', 'is_own_call']) | join(', ') }}
{%- endmacro %}


{# A hash of all that a row says, wherever it stands. What a reader concludes from that is left out. #}
{% macro llm_content_key(shape) -%}
    {{ llm_hash(llm_archive_columns(shape) | sort | reject('in', [
        'part_id', 'row_key', 'source_file', 'source_row', 'deployment', 'is_logger_id', 'is_sum', 'is_own_call',
    ])) }}
{%- endmacro %}


{#
    The first release archived keys and prompts whole, on DuckDB and Spark. This is SQL that screens each
    tag as those rows are read. It is slow to plan, so DuckDB's views have it only once a month is closed.
#}
{% macro llm_screened_tags() %}
    {%- set screened = {'calls': {}, 'costs': {}} -%}
    {%- for shape, tags in screened.items() -%}
        {%- for tag in llm_tag_columns() if tag in llm_archive_columns(shape) -%}
            {%- do tags.update({tag: llm_screened(tag) ~ ' as ' ~ tag}) -%}
        {%- endfor -%}
    {%- endfor -%}
    {{ return(screened) }}
{% endmacro %}


{# The model that lists the closes. #}
{% macro llm_closes() %}{{ return(ref('raw_llm__closes' if target.type == 'duckdb' else 'raw_llm__closed_tables')) }}{% endmacro %}


{# The sealed rows of one of the archive's tables. #}
{% macro llm_archive(name) %}{{ adapter.dispatch('llm_archive', 'llm_ledger')(name) }}{% endmacro %}

{% macro default__llm_archive(name) -%}
    (
        select * from {{ llm_archive_table(name) }}
        {#- Each close lists all the parts that are in force after it. #}
        where close_name in (select {{ 'max(closed_in)' if name == 'parts' else 'closed_in' }} from {{ llm_closes() }})
    )
{%- endmacro %}


{# A warehouse's table. It is no dbt model, so no full refresh drops it. #}
{% macro llm_archive_table(name) %}
    {%- set journal = graph.nodes['model.llm_ledger.fct_llm__journal'] if execute else this -%}
    {{ return(api.Relation.create(journal.database, journal.schema, 'llm_closed_' ~ name)) }}
{% endmacro %}


{# Creates that table, or gives one from an earlier release the columns that it lacks. #}
{% macro llm_prepare_archive_table(name, columns) %}
    {%- set table, listed = llm_ledger.llm_archive_table(name), [] -%}
    {%- for column, type in columns.items() %}{% do listed.append(column ~ ' ' ~ type) %}{% endfor -%}
    {%- do run_query('create table if not exists ' ~ table ~ llm_ledger.llm_spell('by_close', listed | join(', '))) -%}
    {%- set present = get_columns_in_query('select * from ' ~ table) | map('lower') | list -%}
    {%- for column, type in columns.items() if column not in present -%}
        {%- do run_query('alter table ' ~ table ~ ' add column ' ~ column ~ ' ' ~ type) -%}
    {%- endfor -%}
{% endmacro %}


{% macro llm_prepare_archive() %}
    {%- for name in ['months', 'journal', 'parts', 'calls', 'costs', 'bills', 'seals'] if execute -%}
        {%- do llm_prepare_archive_table(name, llm_archive_columns(name)) -%}
    {%- endfor -%}
{% endmacro %}


{# The files that this build has read: source_file and digest. #}
{% macro llm_files_read() -%}
    {%- if llm_reads_files() -%}
        select distinct source_file, digest from {{ ref('raw_llm__files') }}
    {%- else -%}
        select '' as source_file, '' as digest from {{ llm_closes() }} where false
    {%- endif -%}
{%- endmacro %}


{#
    Equal for two parts with the same rows in any order. Another engine or release may hash
    differently, which costs a comparison row by row and changes no result.
#}
{% macro llm_part_fingerprint(shape) -%}
    {{ llm_string('count(*)') }} || ':' || {{ llm_string('sum(mod(' ~ llm_content_key(shape) ~ ', 1099511627776))') }}
{%- endmacro %}


{# Whether a posting month that is still open is only shown to the teams, or charged. #}
{% macro llm_chargeback_mode(month_start, chargeback_from) -%}
    case when {{ month_start }} >= {{ chargeback_from }} then 'chargeback' else 'showback' end
{%- endmacro %}
