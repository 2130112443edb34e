{% for rows in llm_live_inputs('costs') %}
    select
        source_file,
        source_row,
        problem,
        cost_date,
        amount,
        currency,
        feature,
        team,
        provider,
        description
    from {{ rows }}
    {{ 'union all' if not loop.last }}
{% endfor %}
