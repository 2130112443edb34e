{#
    The archive on Spark: tables named llm_closed_*, beside the marts. They are no dbt models, so no
    full refresh drops them. A close is one partition of each, and counts only once it is sealed.
#}

{% macro llm_spark_archive(name) %}
    {%- set journal = graph.nodes['model.llm_ledger.fct_llm__journal'] -%}
    {{ return(api.Relation.create(schema=journal.schema, identifier='llm_closed_' ~ name)) }}
{% endmacro %}


{% macro spark__llm_closed_relation(name) %}
    {%- if not execute or load_relation(llm_spark_archive('seals')) is none -%}
        {{ return(none) }}
    {%- endif -%}
    {#- Each close lists all the parts that are in force after it. -#}
    {{ return('(select * except (close_name) from ' ~ llm_spark_archive(name) ~ ' where close_name in (select '
        ~ ('max(close_name)' if name == 'parts' else 'close_name') ~ ' from ' ~ llm_spark_archive('seals') ~ '))') }}
{% endmacro %}


{% macro spark__llm_seals(close) %}
    {% set seals = {} %}
    {% set relation = llm_spark_archive('seals') %}
    {% for name, seal in (run_query('select close_name, sha2(header, 256) from ' ~ relation ~ ' order by 1')
        if load_relation(relation) else []) %}
        {% do seals.update({name: seal}) %}
    {% endfor %}
    {{ return(seals) }}
{% endmacro %}


{% macro spark__llm_write_close(close) %}
    {% do llm_check_spark_session() %}
    {% set counts = {} %}
    {% set last_calls = '(' ~ llm_last_calls(close) ~ ')' %}
    {% set parts = llm_spark_archive('parts') %}
    {% do counts.update(parts=llm_store(close, 'parts', llm_parts_to_keep(close, last_calls))) %}
    {% set new_parts = '(select * from ' ~ parts ~ " where close_name = '" ~ close.name ~ "')" %}
    {#- Above the keys of live rows, and apart from those of other closes. -#}
    {% set first_key = 2 ** 61 + ((close.start.year - 2000) * 12 + close.start.month) * 2 ** 50 %}
    {% for shape in llm_archived_shapes() %}
        {% do counts.update({shape: llm_store(close, shape, 'select *, ' ~ first_key ~ ' + ' ~ llm_row_id()
            ~ ' as row_key from (' ~ llm_rows_to_store(close, shape, last_calls, new_parts) ~ ')')}) %}
    {% endfor %}
    {% for name, query in llm_close_tables(close).items() %}
        {% do counts.update({name: llm_store(close, name, query)}) %}
    {% endfor %}
    {% set seeds %}
        {%- for name, seed in llm_seeds_in_force().items() %}
        {{ 'union all' if not loop.first }}
        select '{{ name }}' as seed, to_json(struct(*)) as seed_row from {{ seed.relation_name }}
        {%- endfor %}
    {% endset %}
    {% do counts.update(seeds=llm_store(close, 'seeds', seeds)) %}
    {% do llm_check_calls_tie(close) %}
    {% if llm_seals(close) != close.seals %}
        {% do llm_refuse(close, 'another close was made meanwhile. Build again.') %}
    {% endif %}

    {#- From the moment that this row is stored, the months are closed. -#}
    {% do llm_store(close, 'seals', 'select ' ~ llm_literal(tojson(llm_close_header(close))) ~ ' as header, from_json('
        ~ llm_literal(tojson(counts)) ~ ", 'map<string, bigint>') as row_counts") %}
    {% do close.update(kept_in='the tables ' ~ llm_spark_archive('*')) %}
{% endmacro %}


{# Replaces what a killed close of this month left in the table, and returns the number of rows. #}
{% macro llm_store(close, name, query) %}
    {% set table = llm_spark_archive(name) %}
    {#- Spark overwrites no table that the query reads, and a close carries archived rows forward. -#}
    {% set draft = table.incorporate(path={'identifier': 'llm_closing_draft'}) %}
    {% do run_query('drop table if exists ' ~ draft) %}
    {% do run_query('create table ' ~ draft ~ ' using parquet as select * from (\n' ~ query ~ '\n) as closing') %}
    {% set rows = 'select * from ' ~ draft %}
    {% do run_query('create table if not exists ' ~ table ~ ' using parquet partitioned by (close_name) as '
        ~ "select *, '' as close_name from (" ~ rows ~ ') as shaped limit 0') %}
    {#- An earlier release may have made the table, with fewer columns. -#}
    {% set stored = get_columns_in_query('select * from ' ~ table) %}
    {% for column in llm_columns('(' ~ rows ~ ')') if column.name not in stored %}
        {% do run_query('alter table ' ~ table ~ ' add columns (' ~ column.name ~ ' ' ~ column.type ~ ')') %}
    {% endfor %}
    {% do run_query('insert overwrite ' ~ table ~ " partition (close_name = '" ~ close.name ~ "') by name " ~ rows) %}
    {% do run_query('drop table ' ~ draft) %}
    {{ return(run_query('select count(*) from ' ~ table ~ " where close_name = '" ~ close.name ~ "'")[0][0] | int) }}
{% endmacro %}
