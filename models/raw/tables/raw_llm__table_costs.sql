{{ config(enabled=llm_reads_table('costs')) }}

with costs as (
    {{ llm_read_table(llm_table(
        'costs',
        {
            'date': 'date', 'amount': 'amount', 'currency': 'text', 'feature': 'text', 'team': 'text',
            'provider': 'text', 'description': 'note',
        },
        required=[['date'], ['amount'], ['currency'], ['feature']],
    )) }}
)

select
    source_file,
    source_row,
    problem,
    costs.date as cost_date,
    amount,
    currency,
    feature,
    team,
    provider,
    description,
    prompt_field
from costs
