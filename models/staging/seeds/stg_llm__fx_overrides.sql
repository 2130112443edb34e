{{ llm_read_seed(
    'llm_fx_overrides',
    {
        'from_currency': 'currency', 'to_currency': 'currency', 'rate': 'fx_rate',
        'valid_from': 'date', 'valid_to': 'date', 'as_of': 'date', 'source': 'text',
    },
    required=['from_currency', 'to_currency', 'rate'],
) }}
