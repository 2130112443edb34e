{# Why a month cannot be closed. #}

{# The tables must be those of one whole build, from the vars, seeds and files that are in force now. #}
{% macro llm_check_build(close) %}
    {% set again = ' Build again, then close with the same --vars.' %}
    {% if load_relation(ref('raw_llm__build')) is none %}
        {% do llm_refuse(close, 'this database has not been built.' ~ again) %}
    {% endif %}
    {% set build = run_query('select * from ' ~ ref('raw_llm__build'))[0] %}
    {% if not build.is_whole %}
        {% do llm_refuse(close, 'the last run was --empty, or left out models or seeds.' ~ again) %}
    {% endif %}

    {% set built_vars, now_vars = fromjson(build.vars), llm_vars_in_force() %}
    {% for name in (built_vars | list + now_vars | list) if built_vars.get(name) != now_vars.get(name) %}
        {% do llm_refuse(close, name ~ ' was ' ~ built_vars.get(name, 'not set') ~ ' in the last build, and is '
            ~ now_vars.get(name, 'not set') ~ ' now.' ~ again) %}
    {% endfor %}
    {% set built_seeds = fromjson(build.seed_checksums) %}
    {% for name, checksum in llm_seed_checksums().items() if built_seeds.get(name) != checksum %}
        {% do llm_refuse(close, name ~ '.csv has changed since the last build.' ~ again) %}
    {% endfor %}

    {% if load_relation(ref('rpt_llm__data_issues')) %}
        {% do llm_refuse_if_any(close, 'the last build has errors.', 'select '
            ~ llm_message("{kind}{' in ' || source_file}: {detail}") ~ ' from ' ~ ref('rpt_llm__data_issues')
            ~ " where severity = 'error'") %}
    {% endif %}
    {% set end = load_relation(ref('int_llm__build')) and run_query('select * from ' ~ ref('int_llm__build'))[0] %}
    {% if not end or end.build_id != build.build_id %}
        {% do llm_refuse(close, 'the last build did not finish.' ~ again) %}
    {% elif end.books_fingerprint != run_query(llm_books_fingerprint())[0][0] %}
        {% do llm_refuse(close, 'a part of the books has been rebuilt on its own.' ~ again) %}
    {% endif %}
    {% do adapter.dispatch('llm_check_files', 'llm_ledger')(close, build, again) %}
{% endmacro %}

{% macro default__llm_check_files(close, build, again) %}{% endmacro %}


{% macro llm_check_books(close) %}
    {% set row = "{left(cast(month_start as string), 7)} {provider} {model}: " %}
    {% set rows = ' from ' ~ ref('rpt_llm__reconciliation') ~ " where month_start < date '" ~ close.end ~ "' and " %}
    {#- A breach in a closed month counts too: its restatements are about to be posted. -#}
    {% do llm_refuse_if_any(
        close,
        'the ledger and a bill disagree.',
        'select breach_message' ~ rows ~ "status = 'breach'",
    ) %}
    {#- No bill comes for a model that costs nothing. -#}
    {% if not close.reason %}
        {% do llm_refuse_if_any(
            close,
            "no bill confirms some calls. Add the bills, or give a reason: --reason 'the bill is late' to"
                ~ " llm-ledger close, or --args '{month: " ~ close.name ~ ", reason: the bill is late}' to dbt.",
            'select ' ~ llm_message(row ~ '{status}, with {' ~ llm_show('uncovered_cost') ~ '} on days with no bill')
                ~ rows ~ "month_start >= date '" ~ close.months[0] ~ "'"
                ~ " and (uncovered_cost <> 0 or (status = 'pending' and (ledger_cost <> 0 or calls_without_usage > 0)))",
        ) %}
    {% endif %}
{% endmacro %}


{# Parquet logs are read in place, so the calls that were just archived may not be those that were summed. #}
{% macro llm_check_calls_tie(close) %}
    {% set keys = 'call_date, rate_key, team, feature, response_cache' %}
    {% set sums = ['calls', 'charged_cost'] + llm_usage_columns() %}
    {% set query %}
        select distinct cast(call_date as string)
        from (
            {%- for name, sign in [('int_llm__calls', ''), ('int_llm__usage_daily', '-')] %}
            {{ 'union all' if not loop.first }}
            select {{ keys }}{% for column in sums %}, {{ sign }}sum({{ column }}) as {{ column }}{% endfor %}
            from {{ ref(name) }}
            where call_date < date '{{ close.end }}'
            group by {{ keys }}
            {%- endfor %}
        ) as both_ways
        group by {{ keys }}
        having sum({{ sums | join(') <> 0 or sum(') }}) <> 0
    {% endset %}
    {% do llm_refuse_if_any(close, 'the calls of these days have changed since the build. Build again.', query) %}
{% endmacro %}


{# Refuses with the first lines that a query of one column returns, if it returns any. #}
{% macro llm_refuse_if_any(close, why, query, most=20) %}
    {% set lines = [] %}
    {% for row in run_query(query ~ ' order by 1 limit ' ~ (most + 1)) %}
        {% do lines.append('...' if loop.index > most else modules.re.sub('[\\x00-\\x1f\\x7f-\\x9f]', ' ', row[0])) %}
    {% endfor %}
    {% if lines %}
        {% do llm_refuse(close, ([why] + lines) | join('\n  - ')) %}
    {% endif %}
{% endmacro %}
