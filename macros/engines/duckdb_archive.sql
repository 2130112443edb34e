{# On DuckDB the archive is the folder closed/, which the Python package reads and writes. #}

{# One of the views that raw_llm__closes publishes, with every column even where no close has it. #}
{% macro duckdb__llm_archive(name) -%}
    (
        select * from {{ llm_closes().incorporate(path={'identifier': 'raw_llm__closed_' ~ name}) }}
        union all by name
        select
            {%- for column, type in llm_archive_columns(name).items() %} cast(null as {{ type }}) as {{ column }},{% endfor %}
        where false
    )
{%- endmacro %}


{# The sample's closes go with its output, so that trying one leaves the checkout clean. #}
{% macro llm_closed_dir() %}
    {%- if llm_ledger.llm_uses_sample() -%}
        {{ return((var('llm_output_dir', none) or 'output') ~ '/sample_closed') }}
    {%- endif -%}
    {{ return((var('llm_data_dir', none) or 'data') ~ '/closed') }}
{% endmacro %}


{% macro duckdb__llm_last_close(action) %}{{ return(llm_ledger.llm_ask_python(action, 'last_close', {})) }}{% endmacro %}


{% macro duckdb__llm_check_files(action) %}{% do llm_ledger.llm_ask_python(action, 'check_files', {}) %}{% endmacro %}


{% macro duckdb__llm_write_close(action, header, contents) %}
    {% set reports = graph.nodes.get('model.llm_ledger.out_llm__reports') %}
    {% do adapter.commit() %}
    {% set place = llm_ledger.llm_ask_python(action, 'write', dict(contents, header=header, pages=reports and reports.config.meta)) %}
    {% do run_query('drop table ' ~ llm_ledger.llm_archive_table('parts_draft')) %}
    {{ return(place) }}
{% endmacro %}


{% macro duckdb__llm_set_close_aside(action, close_name, note, is_forced) %}
    {{ return(llm_ledger.llm_ask_python(action, 'reopen', dict(note, name=close_name, is_forced=is_forced))) }}
{% endmacro %}


{# llm_ledger.plugin answers this query. Without it, the request comes back as it was sent. #}
{% macro llm_ask_python(action, kind, request) %}
    {% set models = {} %}
    {% for node in graph.nodes.values() if node.package_name == 'llm_ledger' and node.resource_type == 'model' %}
        {% do models.update({node.name: [node.database, node.schema, node.alias]}) %}
    {% endfor %}
    {% set request = dict(request, kind=kind, models=models, closed_dir=llm_ledger.llm_closed_dir(), is_sample=llm_ledger.llm_uses_sample()) %}
    {% set reply = fromjson(run_query('select ' ~ llm_ledger.llm_literal(tojson(request)) ~ ' as request_to_llm_ledger')[0][0]) %}
    {% if 'answer' not in reply %}
        {% do llm_ledger.llm_refuse(action, reply.get('refusal') or 'run `llm-ledger ' ~ action
            ~ '`, or add `plugins: [{module: llm_ledger.plugin}]` to the target in profiles.yml.') %}
    {% endif %}
    {{ return(reply.answer) }}
{% endmacro %}
