{{ config(materialized='incremental') }}
{% set since = llm_keep_days('int_llm__row_digests') %}

-- Names, time zones and prices are worked out once for each of these groups, not for each call.
with grouped as (
    select
        kind_key,
        quarter_micros,
        broken_rule is not null as is_rejected,
        min(logged_at) as first_logged_at,
        {% for column in [
            'logged_provider', 'logged_model', 'deployment', 'service_tier', 'region', 'cache_mode', 'thinking_mode',
            'clock', 'log_folder', 'cost_basis',
        ] %}
            {{ llm_spell('any', column) }} as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ ref('int_llm__checked_calls') }}
    where {{ llm_is_stale('logged_at', since) }}
    group by kind_key, quarter_micros, broken_rule is not null
)

select
    *,
    {{ llm_kept_day('first_logged_at') }} as kept_day
from grouped
