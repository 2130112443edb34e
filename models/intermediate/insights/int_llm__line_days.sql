-- depends_on: {{ ref('int_llm__gate') }}
{% set in_prompt = 'usage.input_cost + usage.cache_read_cost + usage.cache_write_cost' %}
{% set read_discount = 'cast(rates.input_rate - rates.cache_read_rate as double)' %}
{# A biller's charge has no parts, so it is taken to lie evenly on its tokens. #}
{% set charged_rate = llm_ratio('usage.charged_cost', 'usage.input_tokens + usage.output_tokens') %}

select
    usage.call_date,
    coalesce(usage.biz_line, case when sharing.feature is null then '(unknown)' else '(shared)' end) as biz_line,
    usage.model,
    {% for count in ['calls', 'input_tokens', 'cached_tokens', 'output_tokens'] %}
        {{ llm_count('usage.' ~ count) }} as {{ count }},
    {% endfor %}
    cast({{ llm_sum('usage.cost') }} as double) as cost,
    {% for name, amount, tokens in [
        ('prompt_cost', in_prompt, 'input_tokens'),
        ('output_cost', 'usage.output_cost + usage.response_hit_cost + usage.response_write_cost', 'output_tokens'),
        ('cacheable_cost', 'usage.input_tokens * ' ~ read_discount, 'input_tokens'),
    ] %}
        {{ llm_steady_sum('coalesce(' ~ charged_rate ~ ' * usage.' ~ tokens ~ ', ' ~ amount ~ ')') }} as {{ name }}
        {{- ',' if not loop.last }}
    {% endfor %}
from {{ ref('int_llm__usage_daily') }} as usage
inner join {{ ref('int_llm__rates') }} as rates on usage.rate_key = rates.rate_key
left join {{ ref('int_llm__sharing_periods') }} as sharing
    on case when usage.team is null then usage.feature end = sharing.feature
    and {{ llm_is_valid('sharing', 'usage.call_date') }}
where usage.cost > 0
group by all
