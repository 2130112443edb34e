{# The inputs as they are today: files in the data folder, warehouse tables, or both. #}

{# A warehouse reads no folder, and a project whose inputs are tables needs none. #}
{% macro llm_reads_files() %}
    {{ return(target.type == 'duckdb' and (true if var('llm_data_dir', none) else not llm_ledger.llm_table_shapes())) }}
{% endmacro %}


{# The inputs for which a var names a table. #}
{% macro llm_table_shapes() %}
    {%- set shapes = [] -%}
    {%- for shape in ['calls', 'bills', 'costs', 'outcomes'] if var('llm_' ~ shape ~ '_relation', none) -%}
        {%- do shapes.append(shape) -%}
    {%- endfor -%}
    {{ return(shapes) }}
{% endmacro %}


{# With no folder, an input that has no table comes from its table's model too, and is empty. #}
{% macro llm_reads_table(shape) %}
    {{ return(shape in llm_table_shapes() or not llm_reads_files()) }}
{% endmacro %}


{% macro llm_check_warehouse() %}
    {%- if llm_is_connected() and target.type != 'duckdb' and (var('llm_data_dir', none) or not var('llm_calls_relation', none)) -%}
        {{ exceptions.raise_compiler_error(
            target.type | capitalize ~ ' reads no data folder. Leave llm_data_dir unset, and set llm_calls_relation to a table'
            ~ (', or to files as parquet.`/path/to/calls`.' if target.type == 'spark' else '.')
        ) }}
    {%- endif -%}
    {%- do llm_check_spark_session() if llm_is_connected() and target.type == 'spark' -%}
{% endmacro %}


{# Where an input's rows are, each in the columns of llm_ledger.schema: the files' view, the table's copy, or both. #}
{% macro llm_live_inputs(shape) %}
    {%- set files = [ref('raw_llm__files').incorporate(path={'identifier': 'raw_llm__' ~ shape})] if llm_reads_files() else [] -%}
    {{ return(files + ([ref('raw_llm__table_' ~ shape)] if llm_reads_table(shape) else [])) }}
{% endmacro %}


{# The table that an input's var names. One that the host builds is built first: see models/raw/named/. #}
{% macro llm_named_table(shape) %}
    {%- set written = var('llm_' ~ shape ~ '_relation') | string | trim -%}
    {%- set parts = modules.re.sub('["`]', '', written).split('.') -%}
    {%- set table = {'sql': written, 'name': parts[-2:] | join('.')} -%}
    {%- if modules.re.search('[/(]', written) -%}
        {#- Files go by their path, and a query by the var. -#}
        {%- set path = modules.re.fullmatch("\\w+[.(]['`]([^'`]+)['`][)]?", written) -%}
        {%- do table.update(name=path.group(1) if path else 'llm_' ~ shape ~ '_relation') -%}
    {%- elif not execute and parts[-1] != this.identifier -%}
        {#- While dbt parses, a ref() or a source() in the var gives `this`. A model of that name in another
            schema is another table, and may well read the marts. -#}
        {%- set may_be_hosts = parts | length == 1 or parts[-2].startswith(target.schema)
            or generate_schema_name(parts[-2], model) | trim == parts[-2] -%}
        {%- do ref(parts[-1]) if project_name != 'llm_ledger' and may_be_hosts and modules.re.fullmatch('\\w+', parts[-1]) -%}
    {%- elif execute -%}
        {%- for node in graph.nodes.values() if node.package_name == project_name and node.relation_name and (
            written | lower in (node.name | lower, node.alias | lower)
            or modules.re.sub('["`]', '', '.' ~ node.relation_name).lower().endswith('.' ~ parts | join('.') | lower)
        ) -%}
            {%- do llm_check_built_first(node, 'If it is new, run once with --no-partial-parse. Or set llm_' ~ shape
                ~ "_relation to {{ ref('" ~ project_name ~ "', '" ~ node.name ~ "') }}.") if node.unique_id in selected_resources -%}
            {%- do table.update(sql=node.relation_name) if parts | length == 1 -%}
        {%- endfor -%}
    {%- endif -%}
    {{ return(table) }}
{% endmacro %}


{# `Input Tokens` and `inputTokens` are both `input_tokens`. #}
{% macro llm_normalised(name) %}
    {%- set words = modules.re.sub('(?<=[a-z0-9])(?=[A-Z])', '_', name) -%}
    {{ return(modules.re.sub('[\\W_]+', '_', words).strip('_') | lower) }}
{% endmacro %}


{#
    The columns of anything that can follow `from`. Each has its name, its type and that type's family.
    `sql` is its value as text that loses nothing: an instant keeps its zone, and a number has no exponent and no .0.
#}
{% macro llm_columns(rows) %}
    {%- set columns, string, families = [], llm_ledger.llm_spell('string'), {
        'utc': llm_ledger.llm_spell('instant_type'),
        'local': 'timestamp[^]]*',
        'date': 'date',
        'boolean': 'boolean',
        'integer': '(tiny|small|big)?int(eger)?',
        'nested': '.*[]>]|(struct|map|union|variant).*',
        'number': 'double.*|float|real|numeric|decimal.*',
        'text': 'string|text|varchar.*|character varying',
        'json': 'jsonb?',
        'bytes': 'blob|binary|bytea',
        'other': '.*',
    } -%}
    {%- for name, type in adapter.dispatch('llm_describe', 'llm_ledger')(rows) -%}
        {%- set quoted = adapter.quote(name) -%}
        {%- set column = {'name': name, 'type': type | lower, 'quoted': quoted, 'sql': 'cast(' ~ quoted ~ ' as ' ~ string ~ ')'} -%}
        {%- for family, pattern in families.items() if 'family' not in column and modules.re.fullmatch(pattern, column.type) -%}
            {%- do column.update(family=family) -%}
        {%- endfor -%}
        {%- if column.family == 'utc' -%}
            {%- do column.update(sql=llm_ledger.llm_string(llm_ledger.llm_spell('in_utc', quoted)) ~ " || 'Z'") -%}
        {%- elif column.family == 'number' -%}
            {%- do column.update(sql='coalesce(regexp_replace(' ~ llm_ledger.llm_string(llm_ledger.llm_read_number(column.sql, 38, 18))
                ~ ", '[.]?0+$', ''), nullif(lower(" ~ column.sql ~ "), 'nan'))") -%}
        {%- elif column.family in ('json', 'nested') -%}
            {%- do column.update(sql=llm_ledger.llm_spell('json_text', quoted) if column.family == 'json' else llm_ledger.llm_string('to_json(' ~ quoted ~ ')')) -%}
        {%- endif -%}
        {%- do columns.append(column) -%}
    {%- endfor -%}
    {{ return(columns) }}
{% endmacro %}
