{#- A var may hold a ref, which dbt must see while it parses. -#}
{% do llm_table_shapes() %}

select
    '{{ invocation_id }}' as build_id,
    timestamp '{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f") }}' as started_at,
    {{ 'true' if llm_is_whole_build() else 'false' }} as is_whole,
    {{ llm_literal(tojson(llm_vars_in_force())) }} as vars,
    {{ llm_literal(tojson(llm_seed_checksums())) }} as seed_checksums,
    {{ llm_literal(llm_closed_dir()) }} as closed_dir,
    {{ 'true' if llm_uses_sample() else 'false' }} as is_sample
