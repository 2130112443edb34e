{{ config(materialized='view') }}
{% set listed = llm_built_values(ref('stg_llm__owners'), 'match_field') %}
{% set owner_keys = ['api_key', 'key_ends', 'user_id', 'feature'] | select('in', listed) | list %}

with owned as (
    select
        logged.*,
        coalesce(logged.biz_line, {% for key in owner_keys %}by_{{ key }}.team, {% endfor %}null) as fallback_team
    from {{ ref('int_llm__distinct_calls') }} as logged
    {% for key in owner_keys %}
        left join {{ ref('stg_llm__owners') }} as by_{{ key }}
            on by_{{ key }}.match_field = '{{ key }}'
            and {{ llm_match_field('logged', key) }} = by_{{ key }}.match_value
            and {{ llm_is_valid('by_' ~ key, 'logged.call_date') }}
    {% endfor %}
    anti join {{ ref('int_llm__excluded_calls') }} as excluded on logged.row_key = excluded.row_key
)

select
    {{ llm_first_of('team', 'fallback_team') }} as team,
    {{ llm_first_of('biz_line', llm_first_of('team', 'fallback_team')) }} as biz_line,
    feature,
    user_id,
    session_id,
    operation_id,
    api_key,
    logged_cost,
    {{ llm_fact_columns() | join(', ') }},
    kind_key,
    logged_at,
    called_at,
    call_date,
    week_start,
    month_start,
    bill_date,
    model,
    rate_key,
    native_charged_cost,
    charged_cost
from owned
