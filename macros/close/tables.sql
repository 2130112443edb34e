{#
    A close on a warehouse: rows with its close_name in each table llm_closed_*. They count only while
    llm_closed_seals has its row, so that row is written last and removed first.
#}

{# The header and the seal of the last close, or none. #}
{% macro default__llm_last_close(action) %}
    {% set seals = llm_ledger.llm_archive_table('seals') %}
    {% for header, seal in (run_query('select header, ' ~ llm_ledger.llm_spell('sha256', 'header') ~ ' from ' ~ seals
        ~ ' order by close_name desc limit 1') if load_relation(seals) else []) %}
        {{ return(dict(fromjson(header), seal=seal)) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{% macro default__llm_write_close(action, header, contents) %}
    {% do llm_ledger.llm_check_spark_session() if target.type == 'spark' %}
    {% set name, queries, seeds, counts = header.last_month, dict(contents.tables), [], {} %}
    {% set check = 'select build_id from ' ~ ref('raw_llm__build') ~ ' union distinct select build_id from ' ~ ref('out_llm__build') %}
    {#- Row keys are above those of live rows, and apart for each close and each of its parts. #}
    {% set first_key = 2 ** 61 + ((name[:4] | int - 2000) * 12 + name[5:] | int) * 2 ** 50 %}
    {% for shape, query in contents.rows.items() %}
        {% do queries.update({shape: 'select *, ' ~ first_key ~ ' + mod(part_id, 1000000000) * 4294967296'
            ~ ' + row_number() over (partition by part_id order by source_row) as row_key from (' ~ query ~ ') as kept'}) %}
    {% endfor %}
    {% for seed, query in contents.seeds.items() %}
        {% do seeds.append("select '" ~ seed ~ "' as seed, " ~ llm_ledger.llm_spell('row_json', 'written')
            ~ ' as seed_row from (' ~ query ~ ') as written') %}
    {% endfor %}
    {% do queries.update(seeds=seeds | join(' union all ')) %}

    {% set build_ids = run_query(check).columns[0].values() %}
    {% do llm_ledger.llm_check_last_close(action, header.previous_seal) %}
    {% for table, query in queries.items() %}
        {% do counts.update({table: llm_ledger.llm_store(table, name, query)}) %}
    {% endfor %}
    {% do run_query('drop table ' ~ llm_ledger.llm_archive_table('parts_draft')) %}
    {% do llm_ledger.llm_check_last_close(action, header.previous_seal) %}
    {% if run_query(check).columns[0].values() != build_ids[:1] %}
        {% do llm_ledger.llm_refuse(action, 'a build was started meanwhile. Close when it has finished.') %}
    {% endif %}
    {% do llm_ledger.llm_store('seals', name, 'select ' ~ llm_ledger.llm_literal(tojson(header)) ~ ' as header, '
        ~ llm_ledger.llm_spell('to_counts', llm_ledger.llm_literal(tojson(counts))) ~ ' as row_counts') %}
    {% do adapter.commit() %}
    {{ return('the tables ' ~ llm_ledger.llm_archive_table('seals').schema ~ '.llm_closed_*') }}
{% endmacro %}


{% macro llm_check_last_close(action, seal) %}
    {% if (llm_ledger.default__llm_last_close(action) or {}).get('seal') != seal %}
        {% do llm_ledger.llm_refuse(action, 'another close was made meanwhile. Build again.') %}
    {% endif %}
{% endmacro %}


{# Replaces what a killed close of this name left in the table, and returns the number of rows. #}
{% macro llm_store(name, close_name, query) %}
    {% set table, rows, columns = llm_ledger.llm_archive_table(name), '(' ~ query ~ '\n) as closing', {} %}
    {% for column in llm_ledger.llm_columns(rows) %}{% do columns.update({column.name: column.type}) %}{% endfor %}
    {% do llm_ledger.llm_prepare_archive_table(name, columns) %}
    {% do llm_ledger.llm_remove_close(table, close_name) %}
    {% do run_query('insert into ' ~ table ~ ' (' ~ columns | join(', ') ~ ", close_name) select *, '" ~ close_name ~ "' from " ~ rows) %}
    {{ return(run_query('select count(*) from ' ~ table ~ " where close_name = '" ~ close_name ~ "'")[0][0] | int) }}
{% endmacro %}


{% macro llm_remove_close(table, close_name) %}
    {% for sql in llm_ledger.llm_spell('remove_close', '{0}', close_name).split(';') %}
        {% call statement() %}{{ sql.format(table) }}{% endcall %}
    {% endfor %}
{% endmacro %}


{% macro default__llm_set_close_aside(action, close_name, note, is_forced) %}
    {% set prefix = 'llm_reopened_' ~ modules.re.sub('[^0-9_]', '', close_name ~ '_' ~ note.reopened_at) ~ '_' %}
    {% set names = 'seals months journal chargeback allocations reconciliation parts calls costs bills seeds'.split() %}
    {% for name in names %}
        {% set table = llm_ledger.llm_archive_table(name) %}
        {% do run_query('create table ' ~ table.incorporate(path={'identifier': prefix ~ name}) ~ ' as select *'
            ~ (', ' ~ llm_ledger.llm_literal(tojson(note)) ~ ' as reopening' if name == 'seals' else '')
            ~ ' from ' ~ table ~ " where close_name = '" ~ close_name ~ "'") %}
    {% endfor %}
    {% do run_query('drop table if exists ' ~ ref('out_llm__build')) %}
    {% for name in names %}{% do llm_ledger.llm_remove_close(llm_ledger.llm_archive_table(name), close_name) %}{% endfor %}
    {% do adapter.commit() %}
    {{ return('the tables ' ~ llm_ledger.llm_archive_table('seals').schema ~ '.' ~ prefix ~ '*') }}
{% endmacro %}
