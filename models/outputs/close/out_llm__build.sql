-- depends_on: {{ ref('raw_llm__build') }}
-- depends_on: {{ ref('out_llm__close_blockers') }}
-- depends_on: {{ ref('out_llm__closing_parts') }}
{{ llm_after(['out_llm__notice']) }}
select
    '{{ invocation_id }}' as build_id,
    ({{ llm_books_fingerprint() }}) as books_fingerprint,
    first_day,
    currency,
    timezone,
    nullif({{ llm_start_date() }}, date '1900-01-01') as start_date,
    {{ llm_date_setting('llm_chargeback_from', '9999-01-01') }} as chargeback_from
from {{ ref('int_llm__gate') }}
