-- A breach fails the build, but only once the files that show it are written.
{{ llm_after(['out_llm__reports', 'out_llm__parquet']) }}
select {{ llm_message("
    {left(cast(month_start as string), 7)} {provider} {model}: the ledger has {" ~ llm_show('ledger_cost') ~ "}
    and the bill {" ~ llm_show('billed_cost') ~ "}{' (' || cause || ')'}. rpt_llm__reconciliation_daily shows the days.
    Add the missing calls or correct the price. If the variance is understood, put it in
    llm_accepted_variances.csv: {left(cast(month_start as string), 7)},{provider},{model},{" ~ llm_show('variance') ~ "},<reason>,<approved_by>
") }} as message
from {{ ref('rpt_llm__reconciliation') }}
where status = 'breach'
order by abs(variance) desc, month_start asc, provider asc, model asc
