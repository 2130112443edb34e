-- Behind the gate, every rate that a call needs is known.
-- depends_on: {{ ref('int_llm__gate') }}
{% set charges = llm_charges_in_use() %}

with rates as (
    select
        {% for rate in charges %}
            cast(coalesce({{ llm_unit_rate(rate) }}, 0) as decimal(22, 18)) as {{ llm_unit_rate(rate) }},
        {% endfor %}
        rate_key
    from {{ ref('int_llm__rates') }}
)

-- A week that spans two months has a row in each, so these rows add up to weeks and to months.
select
    calls.week_start,
    calls.month_start,
    calls.user_id,
    sharing.feature is not null as is_shared,
    {{ llm_count('calls.calls') }} as calls,
    {{ llm_sum(llm_cost(known_charges=charges)) }} as cost
from {{ ref('int_llm__calls') }} as calls
inner join rates on calls.rate_key = rates.rate_key
left join {{ ref('int_llm__sharing_periods') }} as sharing
    on case when calls.team is null then calls.feature end = sharing.feature
    and {{ llm_is_valid('sharing', 'calls.call_date') }}
-- Six days of the week, and two for zones.
where {{ llm_is_due('calls.logged_at', days_before=8) }}
group by all
