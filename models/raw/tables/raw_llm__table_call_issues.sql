{{ config(enabled='calls' in llm_table_shapes()) }}

{% set counts = ['calls'] + llm_usage_columns() %}
{% set texts = llm_call_texts() + ['response_cache'] %}
{% set fields = {} %}
{% for name in texts %}{% do fields.update({name: 'text'}) %}{% endfor %}
{% for name in counts %}{% do fields.update({name: 'count'}) %}{% endfor %}
{% set read = counts + llm_call_other_names() | list + ['response_cache', 'cache_hit', 'cache_mode', 'thinking_mode'] %}
{% set table = llm_named_table('calls') if 'calls' in llm_table_shapes() %}
{% set ignored = llm_ignored_counts(table, read) if table and execute else [] %}
{% set beside = {} %}
{% for count in ignored %}{% do beside.update({'other_' ~ loop.index: count.text}) %}{% endfor %}

with logged as (
    {{ llm_read_table('calls', fields, [], llm_call_other_names(), beside) }}
),

prompts as (
    select
        source_file,
        case
            {% for name in texts %}
                when {{ llm_is_prose(name) }} then '{{ name }}'
            {% endfor %}
        end as field
    from logged
),

counted as (
    select
        source_file,
        input_tokens is not null as has_input_tokens,
        output_tokens is not null as has_output_tokens,
        {% for name in counts %}
            coalesce({{ name }}, 0) as {{ name }},
        {% endfor %}
        {% for name in beside %}
            case
                when {{ llm_matches(name, '[0-9][0-9.,eE+]*') }} then try_cast(replace({{ name }}, ',', '') as double)
            end as {{ name }},
        {% endfor %}
        coalesce({{ llm_word('status') }}, 'ok') in ('ok', 'success', 'succeeded', 'completed', '200')
        and coalesce({{ llm_word('response_cache') }}, '') <> 'gateway_hit' as is_served,
        regexp_extract(lower(model), '{{ llm_count_patterns().no_output }}', 0) = '' as has_output_due
    from logged
    where problem is null
)

select
    'dropped_text' as kind,
    source_file,
    '"' || field || '" holds what looks like a prompt, which is left out' as detail,
    count(*) as row_count
from prompts
where field is not null
group by source_file, field

union all

{% for count in ignored %}
    {% set other = 'other_' ~ loop.index %}
    select
        '{{ 'unread_file' if count.kind.is_cache else 'assumed_usage' }}' as kind,
        source_file,
        {% if count.kind.is_cache %}
            {{ llm_literal(llm_cache_count_ignored(count.name)) }} as detail,
        {% elif count.kind.repeats == ['input_tokens + output_tokens'] %}
            '`{{ count.name }}` is not input_tokens plus output_tokens, which are priced' as detail,
        {% else %}
            '`{{ count.name }}` has a count that no rule reads, so the cost may be wrong' as detail,
        {% endif %}
        count(*) as row_count
    from counted
    where
        {{ other }} > {{ 'greatest(calls, ' ~ count.kind.most_events ~ ')' if count.kind.most_events else 0 }}
        {% for repeated in count.kind.repeats %}
            and {{ other }} <> {{ repeated }}
        {% endfor %}
    group by source_file

    union all
{% endfor %}

{% for name in ['input_tokens', 'output_tokens'] %}
    select
        'assumed_usage' as kind,
        source_file,
        '`{{ name }}` is empty on rows that have the other total, and is taken as 0' as detail,
        count(*) as row_count
    from counted
    where
        is_served and not has_{{ name }} and (has_input_tokens or has_output_tokens)
        and (has_output_due or has_output_tokens)
        and exists (select 1 from counted as others where others.has_{{ name }})
        {% for count in ignored %}
            {% if count.kind.repeats == ['input_tokens + output_tokens'] %}
                and coalesce(other_{{ loop.index }}, -1) <> input_tokens + output_tokens
            {% endif %}
        {% endfor %}
    group by source_file
    {{ 'union all' if not loop.last }}
{% endfor %}
