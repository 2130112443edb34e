{#
    The models are written in the SQL that every engine takes. For the rest, each engine has a file
    here with its spelling of each expression, in which {0} and {1} stand for the arguments.
    duckdb.sql says what each one means.
#}
{% macro llm_spell(name) -%}
    {{ adapter.dispatch('llm_spellings', 'llm_ledger')()[name].format(*varargs) }}
{%- endmacro %}


{# Lets the project parse, so that llm_check_engine can speak. #}
{% macro default__llm_spellings() %}{{ return(llm_ledger.duckdb__llm_spellings()) }}{% endmacro %}


{% macro llm_check_engine() %}
    {%- if target.type not in ('duckdb', 'postgres', 'spark') -%}
        {{ exceptions.raise_compiler_error('llm_ledger runs on DuckDB, Postgres and Spark, and not on ' ~ target.type ~ '.') }}
    {%- endif -%}
{% endmacro %}


{# Whether the warehouse may be asked. `dbt compile --no-introspect` has no connection. #}
{% macro llm_is_connected() %}
    {{ return(execute and invocation_args_dict.get('introspect', true)) }}
{% endmacro %}


{# dbt asks this of every Python model that it compiles, and its own answer needs a connection. #}
{% macro is_incremental() %}{{ return(llm_ledger.llm_is_connected() and dbt.is_incremental()) }}{% endmacro %}
