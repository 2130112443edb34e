select {{ llm_fingerprint() }} as fingerprint
from {{ ref('stg_llm__calls') }}
group by all
having count(*) > 1
