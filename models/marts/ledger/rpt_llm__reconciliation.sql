-- int_llm__variances has the figures. This adds what to do about a breach.
with worded as (
    select
        *,
        left({{ llm_string('month_start') }}, 7) as month_text,
        {{ llm_show('ledger_cost') }} as ledger_text,
        {{ llm_show('billed_cost') }} as billed_text,
        -- The amounts of llm_accepted_variances add up, so the line that is offered holds only the rest.
        {{ llm_show('unaccepted') }} as unaccepted_text,
        ' (' || cause || ')' as any_cause,
        ', and ' || {{ llm_show('accepted_amount') }} || ' is accepted' as any_accepted,
        case
            when sign(unaccepted) <> sign(variance) then 'More is accepted than there is: lower the accepted amount.'
            when model = '(other)' and variance < 0
                then 'Put the fees or tax of the bill in costs/, with this provider, or add the missing calls.'
            when model = '(other)'
                then 'Put the credits of the bill in costs/, '
                || 'and blank the provider of lines there that are billed apart.'
            when cause = 'price_mismatch' then 'Correct the price or the discount.'
            when cause = 'unlogged_usage' and variance < 0 then 'Add the missing calls.'
            when cause = 'overlogged_usage' and variance > 0
                then 'Look for calls that are logged twice, or add the bill of the account that they are on.'
            when variance < 0 then 'Add the missing calls, put the fees of the bill in costs/, or correct the price.'
            else 'Look for a discount, calls that are logged twice, '
            || 'or calls or lines of costs/ that are on another bill.'
        end as advice
    from {{ ref('int_llm__variances') }}
)

select
    month_start,
    provider,
    model,
    billed_cost,
    billed_tokens,
    logged_cost,
    logged_tokens,
    calls_without_usage,
    ledger_cost,
    variance,
    variance_rate,
    usage_variance,
    price_variance,
    cause,
    uncovered_cost,
    accepted_amount,
    status,
    case when status = 'breach' then {{ llm_message("
        {month_text} {provider} {model}: the ledger has {ledger_text} and the bill {billed_text}{any_cause}{any_accepted}.
        rpt_llm__reconciliation_daily shows the days. {advice} If the variance is understood, add to
        llm_accepted_variances.csv: {month_text},{provider},{model},{unaccepted_text},<reason>,<approved_by>
    ") }} end as breach_message
from worded
