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
