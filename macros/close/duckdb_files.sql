{# What close_month looks at on disk, through DuckDB. #}

{# The months' pages, workbooks, journals and statements, by their names in the close. #}
{% macro llm_files_to_copy(close) %}
    {% set copies = {} %}
    {% if 'model.llm_ledger.out_llm__reports' not in graph.nodes %}
        {{ return(copies) }}
    {% endif %}

    {% set output = (var('llm_output_dir', none) or 'output') ~ '/' %}
    {% set is_current = run_query("select regexp_matches(content, '<!--notice-->\\s*<!--/notice-->') from read_text("
        ~ llm_glob(output ~ 'reports/index.html') ~ ')') %}
    {% if not is_current or not is_current[0][0] %}
        {% do llm_refuse(close, 'the pages in ' ~ output ~ 'reports are missing or old. Build again.') %}
    {% endif %}
    {% set months = [] %}
    {% for month in close.months %}{% do months.append(month.strftime('%Y-%m')) %}{% endfor %}
    {% for name in llm_built_values(ref('out_llm__reports'), 'path',
        "regexp_matches(path, '^reports/(monthly-|chargeback-|journal-|statements/)(" ~ months | join('|') ~ ")')") %}
        {% if not run_query('select 1 from glob(' ~ llm_glob(output ~ name) ~ ')') %}
            {% do llm_refuse(close, output ~ name ~ ' is missing. Build again.') %}
        {% endif %}
        {% do copies.update({name: output ~ name}) %}
    {% endfor %}
    {{ return(copies) }}
{% endmacro %}


{% macro duckdb__llm_seals(close) %}
    {% set seals = {} %}
    {% for name, seal in run_query('select parse_path(filename)[-2], sha256(content) from read_blob('
        ~ llm_glob(close.closed_dir, '/[0-9][0-9][0-9][0-9]-[0-9][0-9]/SHA256SUMS') ~ ') order by 1') %}
        {% do seals.update({name: seal}) %}
    {% endfor %}
    {{ return(seals) }}
{% endmacro %}


{# The closes that the last build checked, and those that have been made from it. #}
{% macro llm_seals_seen() %}
    {{ return(ref('raw_llm__closes').incorporate(path={'identifier': 'raw_llm__closed_seals'})) }}
{% endmacro %}


{% macro duckdb__llm_check_files(close, build, again) %}
    {% if not adapter.get_columns_in_relation(llm_seals_seen()) %}
        {% do llm_refuse(close, 'the Python package llm-ledger was not installed for the last build.' ~ again) %}
    {% endif %}
    {% set seen = run_query('select seal from ' ~ llm_seals_seen() ~ ' where is_sample = ' ~ llm_uses_sample()) %}
    {% if seen.columns[0].values() | sort != close.seals.values() | sort %}
        {% do llm_refuse(close, close.closed_dir ~ ' has changed since the last build.' ~ again) %}
    {% endif %}
    {% for data_dir in (llm_built_values(ref('raw_llm__files'), 'data_dir') if llm_reads_files() else []) %}
        {% do run_query("set variable llm_paths = (select coalesce(list(distinct regexp_replace(
            data_dir || '/' || source_file, '[*?[]', '[\\0]', 'g'
        )), []) from " ~ ref('raw_llm__files') ~ ' where passed_over is null)') %}
        {% do llm_refuse_if_any(close, 'these files have changed since the last build.' ~ again,
            llm_changed_files(data_dir)) %}
    {% endfor %}
{% endmacro %}


{# The inputs that have come, gone or been written to since the last build began. #}
{% macro llm_changed_files(data_dir) -%}
    {%- set name = "replace(substr(%s, " ~ (data_dir | length + 2) ~ "), '\\', '/')" -%}
    with built as (
        select source_file, size_bytes from {{ ref('raw_llm__files') }} where size_bytes is not null
    ),

    untouched as (
        select {{ name % 'filename' }} as source_file, size as size_bytes
        from read_blob(getvariable('llm_paths'))
        -- A time ahead of the clock says nothing, and no build would ever catch up with it.
        where timezone('UTC', last_modified) not between (select started_at from {{ ref('raw_llm__build') }})
            and timezone('UTC', now())
    )

    select source_file from (select * from built except select * from untouched)
    union
    select source_file
    from (select {{ name % 'file' }} as source_file from glob({{ llm_glob(data_dir, '/**') }}))
    anti join {{ ref('raw_llm__files') }} using (source_file)
    {%- set no_input = ref('raw_llm__files').incorporate(path={'identifier': 'raw_llm__no_input'}) %}
    where not regexp_matches(source_file, {{ llm_literal(run_query('from ' ~ no_input)[0][0]) }})
{%- endmacro %}
