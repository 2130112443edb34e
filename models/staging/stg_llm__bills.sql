{% for rows in llm_live_inputs('bills') %}
    select
        source_file,
        source_row,
        problem,
        provider,
        model,
        period,
        period_start,
        timezone,
        amount,
        currency,
        input_tokens,
        output_tokens
    from {{ rows }}
    {{ 'union all' if not loop.last }}
{% endfor %}
