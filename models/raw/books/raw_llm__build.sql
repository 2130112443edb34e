{#- A var may hold a ref, which dbt must see while it parses. -#}
{% do llm_table_shapes() %}
{% set left_out = (graph.nodes.values() if execute else [])
    | selectattr('package_name', 'eq', 'llm_ledger') | selectattr('resource_type', 'in', ['model', 'seed'])
    | rejectattr('config.materialized', 'eq', 'ephemeral') | rejectattr('unique_id', 'in', selected_resources) | list
%}

select
    '{{ invocation_id }}' as build_id,
    timestamp '{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f") }}' as started_at,
    {{ 'false' if flags.EMPTY or left_out else 'true' }} as is_whole,
    {{ llm_literal(tojson(llm_vars_in_force())) }} as vars,
    {{ llm_literal(tojson(llm_seed_checksums())) }} as seed_checksums,
    {{ llm_literal(llm_closed_dir()) }} as closed_dir,
    {{ llm_literal(tojson(llm_screened_tags())) }} as screened_tags,
    {{ 'true' if llm_uses_sample() else 'false' }} as is_sample
