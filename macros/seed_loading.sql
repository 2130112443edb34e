{#
    How a seed's file becomes its table. dbt's own loaders would store a whole key, are slow on Postgres,
    load a blank as the text None on Spark, and on DuckDB read the file from where the project last was.

    dbt calls the first two macros for the ledger's own seeds, and for a host's only through a macro of the
    host. There the ledger's other macros go only by their full names.
#}
{% macro load_csv_rows(model, agate_table) %}
    {%- set is_ours = 'seed.llm_ledger.' ~ model.name in graph.nodes -%}
    {{ return((llm_ledger.llm_load_seed if is_ours else llm_ledger.llm_loader_of_dbt())(model, agate_table)) }}
{% endmacro %}


{% macro create_csv_table(model, agate_table) %}
    {%- do llm_ledger.llm_match_on_column(model.name, agate_table.column_names) if model.name in llm_ledger.llm_key_seeds() -%}
    {{ return(dbt.create_csv_table(model, agate_table)) }}
{% endmacro %}


{% macro llm_loader_of_dbt() %}{{ return(dbt.get(target.type ~ '__load_csv_rows', dbt.default__load_csv_rows)) }}{% endmacro %}


{# Whether the host has no macro that loads its seeds. #}
{% macro llm_dbt_loads_seeds() %}{{ return(adapter.dispatch('load_csv_rows', 'dbt') is sameas llm_ledger.llm_loader_of_dbt()) }}{% endmacro %}


{% macro llm_load_seed(model, agate_table) %}
    {%- set columns, cells, cell = [], {}, llm_ledger.llm_spell('json_cell', '{0}') -%}
    {%- for column in agate_table.columns -%}
        {%- set is_text = column.name in model.config.column_types -%}
        {%- do columns.append(column.values() if is_text else []) -%}
        {%- for value in ([] if is_text else column.values()) %}{% do columns[-1].append(none if value is none else value | string) %}{% endfor -%}
        {%- do cells.update({column.name: cell.format(loop.index0)}) -%}
    {%- endfor -%}
    {%- set values = [] -%}
    {%- for name, cell in llm_ledger.llm_safe_cells(model.name, cells).items() -%}
        {%- set type = model.config.column_types.get(name) or adapter.convert_type(agate_table, loop.index0) -%}
        {%- do values.append('cast(' ~ cell ~ ' as ' ~ type ~ ')') -%}
    {%- endfor -%}
    {%- set names = '' if target.type == 'spark' else ' (' ~ get_seed_column_quoted_csv(model, cells) ~ ')' -%}
    {%- set sql = 'insert into ' ~ this.render() ~ names ~ ' select ' ~ values | join(',\n')
        ~ ' from ' ~ llm_ledger.llm_spell('json_rows', get_binding_char()) -%}
    {#- dbt neither logs a bound value nor writes it to target/. In hex, it needs no escaping. -#}
    {%- do adapter.add_query(sql, bindings=[tojson(zip(*columns) | list).encode().hex()], abridge_sql_log=true) -%}
    {{ return(sql) }}
{% endmacro %}


{# The seeds whose `value` may be a whole API key. #}
{% macro llm_key_seeds() %}
    {{ return(['llm_owners', 'llm_exclusions']) }}
{% endmacro %}


{# Each of a seed's `cells`, which are SQL by column name, with any secret in it cut short. #}
{% macro llm_safe_cells(name, cells) %}
    {% if name not in llm_ledger.llm_key_seeds() %}
        {{ return(cells) }}
    {% endif %}
    {% set match_on = cells[llm_ledger.llm_match_on_column(name, cells)] %}
    {% set safe = {} %}
    {% for column, cell in cells.items() %}
        {% set field = column | trim | lower %}
        {% if field == 'value' %}
            {#- Beside a misspelt match_on it may be a key too, and the finding quotes the row. -#}
            {% do safe.update({column: 'case when lower(' ~ llm_ledger.llm_trim(match_on)
                ~ ") in ('user_id', 'feature', 'model', 'request_id', 'source_file') then " ~ llm_ledger.llm_safe_text(cell)
                ~ ' else ' ~ llm_ledger.llm_safe_key(cell) ~ ' end'}) %}
        {% elif field in ('match_on', 'valid_from', 'valid_to') %}
            {% do safe.update({column: llm_ledger.llm_safe_key(cell)}) %}
        {% else %}
            {% do safe.update({column: llm_ledger.llm_safe_text(cell)}) %}
        {% endif %}
    {% endfor %}
    {{ return(safe) }}
{% endmacro %}


{# Without its header, a seed's keys cannot be found, and its first row would be stored as column names. #}
{% macro llm_match_on_column(name, columns) %}
    {% set spellings = dict(zip(columns | map('trim') | map('lower'), columns)) %}
    {% if 'match_on' not in spellings or 'value' not in spellings %}
        {% do exceptions.raise_compiler_error(
            name ~ '.csv must start with a header that names match_on and value, with commas between its columns.'
        ) %}
    {% endif %}
    {{ return(spellings.match_on) }}
{% endmacro %}
