{{ config(enabled=llm_reads_table('bills')) }}

with billed as (
    {{ llm_read_table(
        'bills',
        {
            'date': 'date', 'month': 'month', 'provider': 'text', 'model': 'text', 'timezone': 'text',
            'amount': 'amount', 'currency': 'text', 'input_tokens': 'count', 'output_tokens': 'count',
        },
        required=[['date', 'month'], ['provider'], ['amount'], ['currency']],
        other_names={'time_zone': 'timezone'},
    ) }}
)

select
    source_file,
    source_row,
    coalesce(
        problem,
        case
            when amount is null then 'amount is blank'
            when last_day(billed.date) <> last_day(billed.month)
                then {{ llm_message('date {billed.date} is not in its month, {left(cast(billed.month as string), 7)}') }}
        end
    ) as problem,
    {{ llm_screened('provider') }} as provider,
    {{ llm_screened('model') }} as model,
    case when billed.date is null then 'month' else 'day' end as period,
    coalesce(billed.date, billed.month) as period_start,
    {{ llm_screened('timezone') }} as timezone,
    amount,
    {{ llm_screened('currency') }} as currency,
    input_tokens,
    output_tokens
from billed
