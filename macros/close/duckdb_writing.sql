{# closed/ as DuckDB writes it. Every file but the seal may be left half written, and is then ignored. #}

{% macro duckdb__llm_write_close(close) %}
    {% set folder = close.closed_dir ~ '/' ~ close.name %}
    {% set copies = llm_files_to_copy(close) %}
    {% do llm_make_folders([close.closed_dir.rpartition('/')[0], close.closed_dir]) %}
    {#- With the index there from the start, a folder that lacks it is known to be damaged. -#}
    {% do llm_write_index(close, close.seals) %}
    {% do llm_make_folders([folder, folder ~ '/seeds', folder ~ '/reports', folder ~ '/reports/statements']) %}

    {% set written = llm_write_rows(close, folder) + llm_write_seeds(folder) %}
    {% for name, query in llm_close_tables(close).items() %}
        {% do llm_copy('from (' ~ query ~ ') order by all', folder ~ '/' ~ name ~ '.parquet', 'format parquet') %}
        {% do written.append(name ~ '.parquet') %}
    {% endfor %}
    {% for name, path in copies.items() %}
        {% do llm_copy_file(path, folder ~ '/' ~ name) %}
    {% endfor %}
    {% do llm_write_text(folder ~ '/close.json', llm_close_header(close) | tojson(indent=2) ~ '\n') %}

    {% set sums = [] %}
    {% for name in (written + copies | list + ['close.json']) | sort %}
        {% set sum = run_query('select sha256(content) from read_blob(' ~ llm_glob(folder ~ '/' ~ name) ~ ')')[0][0] %}
        {% do sums.append(sum ~ '  ' ~ name ~ '\n') %}
    {% endfor %}
    {% do llm_check_calls_tie(close) %}
    {% if llm_seals(close) != close.seals %}
        {% do llm_refuse(close, 'another close was made meanwhile. Build again.') %}
    {% endif %}

    {#- From the moment that this file has its name, the months are closed. -#}
    {% do llm_write_text(folder ~ '/SHA256SUMS', sums | join) %}
    {% set seals = llm_seals(close) %}
    {% do llm_write_index(close, seals) %}
    {% do run_query('insert into ' ~ llm_seals_seen() ~ " values ('" ~ close.name ~ "', '" ~ seals[close.name] ~ "', "
        ~ llm_literal(close.closed_dir) ~ ', ' ~ llm_uses_sample() ~ ')') %}
{% endmacro %}


{# Writes parts.parquet and the new parts' rows, and returns the files' names. #}
{% macro llm_write_rows(close, folder) %}
    {% do run_query('create or replace temp table llm_last_calls as ' ~ llm_last_calls(close)) %}
    {% do run_query('create or replace temp table llm_parts as ' ~ llm_parts_to_keep(close, 'llm_last_calls')) %}
    {% do llm_copy('select * from llm_parts order by part_id', folder ~ '/parts.parquet', 'format parquet') %}
    {% set written = ['parts.parquet'] %}
    {% for shape in llm_archived_shapes() %}
        {#- A checksum reads a whole file into memory. `overwrite` clears what a killed close left. -#}
        {% set row_count, paths = llm_copy(
            llm_rows_to_store(close, shape, 'llm_last_calls', 'llm_parts'),
            folder ~ '/' ~ shape,
            "format parquet, compression zstd, file_size_bytes '64MB', overwrite, return_files",
        )[0] %}
        {% for path in fromjson(paths) %}
            {% do written.append(shape ~ '/' ~ modules.re.split('[/\\\\]', path)[-1]) %}
        {% endfor %}
        {% if row_count != run_query('select ' ~ llm_count('row_count') ~ " from llm_parts where shape = '" ~ shape
            ~ "' and stored_in = '" ~ close.name ~ "'")[0][0] %}
            {% do llm_refuse(close, 'the ' ~ shape ~ ' changed while they were being archived. Build again.') %}
        {% endif %}
    {% endfor %}
    {{ return(written) }}
{% endmacro %}


{# Copies the seeds in force, with no whole key in them, and returns the files' names. #}
{% macro llm_write_seeds(folder) %}
    {% set written = [] %}
    {% for name, seed in llm_seeds_in_force().items() %}
        {% do written.append('seeds/' ~ name ~ '.csv') %}
        {% do llm_copy(llm_seed_rows(name), folder ~ '/' ~ written[-1], 'format csv, header') %}
    {% endfor %}
    {{ return(written) }}
{% endmacro %}


{% macro llm_write_index(close, seals) %}
    {% set lines = ['close,seal\n'] %}
    {% for name, seal in seals.items() %}{% do lines.append(name ~ ',' ~ seal ~ '\n') %}{% endfor %}
    {% do llm_write_text(close.closed_dir ~ '/index.csv', lines | join) %}
{% endmacro %}


{# The file appears whole or not at all. #}
{% macro llm_write_text(path, text) %}
    {% do llm_copy('select encode(' ~ llm_literal(text) ~ ')', path, 'format blob, use_tmp_file true') %}
{% endmacro %}


{# `copy` makes a folder only for partitions, and only one level of it. #}
{% macro llm_make_folders(paths) %}
    {% for path in paths %}
        {% do llm_copy('select 1 as a, 1 as b where false', path, 'format csv, partition_by (a), append') %}
    {% endfor %}
{% endmacro %}


{% macro llm_copy_file(path, to) %}
    {% do llm_copy('select content from read_blob(' ~ llm_glob(path) ~ ')', to, 'format blob') %}
{% endmacro %}


{% macro llm_copy(query, path, options) %}
    {{ return(run_query('copy (\n' ~ query ~ '\n) to ' ~ llm_literal(path) ~ ' (' ~ options ~ ')')) }}
{% endmacro %}


{# A path, escaped so that only `pattern` after it is taken as a pattern. #}
{% macro llm_glob(path, pattern='') %}
    {{ return(llm_ledger.llm_literal(llm_ledger.llm_no_pattern(path) ~ pattern)) }}
{% endmacro %}


{% macro llm_no_pattern(path) %}
    {{ return(modules.re.sub('[*?[]', '[\\g<0>]', path)) }}
{% endmacro %}
