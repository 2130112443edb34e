{{ llm_read_seed(
    'llm_accepted_variances',
    {
        'month': 'month', 'provider': 'word', 'model': 'word', 'amount': 'amount',
        'reason': 'text', 'approved_by': 'text',
    },
    required=['month', 'provider', 'amount'],
) }}
