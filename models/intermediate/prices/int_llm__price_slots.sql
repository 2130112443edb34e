-- Each request for a price, laid out by quarters of an hour as they were logged, so that a call finds
-- its own with one join. A day's first and last stretch of time, and the largest size, are open-ended.
with requests as (
    select
        requests.*,
        coalesce({{ llm_micros('requests.cut_at') }}, 0) as from_micros,
        coalesce({{ llm_micros('requests.next_cut_at') }}, 9000000000000000000) as to_micros,
        {{ llm_start_of('week', 'requests.call_date') }} as week_start,
        {{ llm_start_of('month', 'requests.call_date') }} as month_start,
        case when requests.cost_basis <> 'priced' then chosen.fx_rate end as charged_fx_rate
    from {{ ref('int_llm__price_requests') }} as requests
    inner join {{ ref('int_llm__chosen_prices') }} as chosen on requests.rate_key = chosen.rate_key
    where chosen.alternative = 'actual'
)

select
    times.kind_key,
    times.quarter_micros,
    requests.from_micros - times.to_utc_micros as from_micros,
    requests.to_micros - times.to_utc_micros as to_micros,
    requests.prompt_from,
    coalesce(requests.prompt_to, 9000000000000000000) as prompt_to,
    requests.output_from,
    coalesce(requests.output_to, 9000000000000000000) as output_to,
    times.to_utc_micros,
    times.call_date,
    requests.week_start,
    requests.month_start,
    times.bill_date,
    requests.model,
    requests.rate_key,
    requests.charged_fx_rate
from {{ ref('int_llm__call_times') }} as times
inner join requests
    on times.kind_key = requests.kind_key
    and times.call_date = requests.call_date
    and times.time_band = requests.time_band
where times.quarter_micros + times.to_utc_micros < requests.to_micros
    and times.quarter_micros + times.to_utc_micros + 900000000 > requests.from_micros
