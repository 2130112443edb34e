-- depends_on: {{ ref('raw_llm__build') }}
select
    '{{ invocation_id }}' as build_id,
    ({{ llm_books_fingerprint() }}) as books_fingerprint,
    {{ llm_literal(tojson(llm_charges())) }} as price_formula
