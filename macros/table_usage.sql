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


{# Each count that an ignored column may hold: its name, its kind, and SQL for it as text. #}
{% macro llm_ignored_counts(name, column) %}
    {%- set patterns, counts = llm_count_patterns(), [] -%}
    {%- if llm_count_name(name) and column.family != 'nested' -%}
        {%- do counts.append(dict(llm_count_name(name), name=name, column=column.sql, text=column.sql)) -%}
    {%- endif -%}
    {%- for key, pattern in {
        'cached_tokens': '[a-z_]*cache(d|_?(read|write|creation|hit))[a-z_]*(tokens|count|input)',
        'audio_tokens': 'audio_?tokens',
        'image_tokens': 'image_?tokens',
    }.items() if column.family in ('text', 'json', 'nested', 'other')
        and modules.re.search(patterns.holder, '_' ~ name ~ '_') and not modules.re.search(patterns.setting, '_' ~ name ~ '_') -%}
        {%- set text = llm_extract(llm_extract('lower(' ~ column.sql ~ ')', '"' ~ pattern ~ '" *: *[1-9][0-9]*'), '[0-9]+$') -%}
        {%- do counts.append(dict(llm_count_name(key), name=name ~ '.' ~ key, column=column.sql, text=text)) -%}
    {%- endfor -%}
    {{ return(counts) }}
{% endmacro %}


{# What follows the name of an ignored count of cached tokens. #}
{% macro llm_cache_count_ignored() %}
    {{ return(
        ' would be ignored, which can misprice the calls many times over. Rename it to cached_tokens,'
        ~ ' cache_write_tokens or cache_write_long_tokens, each counted within input_tokens, or remove it.'
    ) }}
{% endmacro %}


{#
    Two columns of a call. unread_counts lists each ignored count that repeats none of the row's own, as
    `cache:name`, `total:name` or `other:name`. has_matching_total says that an ignored total is input plus output.
#}
{% macro llm_unread_counts(ignored) -%}
    {%- set unread, totals = [llm_string('null')], ['false'] -%}
    {%- for count in ignored -%}
        {%- set other, is_total = 'other_' ~ loop.index, count.repeats == ['input_tokens + output_tokens'] -%}
        {%- set tests = [other ~ ' > ' ~ count.most_events, other ~ ' > coalesce(calls, 0)' if count.most_events else 'true'] -%}
        {%- for sum in count.repeats -%}
            {%- do tests.append(other ~ ' <> ' ~ modules.re.sub('\\w+', 'coalesce(' ~ llm_decimal('\\g<0>', 20, 0) ~ ', 0)', sum)) -%}
        {%- endfor -%}
        {%- set entry = ('cache:' if count.is_cache else 'total:' if is_total else 'other:') ~ count.name -%}
        {%- do unread.append('case when ' ~ tests | join(' and ') ~ " then '" ~ entry ~ "' end") -%}
        {%- do totals.append('not (' ~ tests[-1] ~ ')') if is_total -%}
    {%- endfor -%}
    nullif({{ llm_join(',', unread | join(',\n')) }}, '') as unread_counts,
    coalesce({{ totals | join(' or ') }}, false) as has_matching_total
{%- endmacro %}
