{#
    A row of rpt_llm__reconciliation that is in breach, and what to do about it. The amounts of
    llm_accepted_variances add up, so the line that it offers holds only what is not yet accepted.
#}
{% macro llm_breach_message() -%}
    {%- set month = 'left(cast(month_start as string), 7)' -%}
    {%- set rest = '(variance - coalesce(accepted_amount, 0))' -%}
    {%- set advice -%}
        case
            when sign({{ rest }}) <> sign(variance) then 'More is accepted than there is: lower the accepted amount.'
            when model = '(other)' and variance < 0
                then 'Put the fees or tax of the bill in costs/, with this provider, or add the missing calls.'
            when model = '(other)'
                then 'Put the credits of the bill in costs/, and blank the provider of lines there that are billed apart.'
            when cause = 'price_mismatch' then 'Correct the price or the discount.'
            when cause = 'unlogged_usage' and variance < 0 then 'Add the missing calls.'
            when cause = 'overlogged_usage' and variance > 0
                then 'Look for calls that are logged twice, or add the bill of the account that they are on.'
            when variance < 0 then 'Add the missing calls, put the fees of the bill in costs/, or correct the price.'
            else 'Look for a discount, calls that are logged twice, or calls or lines of costs/ that are on another bill.'
        end
    {%- endset -%}
    {{ llm_message("
        {" ~ month ~ "} {provider} {model}: the ledger has {" ~ llm_show('ledger_cost') ~ "}
        and the bill {" ~ llm_show('billed_cost') ~ "}{' (' || cause || ')'}{
            ', and ' || " ~ llm_show('accepted_amount') ~ " || ' is accepted'
        }. rpt_llm__reconciliation_daily shows the days. {" ~ advice ~ "} If the variance is understood, add to
        llm_accepted_variances.csv: {" ~ month ~ "},{provider},{model},{" ~ llm_show(rest) ~ "},<reason>,<approved_by>
    ") }}
{%- endmacro %}
