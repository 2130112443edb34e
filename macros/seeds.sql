{#
    The rows of one or more seeds as trimmed text, each of `columns` as <column>_text, with keys cut
    short. Columns go by name, so a host's own copy may order them as it likes, or omit some.
#}
{% macro llm_seed_texts(names, columns) %}
    {%- set columns = modules.re.findall('\\w+', columns) -%}
    {%- set sources = [] -%}
    {%- for name in ([names] if names is string else names) -%}
        {%- do sources.append((name, llm_seed_in_force(name, columns))) -%}
        {%- if name in llm_sample_seeds() and llm_uses_sample() and target.type == 'duckdb' -%}
            {%- do sources.append((name, llm_seed_file('sample/rules/sample_' ~ name ~ '.csv'))) -%}
        {%- endif -%}
    {%- endfor -%}
    select *, {{ llm_join(', ', columns | join('_text, ') ~ '_text') }} as row_text
    from (
        select
            {%- set trimmed = llm_text('{0}') %}
            {%- for column in columns %}
            {{ trimmed | replace('{0}', column ~ '_cell') }} as {{ column }}_text,
            {%- endfor %}
            source_file
        from (
            {%- for name, rows in sources %}
            {{ 'union all' if not loop.first }}
            select
                {{- ' -- These patterns cut API keys short. Other values pass unchanged.' if name in llm_key_seeds() }}
                {%- for column, cell in llm_safe_cells(name, llm_seed_cells(name, rows, columns)).items() %}
                {{ cell }} as {{ column }}_cell,
                {%- endfor %}
                '{{ name }}.csv' as source_file
            from {{ rows }}
            {%- endfor %}
        ) as cells
        {{ llm_spell('once') }}
    ) as texts
    where coalesce({{ columns | join('_text, ') }}_text) is not null
{% endmacro %}


{# A query for a seed's rows as they were written, all text, with keys cut short. A close keeps them. #}
{% macro llm_seed_rows(name) %}
    {%- set rows, cells = llm_ledger.llm_seed_in_force(name, []), {} -%}
    {%- for column in llm_ledger.llm_columns(rows) %}{% do cells.update({column.name: column.sql}) %}{% endfor -%}
    select
        {%- for column, cell in llm_ledger.llm_safe_cells(name, cells).items() %}
        {{ cell }} as {{ adapter.quote(column) }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ rows }}
{% endmacro %}


{# The made-up company has rows for these. They are read only while the sample is built. #}
{% macro llm_sample_seeds() %}
    {{ return(['llm_provider_terms', 'llm_owners', 'llm_shared_cost_rules', 'llm_budgets', 'llm_cache_investments']) }}
{% endmacro %}


{# SQL for each of `columns` in a seed's rows. A misspelt column must not pass as blank. #}
{% macro llm_seed_cells(name, rows, columns) %}
    {%- set cells, unknown, missing = dict(zip(columns, columns)), [], columns | list -%}
    {%- if llm_is_loaded(rows) -%}
        {%- do cells.update(cells.fromkeys(columns, llm_string('null'))) -%}
        {%- for column in llm_columns(rows) -%}
            {%- set field = column.name | trim | lower -%}
            {%- do (missing.remove if field in missing else unknown.append)(field) -%}
            {%- do cells.update({field: column.sql}) if field in columns -%}
        {%- endfor -%}
    {%- endif -%}
    {%- if unknown and missing -%}
        {{ exceptions.raise_compiler_error(
            name ~ '.csv has the unknown columns ' ~ unknown | join(', ') ~ ' and lacks '
            ~ missing | join(', ') ~ '. Correct the header, or add the missing columns.'
        ) }}
    {%- endif -%}
    {{ return(cells) }}
{% endmacro %}


{# `dbt compile` may come before any seed is loaded. #}
{% macro llm_is_loaded(rows) %}
    {{ return(llm_ledger.llm_is_connected() and (flags.WHICH in ('build', 'run') or rows is string or load_relation(rows) is not none)) }}
{% endmacro %}


{#
    What follows `from` for a seed: the host's of that name if it has one, and otherwise ours. A seed
    that is loaded with guessed types has 7 for 007, and times without their offset. So DuckDB reads
    the file of such a seed, and of any host's. Other engines cannot, and refuse guessed types in `columns`.
#}
{% macro llm_seed_in_force(name, columns) %}
    {%- set seed = execute and graph.nodes.get('seed.' ~ project_name ~ '.' ~ name) -%}
    {%- set is_hosts = seed and project_name != 'llm_ledger' -%}
    {%- if is_hosts and target.type == 'duckdb' -%}
        {{ return(llm_ledger.llm_seed_file(seed.original_file_path, seed.config.delimiter)) }}
    {%- elif is_hosts -%}
        {%- do llm_ledger.llm_check_built_first(seed, 'Run once with --no-partial-parse, and leave require_ref_searches_node_package_before_root unset.') -%}
        {%- do llm_ledger.llm_check_spark_loader(seed) if target.type == 'spark' -%}
    {%- endif -%}
    {%- set table, guessed = ref(name), [] -%}
    {%- for column in (llm_ledger.llm_columns(table) if seed and llm_ledger.llm_is_loaded(table) else [])
        if column.family != 'text' and column.name | trim | lower in columns -%}
        {%- do guessed.append(column.name) -%}
    {%- endfor -%}
    {%- if guessed and target.type != 'duckdb' -%}
        {{ exceptions.raise_compiler_error(
            seed.original_file_path ~ ' was loaded with guessed types, which turn 007 into 7. In its column_types, set these to '
            ~ llm_ledger.llm_spell('string') ~ ': ' ~ guessed | join(', ') ~ '. Then run once with --full-refresh.'
        ) }}
    {%- endif -%}
    {{ return(llm_ledger.llm_seed_file(seed.original_file_path, seed.config.delimiter) if guessed else table) }}
{% endmacro %}


{# A CSV file of the project as DuckDB reads it, all text. With every row in its sample, no error quotes one. #}
{% macro llm_seed_file(path, delimiter=',') %}
    {{ return('read_csv(' ~ llm_ledger.llm_no_glob(invocation_args_dict.project_dir ~ '/' ~ path) ~ ', delim = ' ~ llm_ledger.llm_literal(delimiter)
        ~ ", header = true, skip = 0, quote = '\"', escape = '\"', comment = '', all_varchar = true,"
        ~ " sample_size = -1, hive_partitioning = false, nullstr = ['', 'null', 'NULL', 'Null'])") }}
{% endmacro %}


{# A path as a SQL string in which DuckDB finds no pattern. #}
{% macro llm_no_glob(path) %}{{ return(llm_ledger.llm_literal(modules.re.sub('[*?[]', '[\\g<0>]', path))) }}{% endmacro %}


{# A model that reads a node of the host must wait for it. dbt's cached parse does not notice a new one. #}
{% macro llm_check_built_first(node, way_out) %}
    {%- if model.resource_type == 'model' and node.unique_id not in model.depends_on.nodes -%}
        {{ exceptions.raise_compiler_error('dbt does not know that ' ~ node.name ~ ' must be built before the ledger. ' ~ way_out) }}
    {%- endif -%}
{% endmacro %}
