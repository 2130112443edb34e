{# Counts in the ignored columns of llm_calls_relation. src/llm_ledger/ingest/logs/usage/count_names.py explains the patterns. #}

{% macro llm_count_patterns() %}
    {{ return({
        'setting': '_(max|min|limits?|budget|remaining|left|quota|window|per|rate|ratio|pct|percent|avg|tps|price'
            ~ '|pricing|cost|usd|spend|savings?|saved|discount|latency|first|ids?|key|hash|version|index'
            ~ '|estimated?|cumulative|enabled|ttl|age|status|code|level|effort|is|has|score|expires|at|size'
            ~ '|bytes|entries|results|text|prediction|cpu|gpu|memory|mem|disk|retention|timeout|expiry'
            ~ '|breakpoints?|points?|lookups|tier|shard|control|name|namespace|type|seed|threshold'
            ~ '|similarity|date|throughput|steps|requested|tokenizer|business)_'
            ~ '|^_(api_|auth_|access_|page_|user_|session_)?token_$|_usage_requests_$|_character_$|research_'
            ~ '|_(prompt|response|completion)_character|_usage_(hour|day|week|month|year)_',
        'media': '(audio|video|speech|billed|billable).*_(ms|secs?|seconds|minutes|duration)_',
        'timing': '_(ms|s|secs?|seconds|minutes|duration|time|timestamp|ts|ttft|speed)_',
        'count': 'token|_toks?_|usage|eval_count|character|_(thinking|thoughts?|reasoning|units)_|search(es'
            ~ '|_(requests|calls|count|queries))|_images_|image_count|用量',
        'cache': 'cache|缓存',
        'uncached': '_(un|non_?|no_?|not_)cached?|_cache_miss(es)?',
        'flag': 'cache|缓存|thinking|reasoning',
        'events': '_(hits|misses)_',
        'no_output': 'embed|rerank|moderation|voyage|(^|[-/])(bge|gte|e5)-|minilm',
        'holder': 'usage|tokens|details|^_(raw_|api_|llm_)?(response|result|meta|metadata|extras?|stats|metrics'
            ~ '|billing|response_metadata)_$',
    }) }}
{% endmacro %}


{% macro llm_count_repeats() %}
    {{ return({
        'audio': ['input_audio_tokens', 'output_audio_tokens', 'cached_audio_tokens'],
        'image': ['input_image_tokens', 'output_image_tokens', 'cached_image_tokens'],
        'cache|缓存': [
            'cached_tokens',
            'cache_write_tokens',
            'cache_write_long_tokens',
            'cached_tokens + cache_write_tokens',
            'cache_write_tokens - cache_write_long_tokens',
        ],
        'reasoning|thinking|thought': ['reasoning_tokens'],
        'search': ['web_searches'],
        'video|tool': [],
        'prompt|input|_in_': ['input_tokens', 'input_tokens - cached_tokens - cache_write_tokens'],
        'completion|output|candidates|_out_|eval': ['output_tokens', 'output_tokens - reasoning_tokens'],
        'total|^_(n_|num_)?(tokens?|usage)(_count|_used|_usage)?_$': ['input_tokens + output_tokens'],
    }) }}
{% endmacro %}


{# What a normalised name counts, or none if it is no usage. #}
{% macro llm_count_name(name) %}
    {%- set patterns, found, repeats = llm_count_patterns(), [], [] -%}
    {%- for kind, pattern in patterns.items() if modules.re.search(pattern, '_' ~ name ~ '_') -%}
        {%- do found.append(kind) -%}
    {%- endfor -%}
    {%- set is_count = 'media' in found or ('timing' not in found and ('count' in found or 'cache' in found)) -%}
    {%- set subject = modules.re.sub(patterns.uncached, '_input', '_' ~ name ~ '_') -%}
    {%- for words, sums in llm_count_repeats().items() if 'timing' not in found and modules.re.search(words, subject) -%}
        {%- do repeats.append(sums) -%}
    {%- endfor -%}
    {{ return({
        'is_cache': modules.re.search(patterns.cache, subject) is not none,
        'most_events': (63 if 'events' in found else 1) if 'flag' in found and 'token' not in name else 0,
        'repeats': repeats[0] if repeats else [],
    } if is_count and 'setting' not in found else none) }}
{% endmacro %}


{# Each count that the table's other columns may hold: its name, its kind, and SQL for it as text. #}
{% macro llm_ignored_counts(table, read) %}
    {%- set patterns, counts = llm_count_patterns(), [] -%}
    {%- set nested_keys = {
        'cached_tokens': '[a-z_]*cache(d|_?(read|write|creation|hit))[a-z_]*(tokens|count|input)',
        'audio_tokens': 'audio_?tokens',
        'image_tokens': 'image_?tokens',
    } -%}
    {%- for column in llm_columns(table.sql) if llm_normalised(column.name) not in read -%}
        {%- set name, quoted = llm_normalised(column.name), adapter.quote(column.name) -%}
        {%- set is_nested = modules.re.search('[]<]|^(struct|map|variant)', column.type) -%}
        {%- set text = 'cast(' ~ ('to_json(' ~ quoted ~ ')' if is_nested else quoted) ~ ' as string)' -%}
        {%- if llm_count_name(name) and not is_nested -%}
            {%- do counts.append({'name': name, 'kind': llm_count_name(name), 'text': text}) -%}
        {%- endif -%}
        {%- if llm_type_family(column.type) == 'other' and modules.re.search(patterns.holder, '_' ~ name ~ '_')
            and not modules.re.search(patterns.setting, '_' ~ name ~ '_') -%}
            {%- for key, pattern in nested_keys.items() -%}
                {%- do counts.append({
                    'name': name ~ '.' ~ key,
                    'kind': llm_count_name(key),
                    'text': "regexp_extract(regexp_extract(lower(" ~ text ~ "), '\"" ~ pattern
                        ~ "\" *: *[1-9][0-9]*', 0), '[0-9]+$', 0)",
                }) -%}
            {%- endfor -%}
        {%- endif -%}
    {%- endfor -%}
    {{ return(counts) }}
{% endmacro %}


{% macro llm_cache_count_ignored(name) %}
    {{ return(
        name ~ ' would be ignored, which can misprice the calls many times over. Rename it to cached_tokens,'
        ~ ' cache_write_tokens or cache_write_long_tokens, each counted within input_tokens, or remove it.'
    ) }}
{% endmacro %}
