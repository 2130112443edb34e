{#
    How a seed's file becomes its table. dbt's own loaders would store a whole key, and on DuckDB read
    the file from where the project was when dbt cached its parse.

    These macros run for a host's seeds too, where the ledger's others go only by their full names.
#}

{#
    dbt looks for a loader in the host and then in itself. This puts the ledger between the two, as a
    `dispatch` entry in the host's dbt_project.yml would, so that a host that has none leaks no key.
#}
{% macro llm_join_seed_loading() %}
    {% if execute and project_name != 'llm_ledger' %}
        {% set order = adapter.config.get_macro_search_order('dbt') %}
        {% if not order %}
            {% do adapter.config.dispatch.append(
                {'macro_namespace': 'dbt', 'search_order': [project_name, 'llm_ledger', 'dbt']}
            ) %}
        {% elif 'llm_ledger' not in order %}
            {% do order.insert(-1, 'llm_ledger') %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro duckdb__create_csv_table(model, agate_table) %}
    {% do llm_ledger.llm_match_on_column(model.name, agate_table.column_names) if model.name in llm_ledger.llm_key_seeds() %}
    {{ return(dbt.duckdb__create_csv_table(model, agate_table)) }}
{% endmacro %}


{% macro duckdb__load_csv_rows(model, agate_table) %}
    {% if model.name not in llm_ledger.llm_key_seeds() %}
        {% set root = llm_ledger.llm_no_pattern(llm_ledger.llm_project_root(model.package_name)) %}
        {{ return(dbt.duckdb__load_csv_rows(dict(model, root_path=root), agate_table)) }}
    {% endif %}
    {% set sql = 'insert into ' ~ this.render() ~ ' ' ~ llm_ledger.llm_safe_seed_file(model) %}
    {% do adapter.add_query(sql) %}
    {{ return(sql) }}
{% endmacro %}


{% macro spark__load_csv_rows(model, agate_table) %}
    {% set is_ours = model.package_name == 'llm_ledger' or model.name in llm_ledger.llm_key_seeds() %}
    {{ return((llm_ledger.llm_load_seed if is_ours else dbt.spark__load_csv_rows)(model, agate_table)) }}
{% endmacro %}


{# In session mode, dbt-spark loads a blank as the text None, and fails on an apostrophe. #}
{% macro llm_load_seed(model, agate_table) %}
    {%- set rows, cells = [], {} -%}
    {%- for row in agate_table.rows -%}
        {%- set texts = [] -%}
        {%- for cell in row %}{% do texts.append(cell if cell is none or cell is string else cell | string) %}{% endfor -%}
        {%- do rows.append(texts) -%}
    {%- endfor -%}
    {%- for name in agate_table.column_names %}{% do cells.update({name: 'cells[' ~ loop.index0 ~ ']'}) %}{% endfor -%}
    {%- set sql -%}
        insert into {{ this.render() }}
        select
            {%- for name, cell in llm_ledger.llm_safe_cells(model.name, cells).items() %}
            cast({{ cell }} as {{
                model.config.column_types.get(name) or adapter.convert_type(agate_table, loop.index0)
            }}){{ ',' if not loop.last }}
            {%- endfor %}
        from explode(from_json(decode(unhex({{ get_binding_char() }}), 'UTF-8'), 'array<array<string>>')) as seed (cells)
    {%- endset -%}
    {#- dbt neither logs a bound value nor writes it to target/. In hex, it needs no escaping. -#}
    {%- do adapter.add_query(sql, bindings=[tojson(rows).encode().hex()], abridge_sql_log=true) -%}
    {{ return(sql) }}
{% endmacro %}


{# Where a project is now. A seed's root_path is where it was at the last full parse. #}
{% macro llm_project_root(name) %}
    {{ return(adapter.config.load_dependencies()[name].project_root | string) }}
{% endmacro %}


{% macro llm_seed_path(seed) %}
    {{ return(llm_ledger.llm_project_root(seed.package_name) ~ '/' ~ seed.original_file_path) }}
{% endmacro %}


{# A seed's file as DuckDB reads it, all text. With every row in its sample, no error quotes one. #}
{% macro llm_seed_file(seed) %}
    {{ return('read_csv(' ~ llm_ledger.llm_glob(llm_ledger.llm_seed_path(seed))
        ~ ', delim = ' ~ llm_ledger.llm_literal(seed.config.delimiter)
        ~ ", header = true, skip = 0, quote = '\"', escape = '\"', comment = '', all_varchar = true,"
        ~ " sample_size = -1, hive_partitioning = false, nullstr = ['', 'null', 'NULL', 'Null'])") }}
{% endmacro %}


{# A query for the rows of a seed's file, with its keys cut short. #}
{% macro llm_safe_seed_file(seed) -%}
    {%- set file, cells = llm_ledger.llm_seed_file(seed), {} -%}
    {%- for column in llm_ledger.llm_columns(file) -%}
        {%- do cells.update({column.name: adapter.quote(column.name)}) -%}
    {%- endfor -%}
    select
        {%- for name, cell in llm_ledger.llm_safe_cells(seed.name, cells).items() %}
        {{ cell }} as {{ cells[name] }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ file }}
{%- endmacro %}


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
            {% set kind = 'case when lower(' ~ llm_ledger.llm_trim(match_on)
                ~ ") in ('user_id', 'feature', 'model', 'request_id', 'source_file') then '' else 'api_key' end" %}
            {% do safe.update({column: llm_ledger.llm_safe_value(kind, cell)}) %}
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
