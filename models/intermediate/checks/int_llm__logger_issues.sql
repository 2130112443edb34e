with kinds as (
    select * from {{ ref('int_llm__call_kinds') }}
),

-- The kinds say whether any cost was booked as logged, so another log is not read again.
booked as (
    select
        calls.source_file,
        calls.model,
        sum(calls.native_charged_cost) as logged_cost,
        count(*) as row_count
    from {{ ref('int_llm__calls') }} as calls
    inner join kinds on calls.kind_key = kinds.kind_key
    where kinds.cost_basis = 'logged'
    group by calls.source_file, calls.model
),

-- OpenRouter's price depends on the route, so there even a small difference may be its real charge.
routed as (
    select
        calls.source_file,
        calls.model,
        count(*) as row_count
    from {{ ref('int_llm__calls') }} as calls
    where case when calls.logged_cost > 0 and calls.cost_basis = 'priced' then calls.rate_key end in (
        select daily.rate_key
        from {{ ref('int_llm__usage_daily') }} as daily
        inner join {{ ref('int_llm__rates') }} as rates on daily.rate_key = rates.rate_key
        where daily.provider = 'openrouter' and daily.charged_cost is null and daily.logged_cost > 0
            and daily.response_cache is distinct from 'gateway_hit'
            and abs({{ llm_double('daily.logged_cost') }} * rates.dollar_fx_rate - daily.cost)
            > {{ llm_double('daily.cost') }} * {{ llm_number_setting('llm_reconciliation_tolerance') }}
    )
    group by calls.source_file, calls.model
),

-- Only the calls that the logger put a cost on. A discount is no news, so the list cost counts too.
compared as (
    select
        kinds.log_folder,
        usage.model,
        {{ llm_start_of('month', 'usage.call_date') }} as month_start,
        sum(usage.row_count) as row_count,
        {{ llm_sum(llm_convert('usage.logged_cost', 'dollar.fx_rate')) }} as logged_cost,
        {{ llm_sum('usage.cost') }} as cost,
        {{ llm_sum('coalesce(listed.cost, usage.cost)') }} as list_cost
    from {{ ref('int_llm__usage_daily') }} as usage
    inner join kinds on usage.kind_key = kinds.kind_key
    inner join {{ ref('int_llm__fx_rates') }} as dollar
        on dollar.currency = 'USD' and {{ llm_is_valid('dollar', 'usage.call_date') }}
    left join {{ ref('int_llm__alternative_costs') }} as listed
        on usage.usage_key = listed.usage_key and listed.alternative = 'list'
    -- Some loggers put on a gateway hit the cost that it saved.
    where usage.has_logged_cost and usage.cost is not null and usage.response_cache is distinct from 'gateway_hit'
    group by kinds.log_folder, usage.model, {{ llm_start_of('month', 'usage.call_date') }}
),

judged as (
    select
        *,
        left({{ llm_string('month_start') }}, 7) as month_name,
        {{ llm_double(llm_number_setting('llm_reconciliation_tolerance')) }} as tolerance,
        {{ llm_number_setting('llm_reconciliation_floor') }} as least_difference,
        case
            when logged_cost = 0 then 'Either the logger has no price for it, or the calls were not billed.'
            else 'Compare both with the bill: a price is out of date, or the log has usage that was not read.'
        end as advice
    from compared
)

select {{ llm_issue('logged_cost_used', 'source_file', "
    Rows of {model} have a logged cost and no usage to price, so the logger's USD {" ~ llm_show('logged_cost') ~ "}
    is booked. The bill will show whether it is right.
", 'row_count') }}
from booked

union all

select {{ llm_issue('assumed_usage', 'source_file', "
    Calls of {model} are at OpenRouter's headline price, and their logger has another cost. Log the
    response's usage.cost, or add OpenRouter's activity export, and its own charge is booked.
", 'row_count') }}
from routed

union all

select {{ llm_issue('logger_disagrees', 'log_folder', "
    The logger puts {model} in {month_name} at {" ~ llm_show('logged_cost') ~ "},
    and the ledger at {" ~ llm_show('cost') ~ "}. {advice}
", 'row_count') }}
from judged
where abs(logged_cost - cost) > greatest(cost * tolerance, least_difference)
    and abs(logged_cost - list_cost) > greatest(list_cost * tolerance, least_difference)
