select * from {{ ref('stg_llm__closed_months') }}
where false
