-- A week that spans two months has a row in each, so these rows add up to weeks and to months.
select
    calls.week_start,
    calls.month_start,
    calls.user_id,
    sharing.feature is not null as is_shared,
    {{ llm_count('calls.calls') }} as calls,
    {{ llm_sum(llm_cost()) }} as cost
from {{ ref('int_llm__calls') }} as calls
inner join {{ ref('int_llm__rates') }} as rates on calls.rate_key = rates.rate_key
left join {{ ref('int_llm__sharing_periods') }} as sharing
    on case when calls.team is null then calls.feature end = sharing.feature
    and {{ llm_is_valid('sharing', 'calls.call_date') }}
group by all
