{{ config(materialized='view') }}
{% set owner_keys = ['api_key', 'user_id', 'feature'] %}

with owned as (
    select
        logged.*,
        coalesce(logged.team, logged.biz_line, by_{{ owner_keys | join('.team, by_') }}.team) as owning_team
    from {{ ref('int_llm__distinct_calls') }} as logged
    {% for key in owner_keys %}
        left join {{ ref('stg_llm__owners') }} as by_{{ key }}
            on by_{{ key }}.match_on = '{{ key }}'
            and logged.{{ key }} = by_{{ key }}.value
            and {{ llm_is_valid('by_' ~ key, 'logged.call_date') }}
    {% endfor %}
    where not exists (
        select 1 from {{ ref('int_llm__excluded_calls') }} as excluded
        where excluded.row_key = logged.row_key
    )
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
    {{ llm_untagged_call_columns() | join(', ') }}
from owned
