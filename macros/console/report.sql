{# Ends a build with what a person needs: the headline figures, and then each problem once. #}
{% macro llm_report_run(results) %}
    {% if execute and not flags.EMPTY %}
        {% set ours = results | selectattr('node.package_name', 'eq', 'llm_ledger') | list %}
        {% set built = ours | selectattr('status', 'eq', 'success') | map(attribute='node.name') | list %}
        {% if 'rpt_llm__monthly' in built and 'rpt_llm__reconciliation' in built %}
            {% do llm_ledger.llm_say(llm_ledger.llm_summary(built)) %}
        {% endif %}
        {% if 'int_llm__findings' in built %}
            {% do llm_ledger.llm_print_findings('warn', 'Warnings:', most=12) %}
        {% endif %}
        {% if 'out_llm__reports' in built %}
            {% do llm_ledger.llm_print_pages() %}
        {% endif %}
        {% for result in ours if result.status == 'fail' %}
            {% if result.node.name == 'inputs_have_no_errors' %}
                {% do llm_ledger.llm_print_findings('error', 'Errors, which stop the reports:', most=40) %}
            {% else %}
                {% do llm_ledger.llm_print_failures(result) %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# A paragraph. What a log or a seed put in it can neither start a line nor steer the terminal. #}
{% macro llm_say(lines) %}
    {% set plain = [''] %}
    {% for line in lines %}
        {% do plain.append(modules.re.sub('[\\x00-\\x1f\\x7f-\\x9f\\u2028-\\u202e\\u2066-\\u2069]', ' ', line)) %}
    {% endfor %}
    {% do log(plain | join('\n') ~ '\n', info=true) %}
{% endmacro %}


{% macro llm_print_failures(result, most=40) %}
    {% set lines = [result.node.name ~ ' failed:'] %}
    {% for row in run_query('select * from (\n' ~ result.node.compiled_code ~ '\n) as failures limit ' ~ most) %}
        {% do lines.append('  - ' ~ row.values() | join(', ')) %}
    {% endfor %}
    {% if result.failures > most %}
        {% do lines.append('  ... and ' ~ (result.failures - most) ~ ' more, which the marts list.') %}
    {% endif %}
    {% do llm_ledger.llm_say(lines) %}
{% endmacro %}


{% macro llm_counted(count, noun) %}
    {{ return('{:,} {}{}'.format(count | int, noun, '' if count == 1 else 's')) }}
{% endmacro %}


{# A model's relation, where `ref` is not to be had: in a hook's macro or an operation. #}
{% macro llm_relation(name) %}
    {{ return(graph.nodes['model.llm_ledger.' ~ name].relation_name) }}
{% endmacro %}


{% macro llm_print_pages() %}
    {% set folder = (var('llm_output_dir', none) or 'output') | string %}
    {% set newest = run_query(
        'select max(path) from ' ~ llm_ledger.llm_relation('out_llm__reports') ~ " where path like 'reports/monthly-%.html'"
    )[0][0] %}
    {% if newest %}
        {% do llm_ledger.llm_say([
            '  All pages       ' ~ folder ~ '/reports/index.html',
            '  Latest month    ' ~ folder ~ '/' ~ newest,
            '  For BI tools    ' ~ folder ~ '/marts/',
        ]) %}
    {% elif not run_query('select 1 from ' ~ llm_ledger.llm_relation('out_llm__notice')) %}
        {% do llm_ledger.llm_say(['The Python package llm-ledger is not installed, so the marts were built but no files:'
            ~ ' pages, workbooks, Parquet copies and closes need it.']) %}
    {% endif %}
{% endmacro %}
