-- The calls that a close would keep, and those that the books were summed from.
with both_totals as (
    select
        call_date,
        rate_key,
        team,
        feature,
        response_cache,
        sum(calls) as calls,
        sum(input_tokens) as input_tokens,
        sum(cached_tokens) as cached_tokens,
        sum(cache_write_tokens) as cache_write_tokens,
        sum(output_tokens) as output_tokens,
        {{ llm_sum('charged_cost') }} as charged_cost
    from {{ ref('int_llm__calls') }}
    group by call_date, rate_key, team, feature, response_cache
    union all
    select
        call_date,
        rate_key,
        team,
        feature,
        response_cache,
        sum(calls) as calls,
        sum(input_tokens) as input_tokens,
        sum(cached_tokens) as cached_tokens,
        sum(cache_write_tokens) as cache_write_tokens,
        sum(output_tokens) as output_tokens,
        {{ llm_sum('charged_cost') }} as charged_cost
    from {{ ref('int_llm__usage_daily') }}
    group by call_date, rate_key, team, feature, response_cache
),

unequal_totals as (
    select call_date
    from both_totals
    group by
        call_date, rate_key, team, feature, response_cache, calls, input_tokens, cached_tokens, cache_write_tokens,
        output_tokens, charged_cost
    having count(*) = 1
)

-- A breach in a closed month blocks too, since its restatements are about to be posted.
select
    month_start,
    'breach' as blocker,
    breach_message as detail
from {{ ref('rpt_llm__reconciliation') }}
where status = 'breach'

union all

-- No bill comes for a model that costs nothing.
select
    month_start,
    'unconfirmed' as blocker,
    left({{ llm_string('month_start') }}, 7) || ' ' || provider || ' ' || model || ': ' || status
    || ', with ' || {{ llm_show('coalesce(uncovered_cost, 0)') }} || ' on days with no bill' as detail
from {{ ref('rpt_llm__reconciliation') }}
where uncovered_cost <> 0 or (status = 'pending' and (ledger_cost <> 0 or calls_without_usage > 0))

union all

select distinct
    {{ llm_start_of('month', 'call_date') }} as month_start,
    'changed_calls' as blocker,
    {{ llm_string('call_date') }} as detail
from unequal_totals
