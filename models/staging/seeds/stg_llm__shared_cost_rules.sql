{{ llm_read_seed(
    'llm_shared_cost_rules',
    {
        'feature': 'text', 'driver': ['calls', 'tokens', 'cost', 'even', 'fixed'],
        'period': ['month', 'day'], 'team': 'text', 'weight': 'weight',
        'valid_from': 'date', 'valid_to': 'date', 'description': 'text',
    },
    required=['feature', 'driver'],
) }}
