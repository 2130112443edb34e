{{ config(materialized='view') }}
{% set facts = ['kind_key', 'logged_at', 'logged_cost', 'charged_cost'] + llm_fact_columns() %}
{% set logged_micros = llm_micros('logged.logged_at') %}
{% set cuts = llm_built_words(ref('int_llm__price_slots'), 'cut_by') %}

with set_aside as (
    {% for rows in ['rejected_calls', 'exact_copies', 'duplicates'] %}
        {{ 'union all' if not loop.first }}
        select row_key from {{ ref('int_llm__' ~ rows) }}
    {% endfor %}
),

logged as (
    select
        staged.{{ facts | join(', staged.') }},
        {{ llm_trimmed_tags('staged.') }}
    from {{ ref('int_llm__checked_calls') }} as staged
    anti join set_aside on staged.row_key = set_aside.row_key
    union all
    select {{ (facts + llm_tag_columns()) | join(', ') }}
    from {{ ref('int_llm__duplicates') }}
    where is_kept
)

select
    logged.{{ (llm_tag_columns() + llm_fact_columns()) | join(', logged.') }},
    logged.kind_key,
    logged.logged_cost,
    logged.logged_at,
    {{ llm_instant(logged_micros ~ ' + slots.to_utc_micros') }} as called_at,
    slots.call_date,
    slots.week_start,
    slots.month_start,
    slots.bill_date,
    slots.model,
    slots.rate_key,
    logged.charged_cost as native_charged_cost,
    {{ llm_convert('logged.charged_cost', 'slots.charged_fx_rate') }} as charged_cost
from logged
inner join {{ ref('int_llm__price_slots') }} as slots
    on logged.kind_key = slots.kind_key and {{ llm_quarter_hour(logged_micros) }} = slots.quarter_micros
-- A call is tested only against the kinds of cut that some slot has.
where true
    {% if 'time' in cuts %}
        and {{ logged_micros }} >= slots.from_micros and {{ logged_micros }} < slots.to_micros
    {% endif %}
    {% for size, tokens in [('prompt', 'input_tokens'), ('output', 'output_tokens')] if size in cuts %}
        -- A row that sums several calls is sized by its average call, or as small if their number is unknown.
        {% set average = 'case when logged.is_sum then 0 else logged.' ~ tokens ~ ' / greatest(logged.calls, 1) end' %}
        and {{ average }} >= slots.{{ size }}_from
        and {{ average }} < coalesce(slots.{{ size }}_to, 1e18)
    {% endfor %}
