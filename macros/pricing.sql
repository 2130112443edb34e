{#
    The price formula. For each rate of the price book: the part of the cost that it goes to, and
    the units that it is charged on. Every token falls under exactly one rate, but for the
    response-write rate, which is a premium. The rare kinds come first, so that a log without them
    adds its zeros once for each batch of calls and not for each call.
#}
{% macro llm_charges() %}
    {% set hit = "case when response_cache = 'hit' then output_tokens else 0 end" %}
    {% set generated = "case when response_cache = 'hit' then 0 else %s end" %}
    {{ return({
        'web_search_per_k': ('search', 'web_searches'),
        'response_hit_per_mtok': ('response_hit', hit),
        'response_write_per_mtok': ('response_write', hit | replace("'hit'", "'write'")),
        'input_audio_per_mtok': ('input', 'input_audio_tokens - cached_audio_tokens'),
        'input_image_per_mtok': ('input', 'input_image_tokens - cached_image_tokens'),
        'cache_read_audio_per_mtok': ('cache_read', 'cached_audio_tokens'),
        'cache_read_image_per_mtok': ('cache_read', 'cached_image_tokens'),
        'output_audio_per_mtok': ('output', generated % 'output_audio_tokens'),
        'output_image_per_mtok': ('output', generated % 'output_image_tokens'),
        'cache_write_long_per_mtok': ('cache_write', 'cache_write_long_tokens'),
        'cache_write_per_mtok': ('cache_write', 'cache_write_tokens - cache_write_long_tokens'),
        'cache_read_per_mtok': ('cache_read', 'cached_tokens - (cached_audio_tokens + cached_image_tokens)'),
        'input_per_mtok': ('input', 'input_tokens - cached_tokens - cache_write_tokens'
            ~ ' - (input_audio_tokens - cached_audio_tokens + input_image_tokens - cached_image_tokens)'),
        'output_per_mtok': ('output', generated % 'output_tokens - (output_audio_tokens + output_image_tokens)'),
    }) }}
{% endmacro %}


{# The same calls with no cache at all: every token at its plain rate. #}
{% macro llm_no_cache_charges() %}
    {{ return({
        'input_per_mtok': ('input', 'input_tokens - input_audio_tokens - input_image_tokens'),
        'input_audio_per_mtok': ('input', 'input_audio_tokens'),
        'input_image_per_mtok': ('input', 'input_image_tokens'),
        'output_per_mtok': ('output', 'output_tokens - output_audio_tokens - output_image_tokens'),
        'output_audio_per_mtok': ('output', 'output_audio_tokens'),
        'output_image_per_mtok': ('output', 'output_image_tokens'),
        'web_search_per_k': ('search', 'web_searches'),
    }) }}
{% endmacro %}


{# The column of int_llm__rates that holds a rate for one token or search. #}
{% macro llm_unit_rate(rate, prefix='') -%}
    {{ prefix }}{{ rate.split('_per_')[0] }}_rate
{%- endmacro %}


{#
    Units times rates, over the named parts or all of them. It is null where a rate is needed and
    unknown, or where the units are too many, unless the gate has ruled out both (`are_known`).
    The columns of a call and of int_llm__rates must be in scope.
#}
{% macro llm_total(charges, parts=none, prefix='', are_known=false) -%}
    {%- set terms = [] -%}
    {%- for rate, (part, units) in charges.items() if parts is none or part in parts -%}
        {%- set product = llm_product(('cast(' if are_known else 'try_cast(') ~ units ~ ' as decimal(15, 0))', llm_unit_rate(rate, prefix)) -%}
        {%- do terms.append(product if are_known else 'case when ' ~ units ~ ' = 0 then 0 else ' ~ product ~ ' end') -%}
    {%- endfor -%}
    ({{ llm_add(terms) }})
{%- endmacro %}


{#
    What calls cost, whole or in the named parts. A gateway hit is free, and what the biller
    charged (already converted, in `charged`) stands for the whole and belongs to no part.
    `known_charges` narrows the formula to these, whose rates must not be null.
#}
{% macro llm_cost(parts=none, prefix='', charged='charged_cost', known_charges=none) -%}
    {{ 'cast' if known_charges else 'try_cast' }}(case
        when response_cache = 'gateway_hit' then 0
        when {{ charged }} is not null then {{ charged if parts is none else 0 }}
        else {{ llm_total(known_charges or llm_charges(), parts, prefix, are_known=known_charges is not none) }}
    end as decimal(34, 18))
{%- endmacro %}


{#
    A listed rate, less the discount and converted, for one token or search. Rounded once.
    One that reaches 10,000 does not fit, and is unknown.
#}
{% macro llm_effective_rate(rate, listed, discount_rate, fx_rate) -%}
    try_cast(cast(round(
        cast({{ listed }} * cast(1 - {{ discount_rate }} as decimal(5, 4)) as decimal(20, 12)) * {{ fx_rate }}, 12
    ) as decimal(22, 12)) * {{ '0.001' if rate.endswith('_per_k') else '0.000001' }} as decimal(22, 18))
{%- endmacro %}
