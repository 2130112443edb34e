{# The inputs as they are today: files in the data folder, warehouse tables, or both. #}

{# Spark reads no folder, and a project whose inputs are tables needs none. #}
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


{# An input's rows, in the columns of llm_ledger.schema. #}
{% macro llm_live_input(shape) -%}
    {%- set files = llm_reads_files() and ref('raw_llm__files').incorporate(path={'identifier': 'raw_llm__' ~ shape}) -%}
    {%- set table = llm_reads_table(shape) and ref('raw_llm__table_' ~ shape) -%}
    {%- if files and table -%}
        (select * from {{ files }} union all by name select * from {{ table }})
    {%- else -%}
        {{ files or table }}
    {%- endif -%}
{%- endmacro %}


{# The table that an input's var names. One that the host builds is built first. #}
{% macro llm_named_table(shape) %}
    {%- set written = var('llm_' ~ shape ~ '_relation') | string | trim -%}
    {%- set parts = modules.re.sub('["`]', '', written).split('.') -%}
    {%- set table = {'sql': written, 'name': parts[-2:] | join('.')} -%}
    {%- if modules.re.search('[/(]', written) -%}
        {#- Files go by their path, and a query by the var. -#}
        {%- set path = modules.re.fullmatch("\\w+[.(]['`]([^'`]+)['`][)]?", written) -%}
        {%- do table.update(name=path.group(1) if path else 'llm_' ~ shape ~ '_relation') -%}
    {%- elif parts | length == 1 -%}
        {%- for node in llm_host_nodes() if written | lower in (node.name | lower, node.alias | lower) -%}
            {%- do table.update(sql=llm_host_ref(node)) -%}
        {%- endfor -%}
    {%- else -%}
        {%- for node in llm_host_nodes() if node.unique_id != model.unique_id
            and (node.schema ~ '.' ~ node.alias) | lower == table.name | lower
            and (parts | length == 2 or node.database | lower == parts[0] | lower) -%}
            {%- do llm_host_ref(node) -%}
        {%- endfor -%}
    {%- endif -%}
    {{ return(table) }}
{% endmacro %}


{#
    The rows of an input's table, typed. `fields` gives each field's kind, and `required` the groups of
    fields of which the table must have one. A value that is not of its kind becomes null, and the
    row's `problem` says so. A table has no order, so its rows have no numbers. `beside` names further
    expressions over the table's columns.
#}
{% macro llm_read_table(shape, fields, required, other_names={}, beside={}) %}
    {%- set table = llm_named_table(shape) if shape in llm_table_shapes() -%}
    {%- set columns = llm_table_columns(shape, table, fields, required, other_names) if table and execute else {} -%}
    {%- set readings = {} -%}
    {%- for field, kind in fields.items() -%}
        {%- do readings.update({field: llm_reading(field, kind, columns.get(field, []))}) -%}
    {%- endfor -%}
    select
        {{ llm_literal(table.name if table else '') }} as source_file,
        cast(null as bigint) as source_row,
        coalesce(
            {%- for field, reading in readings.items() if reading.expected %}
            case when {{ field }}_cell is not null and {{ reading.value }} is null then '{{ field }} is ' || case
                when {{ llm_is_quotable('cast(' ~ field ~ '_cell as string)') }}
                    then '"' || cast({{ field }}_cell as string) || '"'
                else 'a long text'
            end || ', not {{ reading.expected }}' end,
            {%- endfor %}
            cast(null as string)
        ) as problem
        {%- for field, reading in readings.items() %},
        {{ reading.value }} as {{ field }}
        {%- if reading.clock %},
        {{ reading.clock }} as clock
        {%- endif %}
        {%- endfor %}
        {%- for name in beside %},
        {{ name }}
        {%- endfor %}
    from (
        select
            {%- for name, expression in beside.items() %}
            {{ expression }} as {{ name }},
            {%- endfor %}
            {%- for field, reading in readings.items() %}
            {{ reading.cell }} as {{ field }}_cell{{ ',' if not loop.last }}
            {%- endfor %}
        {{ 'from ' ~ table.sql if table else 'limit 0' }}
    ) as cells
{% endmacro %}


{# For each field, the table's columns that hold it, its own name first. #}
{% macro llm_table_columns(shape, table, fields, required, other_names) %}
    {%- set label = table.name ~ ' (llm_' ~ shape ~ '_relation)' -%}
    {%- set found, seen = {}, [] -%}
    {%- for column in llm_columns(table.sql) -%}
        {%- set name = llm_normalised(column.name) -%}
        {%- set field = other_names.get(name, name) -%}
        {%- set hides_cached_tokens = modules.re.fullmatch('(prompt|input)_tokens?_details', name) -%}
        {%- if field in fields -%}
            {%- if name in seen -%}
                {{ exceptions.raise_compiler_error(label ~ ' has two columns named ' ~ name ~ '. Remove or rename one.') }}
            {%- elif modules.re.search('[]<]|^(struct|map|union|variant|blob|binary)', column.type) -%}
                {{ exceptions.raise_compiler_error(
                    label ~ ': ' ~ column.name ~ ' is of the type ' ~ column.type ~ '. Select a plain value from it.'
                ) }}
            {%- endif -%}
            {%- do seen.append(name) -%}
            {%- do found.setdefault(field, []).insert(0 if name == field else seen | length, column) -%}
        {%- elif shape == 'calls' and ('cache' in name and 'token' in name or hides_cached_tokens) -%}
            {{ exceptions.raise_compiler_error(label ~ ': ' ~ llm_cache_count_ignored(column.name)) }}
        {%- endif -%}
    {%- endfor -%}
    {%- set missing = [] -%}
    {%- for group in required if not group | select('in', found) | list -%}
        {%- do missing.append(group | join(' or ')) -%}
    {%- endfor -%}
    {%- if missing -%}
        {{ exceptions.raise_compiler_error(
            label ~ ' has no column ' ~ missing | join(', ') ~ '. Add or rename columns, in a view or a model.'
        ) }}
    {%- endif -%}
    {{ return(found) }}
{% endmacro %}


{# `Input Tokens` and `inputTokens` are both `input_tokens`. #}
{% macro llm_normalised(name) %}
    {%- set words = modules.re.sub('(?<=[a-z0-9])(?=[A-Z])', '_', name) -%}
    {{ return(modules.re.sub('[\\W_]+', '_', words).strip('_') | lower) }}
{% endmacro %}


{% macro llm_call_texts() %}
    {{ return([
        'request_id', 'provider', 'model', 'service_tier', 'region', 'cache_mode', 'thinking_mode', 'status',
        'cache_owner',
    ] + llm_tag_columns()) }}
{% endmacro %}


{% macro llm_call_other_names() %}
    {{ return({
        'req_time': 'ts', 'timestamp': 'ts', 'model_id': 'model', 'in_tokens': 'input_tokens',
        'prompt_tokens': 'input_tokens', 'cache_read_tokens': 'cached_tokens', 'out_tokens': 'output_tokens',
        'completion_tokens': 'output_tokens', 'scene': 'feature', 'user': 'user_id',
    }) }}
{% endmacro %}


{# The name and the lower-case type of each column of anything that can follow `from`. #}
{% macro llm_columns(rows) %}
    {%- set columns = [] -%}
    {%- for column in run_query('describe select * from ' ~ rows) -%}
        {%- do columns.append({'name': column[0], 'type': column[1] | lower}) -%}
    {%- endfor -%}
    {{ return(columns) }}
{% endmacro %}
