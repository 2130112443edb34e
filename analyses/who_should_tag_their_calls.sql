-- Where does untagged cost come from? Each row is a candidate for llm_owners.
select
    api_key,
    feature,
    model,
    min(source_file) as source_file,
    sum(calls) as calls,
    sum(cost) as cost
from {{ ref('fct_llm__calls') }} as untagged
where team is null and not exists (
    select 1 from {{ ref('fct_llm__allocations') }} as shares
    where shares.feature = untagged.feature
)
group by api_key, feature, model
order by cost desc nulls last
