-- Names, time zones and prices are worked out once for each of these groups, not for each call.
select
    kind_key,
    {{ llm_quarter_hour(llm_micros('logged_at')) }} as quarter_micros,
    is_rejected,
    {% for column in [
        'logged_provider', 'logged_model', 'service_tier', 'region', 'cache_mode', 'thinking_mode', 'clock',
        'deployment', 'log_folder', 'cost_basis',
    ] %}
        first({{ column }}) as {{ column }}{{ ',' if not loop.last }}
    {% endfor %}
from {{ ref('int_llm__checked_calls') }}
where {{ llm_is_due('logged_at') }}
group by all
