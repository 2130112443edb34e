{{ llm_read_seed(
    'llm_budgets',
    {
        'scope': ['total', 'team', 'biz_line', 'feature', 'model'], 'name': 'text',
        'monthly_amount': 'amount', 'valid_from': 'date', 'valid_to': 'date',
    },
    required=['scope', 'monthly_amount'],
) }}
