{# What the ledger needs to know of a project that installs it as a package. #}

{#
    The host's models, seeds and snapshots. `graph` is empty while dbt parses, which is when the build
    order is fixed, so this asks the manifest: dbt has parsed the host into it before any package.
#}
{% macro llm_host_nodes() %}
    {{ return(builtins.ref.manifest.nodes.values() | selectattr('package_name', 'eq', project_name)
        | selectattr('is_refable') | list) }}
{% endmacro %}


{# A ref to a node of the host. dbt's parse cache does not notice that one has taken the place of ours. #}
{% macro llm_host_ref(node) %}
    {%- if execute and model.resource_type == 'model' and node.unique_id not in model.depends_on.nodes -%}
        {{ exceptions.raise_compiler_error(
            node.name ~ ' is newer than the parse that dbt has cached. Run once with --no-partial-parse.'
            ~ " If a var names it, you can also write it as {{ ref('" ~ node.name ~ "') }}."
        ) }}
    {%- endif -%}
    {{ return(ref(project_name, node.name)) }}
{% endmacro %}


{# A seed's rows: the host's seed of that name if it has one, and otherwise ours. #}
{% macro llm_seed(name) %}
    {%- set own = project_name != 'llm_ledger' and builtins.ref.manifest.nodes.get('seed.' ~ project_name ~ '.' ~ name) -%}
    {{ return(adapter.dispatch('llm_host_seed', 'llm_ledger')(own) if own else ref('llm_ledger', name)) }}
{% endmacro %}

{# A seed with no column types loads 007 as 7 and drops the offset of a time, so its file is read as text. #}
{% macro default__llm_host_seed(seed) %}
    {%- if not execute -%}
        {#- A view would show edits that no build has checked. -#}
        {%- do config(materialized='table') if model.resource_type == 'model' -%}
        {%- do llm_ledger.llm_host_ref(seed) -%}
    {%- endif -%}
    {{ return(llm_ledger.llm_seed_file(seed)) }}
{% endmacro %}

{% macro spark__llm_host_seed(seed) %}
    {%- set relation = llm_ledger.llm_host_ref(seed) -%}
    {%- do llm_ledger.llm_check_spark_seed(seed, relation) if execute -%}
    {{ return(relation) }}
{% endmacro %}
