{{ config(enabled=llm_reads_table('costs')) }}

with costs as (
    {{ llm_read_table(
        'costs',
        {
            'date': 'date', 'amount': 'amount', 'currency': 'text', 'feature': 'text', 'team': 'text',
            'provider': 'text', 'description': 'text',
        },
        required=[['date'], ['amount'], ['currency'], ['feature']],
    ) }}
)

select
    source_file,
    source_row,
    problem,
    costs.date as cost_date,
    amount,
    {{ llm_screened('currency') }} as currency,
    {{ llm_screened('feature') }} as feature,
    {{ llm_screened('team') }} as team,
    {{ llm_screened('provider') }} as provider,
    {{ llm_safe_text('description') }} as description
from costs
