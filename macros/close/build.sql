{# What a build leaves behind, so that close_month can tell whether the books are its own. #}

{# Every var that the ledger's dbt_project.yml declares, and that has a value. #}
{% macro llm_vars_in_force() %}
    {%- set declared = builtins.ref.config.load_dependencies().llm_ledger.vars.to_dict() if execute else [] -%}
    {%- set values = {} -%}
    {%- for name in declared | sort if var(name, none) not in (none, '') -%}
        {%- do values.update({name: var(name) | string}) -%}
    {%- endfor -%}
    {{ return(values) }}
{% endmacro %}


{# The seeds in force, by name: the ledger's own, or those that a host keeps in their place. #}
{% macro llm_seeds_in_force() %}
    {%- set seeds = {} -%}
    {%- for node in graph.nodes.values() if node.resource_type == 'seed' and node.package_name == 'llm_ledger' -%}
        {%- do seeds.update({node.name: graph.nodes.get('seed.' ~ project_name ~ '.' ~ node.name, node)}) -%}
    {%- endfor -%}
    {#- A host may have disabled ours. -#}
    {%- for node in graph.nodes.values() if node.resource_type == 'seed' and node.package_name == project_name
        and node.name.startswith('llm_') and 'seed.llm_ledger.' ~ node.name in builtins.ref.manifest.disabled -%}
        {%- do seeds.update({node.name: node}) -%}
    {%- endfor -%}
    {{ return(seeds) }}
{% endmacro %}


{% macro llm_seed_checksums() %}
    {%- set checksums = {} -%}
    {%- for name, seed in (llm_seeds_in_force() if execute else {}).items() -%}
        {%- do checksums.update({name: seed.checksum.checksum}) -%}
    {%- endfor -%}
    {{ return(checksums) }}
{% endmacro %}


{# Whether this run selects every model and seed, and gives them their rows. #}
{% macro llm_is_whole_build() %}
    {%- set left_out = (graph.nodes.values() if execute else [])
        | selectattr('package_name', 'eq', 'llm_ledger') | selectattr('resource_type', 'in', ['model', 'seed'])
        | rejectattr('config.materialized', 'eq', 'ephemeral') | rejectattr('unique_id', 'in', selected_resources)
        | list -%}
    {{ return(not flags.EMPTY and not left_out) }}
{% endmacro %}


{# Changes if any table that a close rests on is rebuilt otherwise. #}
{% macro llm_books_fingerprint() -%}
    select {{ llm_string('coalesce(sum(mod(row_hash, 1099511627776)), 0)') }}
    from (
        {%- for name, columns in {
            'fct_llm__journal': llm_closed_columns().journal | list,
            'rpt_llm__chargeback': ['posting_month', 'team', 'amount', 'mode'],
            'rpt_llm__reconciliation': ['month_start', 'provider', 'model', 'uncovered_cost', 'status'],
        }.items() %}
        {{ 'union all' if not loop.first }}
        select {{ llm_hash(columns) }} as row_hash from {{ ref(name) }}
        {%- endfor %}
    ) as books
{%- endmacro %}


{# The files that the last build read: source_file and digest. #}
{% macro llm_files_read() -%}
    {%- if llm_reads_files() -%}
        select distinct source_file, digest from {{ ref('raw_llm__files') }}
    {%- else -%}
        select '' as source_file, '' as digest where false
    {%- endif -%}
{%- endmacro %}
