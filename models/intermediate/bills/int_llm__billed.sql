select
    lines.provider,
    lines.month_start,
    lines.period,
    lines.period_start,
    lines.measure,
    lines.model,
    lines.source_file,
    lines.currency,
    lines.amount,
    -- Both sides of a month convert at its first day's rate, so that rates cause no variance.
    fx.fx_rate,
    lines.input_tokens,
    lines.output_tokens
from {{ ref('int_llm__bill_lines') }} as lines
inner join {{ ref('int_llm__bill_versions') }} as versions
    on lines.source_file = versions.source_file
    and lines.provider = versions.provider
    and lines.measure = versions.measure
    and lines.period = versions.period
    and lines.period_start = versions.period_start
left join {{ ref('int_llm__fx_rates') }} as fx
    on lines.currency = fx.currency and {{ llm_is_valid('fx', 'lines.month_start') }}
where versions.is_current
