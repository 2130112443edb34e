{# What is left to do where dbt loads a host's seeds by its own loader. #}

{#
    As a run starts. On DuckDB, that loader reads a file from where the project was at its last full parse,
    and its error on a malformed file would quote a key.
#}
{% macro llm_check_hosts_seeds() %}
    {%- set here = invocation_args_dict.project_dir -%}
    {%- do config(meta={'parsed_in': here}) if not execute -%}
    {%- for seed in (graph.nodes.values() if execute and target.type == 'duckdb' and project_name != 'llm_ledger' else [])
        if seed.unique_id.startswith('seed.' ~ project_name ~ '.') and seed.unique_id in selected_resources
        and flags.WHICH in ('build', 'seed') -%}
        {%- set is_ours, there = 'seed.llm_ledger.' ~ seed.name in graph.nodes, model.config.meta.parsed_in -%}
        {#- The ledger reads the files of its seeds where they are now, so for them the old place need only exist. -#}
        {%- if there != here and there.startswith('/') and here.startswith('/') and (not is_ours or llm_dbt_loads_seeds()
            and not run_query('select 1 from glob(' ~ llm_no_glob(there ~ '/' ~ seed.original_file_path) ~ ')')) -%}
            {{ exceptions.raise_compiler_error(
                'dbt would load ' ~ seed.original_file_path ~ ' from ' ~ there ~ ', where this project was. Run once with --no-partial-parse.'
            ) }}
        {%- elif seed.name in llm_key_seeds() -%}
            {%- set file = llm_seed_file(seed.original_file_path, seed.config.delimiter) -%}
            {%- set has_keys = run_query('select 1 from (from ' ~ file ~ ' except distinct ' ~ llm_seed_rows(seed.name) ~ ')') -%}
            {#- A checkpoint before the key is cut would leave it in a free block of the database's file. -#}
            {%- do run_query("set checkpoint_threshold = '1TB'") if has_keys and llm_dbt_loads_seeds() -%}
        {%- endif -%}
    {%- endfor -%}
{% endmacro %}


{# That loader stores a whole key, which is cut short in the table before anything is built from it. #}
{% macro llm_cut_stored_keys(name) %}
    {%- set seed = execute and project_name != 'llm_ledger' and graph.nodes.get('seed.' ~ project_name ~ '.' ~ name) -%}
    {%- if seed and seed.unique_id in selected_resources and flags.WHICH in ('build', 'seed')
        and llm_dbt_loads_seeds() and adapter.get_relation(seed.database, seed.schema, seed.alias) -%}
        {%- set cells, texts, changes = {}, [], [] -%}
        {%- for column in llm_columns(seed.relation_name) -%}
            {%- do cells.update({column.name: llm_string(column.sql)}) -%}
            {%- do texts.append(column.name) if column.family == 'text' -%}
        {%- endfor -%}
        {%- for column, cell in llm_safe_cells(name, cells).items() if column in texts -%}
            {%- do changes.append(adapter.quote(column) ~ ' = ' ~ cell) -%}
        {%- endfor -%}
        {#- Spark cannot update a table, and llm_check_spark_loader has it loaded by llm_load_seed instead. -#}
        {%- do run_query('drop table ' ~ seed.relation_name if target.type == 'spark'
            else 'update ' ~ seed.relation_name ~ ' set ' ~ changes | join(', ')) if changes -%}
    {%- endif -%}
{% endmacro %}


{# The same as a run ends, for one that has loaded the seeds and built nothing from them. #}
{% macro llm_cut_keys_of_run(results) %}
    {%- for result in results if result.node.name in llm_key_seeds() and result.status == 'success' -%}
        {%- do llm_cut_stored_keys(result.node.name) -%}
    {%- endfor -%}
{% endmacro %}
