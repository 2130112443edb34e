{% set owner_keys = ['api_key', 'user_id', 'feature'] %}

with owned as (
    select
        logged.*,
        coalesce(logged.team, logged.biz_line, by_api_key.team, by_user_id.team, by_feature.team) as owning_team
    from {{ ref('int_llm__distinct_calls') }} as logged
    {% for key in owner_keys %}
        left join {{ ref('stg_llm__owners') }} as by_{{ key }}
            on by_{{ key }}.match_on = '{{ key }}'
            and logged.{{ key }} = by_{{ key }}.value
            and {{ llm_is_valid('by_' ~ key, 'logged.call_date') }}
    {% endfor %}
    anti join {{ ref('int_llm__excluded_calls') }} as excluded on logged.row_key = excluded.row_key
)

select
    owning_team as team,
    coalesce(biz_line, owning_team) as biz_line,
    feature,
    user_id,
    session_id,
    operation_id,
    api_key,
    logged_cost,
    {{ llm_fact_columns() | join(', ') }},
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
