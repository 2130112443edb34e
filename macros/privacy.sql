{#
    Secrets are cut short and prompts are dropped, as tables, seeds and closed months enter the ledger.
    src/llm_ledger/ingest/privacy.py does the same for files, and explains the patterns.
#}

{% macro llm_privacy_patterns() %}
    {% set start = '(c?sk[-_]|xai-|gsk_|pplx-|hf_|r8_|fw_|nvapi-|tgp_|gh[pousr]_|github_pat_|AIza|AQ[.]|ABSK'
        ~ '|bedrock-api-key-|eyJ|ya29[.]|jina_|tvly-|lsv2_|dapi|bce-v3/|xox[abp]-|[Bb]earer |Basic '
        ~ '|([Kk][Ee][Yy]|[Tt][Oo][Kk][Ee][Nn]|[Ss][Ee][Cc][Rr][Ee][Tt]|[Pp][Aa][Ss][Ss][Ww][Oo][Rr][Dd])=)' %}
    {% set part, uuid = '[A-Za-z0-9_+/=-]', '[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}' %}
    {% set no_word = '[a-z][0-9]*[A-Z]{2}|[a-z][0-9]+[A-Z]|[A-Z][0-9]+[a-z]|[a-z][A-Z]([0-9]|[a-z][A-Z])' %}
    {% set of_a_sentence = '(the|an?|this|that|my|me|your?|our|it|is|are|was|to|about|I)' %}
    {{ return({
        'like_a_key': '(^|[^A-Za-z0-9])' ~ start ~ part ~ '{20}',
        'random': start ~ part ~ '*([a-z][A-Z]|[A-Za-z0-9]{16}|' ~ uuid ~ ')',
        'sure_key': 'AKIA[A-Z0-9]{16}|[0-9a-f]{32}[.][a-z0-9]{0,15}[A-Z]|^pa-[A-Za-z0-9_-]{43}$|://[^/: ]+:[^/ ]+@',
        'bare_key': '[A-Za-z0-9]{32}|^(ms-)?' ~ uuid ~ '$|^ASIA[A-Z0-9]{16}$|^sk-[A-Za-z0-9]{15}',
        'no_words': '^(' ~ part ~ '{0,24}(' ~ no_word ~ ')){3}',
        'many_words': '([^\\s&/|>-]\\S*\\s[\\s&/|>-]*){11}\\S',
        'prose': '(\\S+ +){3}\\S+ *[\\r\\n]\\s*\\S|\\S *[\\r\\n]\\s*(\\S+\\s+){3}\\S|[。？！]',
        'prose_in_an_id': '\\S *[\\r\\n]\\s*\\S|\\S( +[a-z]\\S*){5}|\\S +\\S+ +\\S+[?]|，|([^ -~][ -~]*){70}'
            ~ '|\\S +' ~ of_a_sentence ~ ' +\\S+ +\\S|\\S +\\S+ +' ~ of_a_sentence ~ ' +\\S'
            ~ '|^([Pp][Ll][Ee][Aa][Ss][Ee]|[Ww][Hh][Aa][Tt]|[Hh][Oo][Ww]|[Ww][Hh][Yy]|[Ww][Rr][Ii][Tt][Ee]'
            ~ '|[Ee][Xx][Pp][Ll][Aa][Ii][Nn]|[Tt][Rr][Aa][Nn][Ss][Ll][Aa][Tt][Ee]'
            ~ '|[Ss][Uu][Mm][Mm][Aa][Rr][Ii][SsZz][Ee])( +\\S+){3}',
    }) }}
{% endmacro %}


{# Whether any of the named patterns is found. Long ones are slow on Postgres, so each waits for a sign that all its matches have. #}
{% macro llm_looks(text, names) -%}
    {%- set patterns, signs = llm_ledger.llm_privacy_patterns(), {
        'like_a_key': '[._= /]|[ikxy]-|xox|AIza|ABSK|eyJ|dapi', 'sure_key': '[.:]|AKIA|pa-', 'no_words': '[A-Z]',
        'bare_key': '[A-Za-z0-9]{12}', 'many_words': '\\s\\S*\\s', 'prose': '[\\r\\n。？！]',
    } -%}
    ({% for name in names %}
        {{- ' or ' if not loop.first }}{{ llm_ledger.llm_contains(text, signs[name]) ~ ' and ' if name in signs }}
        {{- llm_ledger.llm_contains(text, patterns[name]) }}
    {%- endfor %})
{%- endmacro %}


{# A key's ends, then the start of its SHA-256. Where LiteLLM has logged that hash, it is its own. #}
{% macro llm_cut_short(key) -%}
    left({{ key }}, 7) || '...' || right({{ key }}, 4) || '#' || left(case
        when {{ llm_ledger.llm_matches(key, '[0-9a-f]{64}') }} then {{ key }} else {{ llm_ledger.llm_spell('sha256', key) }}
    end, 12)
{%- endmacro %}


{# The text of an `api_key`, cut short if it may be the secret itself. #}
{% macro llm_safe_key(text) -%}
    {%- set trimmed = llm_ledger.llm_trim(text) -%}
    case
        when length({{ text }}) >= 18 and length({{ trimmed }}) >= 18
            and {{ llm_ledger.llm_looks(trimmed, ['like_a_key', 'sure_key', 'bare_key', 'no_words']) }}
            then {{ llm_ledger.llm_cut_short(trimmed) }}
        else {{ text }}
    end
{%- endmacro %}


{# Any other text, cut short if it holds a secret. #}
{% macro llm_safe_text(text) -%}
    case
        when
            length({{ text }}) >= 18 and (
                {{ llm_ledger.llm_looks(text, ['sure_key']) }}
                or ({{ llm_ledger.llm_looks(text, ['like_a_key']) }} and {{ llm_ledger.llm_looks(text, ['random']) }})
            )
            then {{ llm_ledger.llm_cut_short(llm_ledger.llm_trim(text)) }}
        else {{ text }}
    end
{%- endmacro %}


{# Whether the text of an input's column looks like a prompt. Each pattern needs a space or a letter beyond ASCII. #}
{% macro llm_is_prose(name, text) -%}
    {%- set is_id = name in ('request_id', 'user_id', 'session_id', 'operation_id') -%}
    {%- set signs = ['prose'] if name in ('team', 'biz_line') else ['prose', 'many_words'] -%}
    length({{ text }}) >= 10 and (
        length({{ text }}) > {{ 1000 if is_id else 200 }}
        or {{ llm_contains(text, '[^!-~]') }} and {{ llm_looks(text, signs + ['prose_in_an_id'] if is_id else signs) }}
    )
{%- endmacro %}


{# A column of an input, by its name, fit to be stored. #}
{% macro llm_screened(name, is_prose=none) -%}
    {%- set is_choice = name in ('provider', 'service_tier', 'region', 'status', 'response_cache', 'cache_owner') -%}
    case
        when {{ is_prose or llm_is_prose(name, name) }} then {{ "'(text)'" if is_choice else 'null' }}
        else {{ llm_safe_key(name) if name == 'api_key' else llm_safe_text(name) }}
    end
{%- endmacro %}


{# Whether a message may show a value that stood where a number or a time should. #}
{% macro llm_is_quotable(text) -%}
    length({{ text }}) <= 40 and not {{ llm_looks(text, ['like_a_key', 'sure_key', 'bare_key', 'no_words', 'prose', 'many_words', 'prose_in_an_id']) }}
{%- endmacro %}


{# What a key is matched by: the digest of one that was cut short, and otherwise its name. #}
{% macro llm_key_identity(key) -%}
    case when {{ key }} like '%...____#____________' then right({{ key }}, 13) else {{ key }} end
{%- endmacro %}


{#
    A seed's `match_on` and `value` as the field of the calls to compare, and what it must equal.
    A key may be named by its ends alone, as in sk-proj...WXYZ.
#}
{% macro llm_match_columns() -%}
    case when match_on = 'api_key' and value like '_______...____' then 'key_ends' else match_on end as match_field,
    case when match_on = 'api_key' then {{ llm_key_identity('value') }} else value end as match_value
{%- endmacro %}


{% macro llm_match_field(calls, field) -%}
    {%- if field == 'api_key' -%}
        {{ llm_key_identity(calls ~ '.api_key') }}
    {%- elif field == 'key_ends' -%}
        left({{ calls }}.api_key, 14)
    {%- else -%}
        {{ calls }}.{{ field }}
    {%- endif -%}
{%- endmacro %}


{# What a rule matches, fit for pages, which are passed around. A long key may be a secret of an unknown form. #}
{% macro llm_shown_value() -%}
    case
        when match_on = 'api_key' and length(value) > 16 and {{ llm_key_identity('value') }} = value
            then left(value, 4) || '...' || right(value, 4)
        else value
    end
{%- endmacro %}
