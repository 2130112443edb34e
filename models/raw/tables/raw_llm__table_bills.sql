{{ config(enabled=llm_reads_table('bills')) }}

with billed as (
    {{ llm_read_table(llm_table(
        'bills',
        {
            'date': 'date', 'month': 'month', 'provider': 'text', 'model': 'text', 'timezone': 'zone',
            'amount': 'amount', 'currency': 'text', 'input_tokens': 'count', 'output_tokens': 'count',
        },
        required=[['date', 'month'], ['provider'], ['amount'], ['currency']],
        other_names={'time_zone': 'timezone'},
    )) }}
)

select
    source_file,
    source_row,
    coalesce(
        problem,
        case
            when amount is null then 'amount is blank'
            when {{ llm_start_of('month', 'billed.date') }} <> billed.month
                then 'date ' || {{ llm_string('billed.date') }} || ' is not in its month, '
                || left({{ llm_string('billed.month') }}, 7)
        end
    ) as problem,
    provider,
    model,
    case when billed.date is null then 'month' else 'day' end as period,
    coalesce(billed.date, billed.month) as period_start,
    timezone,
    amount,
    currency,
    input_tokens,
    output_tokens,
    prompt_field
from billed
