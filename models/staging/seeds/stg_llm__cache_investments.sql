{{ llm_read_seed(
    'llm_cache_investments',
    {'date': 'date', 'amount': 'amount', 'description': 'text'},
    required=['date', 'amount'],
) }}
