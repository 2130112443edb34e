-- For which features does caching pay, and where do the writes cost more than the reads save?
select
    feature,
    model,
    cache_owner,
    {{ llm_ratio('sum(cached_tokens)', 'sum(input_tokens)') }} as prompt_hit_rate,
    {{ llm_ratio('sum(cached_tokens)', 'sum(cache_write_tokens)') }} as reads_per_write,
    sum(no_cache_cost - cost) as saving
from {{ ref('fct_llm__calls') }}
group by feature, model, cache_owner
having sum(no_cache_cost - cost) <> 0
order by saving
