{{ llm_depend_on_inputs() }}
{% set shapes = llm_shapes_to_restore() %}

select
    cast(null as string) as shape,
    cast(null as bigint) as row_key
where false
{% if shapes | reject('eq', 'bills') | list %}
    union all
    select * from ({{ llm_replaced_logs(shapes | reject('eq', 'bills') | sort) }}) as logs
{% endif %}
{% if 'bills' in shapes %}
    union all
    select * from ({{ llm_replaced_bills() }}) as bills
{% endif %}
