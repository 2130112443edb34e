{{ config(enabled=llm_reads_table('calls')) }}
{% do llm_check_spark_session() if execute and target.type == 'spark' %}

{% set texts = llm_call_texts() %}
{% set counts = ['calls'] + llm_usage_columns() %}
{% set fields = {
    'ts': 'time', 'response_cache': 'text', 'cache_hit': 'flag', 'need_write': 'flag', 'logged_cost': 'amount',
} %}
{% for name in texts %}{% do fields.update({name: 'text'}) %}{% endfor %}
{% for name in counts %}{% do fields.update({name: 'count'}) %}{% endfor %}

with logged as (
    {{ llm_read_table(
        'calls',
        fields,
        required=[['ts'], ['model'], ['input_tokens'], ['output_tokens']],
        other_names=llm_call_other_names(),
    ) }}
)

select
    source_file,
    source_row,
    problem,
    ts as logged_at,
    clock,
    {% for name in texts %}
        {{ llm_screened(name) }} as {{ name }},
    {% endfor %}
    {{ counts | join(', ') }},
    coalesce({{ llm_screened('response_cache') }}, case when cache_hit then 'hit' when need_write then 'write' end)
        as response_cache,
    cast(null as string) as deployment,
    cast(null as boolean) as is_logger_id,
    cast(null as boolean) as is_sum,
    logged_cost,
    cast(null as decimal(24, 12)) as charged_cost,
    {{ llm_log_folder() }} as log_folder,
    -- Above the keys of any file's rows.
    {{ 2 ** 60 }} + {{ llm_row_id() }} as row_key
from logged
