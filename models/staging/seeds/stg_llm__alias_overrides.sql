{{ llm_read_seed(
    'llm_alias_overrides',
    {'alias': 'word', 'provider': 'word', 'model': 'word'},
    required=['alias', 'model'],
) }}
