-- Names, time zones and prices are worked out once for each of these groups, not for each call.
select
    {{ llm_hash(llm_kind_columns().values()) }} as kind_key,
    {{ llm_quarter_hour(llm_micros('logged_at')) }} as quarter_micros,
    {% for name, value in llm_kind_columns().items() %}
        {{ value }} as {{ name }},
    {% endfor %}
    reject_reason is not null as is_rejected,
    count(*) as row_count
from {{ ref('stg_llm__calls') }}
group by all
