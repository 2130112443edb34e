-- A breach fails the build, but only once the files that show it are written, and earlier months can close.
-- depends_on: {{ ref('out_llm__build') }}
{{ llm_after(['out_llm__reports', 'out_llm__parquet']) }}
select breach_message
from {{ ref('rpt_llm__reconciliation') }}
where status = 'breach'
order by abs(variance) desc, month_start asc, provider asc, model asc
