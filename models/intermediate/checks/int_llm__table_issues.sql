{{ config(enabled=llm_table_shapes() | length > 0) }}

{% if 'calls' in llm_table_shapes() %}
    with lists as (
        select
            source_file,
            unread_counts,
            count(*) as row_count
        from {{ ref('raw_llm__table_calls') }}
        where unread_counts is not null and problem is null
        group by source_file, unread_counts
    ),

    -- An entry is a count's family, a colon and its name, as in total:total_tokens.
    entries as (
        select
            lists.source_file,
            {{ llm_split_part('lists.unread_counts', ',', 'places.id + 1') }} as entry,
            lists.row_count
        from lists
        cross join {{ llm_numbers(200) }} as places
    ),

    unread as (
        select
            source_file,
            left(entry, 5) as family,
            substr(entry, 7) as count_name,
            row_count
        from entries
        where entry <> ''
    ),

    half_counted as (
        select
            source_file,
            case when input_tokens is null then 'input_tokens' else 'output_tokens' end as count_name,
            {{ llm_word('status') }} as status,
            {{ llm_word('response_cache') }} as response_cache
        from {{ ref('raw_llm__table_calls') }}
        where
            (input_tokens is null) <> (output_tokens is null)
            and problem is null
            and not has_matching_total
            -- An embedding has no output.
            and (output_tokens is not null or not {{ llm_contains('lower(model)', llm_count_patterns().no_output) }})
    ),

    -- A total that no row has is not missing: the table does not log it.
    logged_totals as (
        (
            select 'input_tokens' as count_name from {{ ref('raw_llm__table_calls') }}
            where input_tokens is not null and problem is null
            limit 1
        )
        union all
        (
            select 'output_tokens' as count_name from {{ ref('raw_llm__table_calls') }}
            where output_tokens is not null and problem is null
            limit 1
        )
    )

    select
        case when family = 'cache' then 'unread_file' else 'assumed_usage' end as kind,
        source_file,
        case
            when family = 'cache' then count_name || '{{ llm_cache_count_ignored() }}'
            when family = 'total' then '`' || count_name || '` is not input_tokens plus output_tokens, which are priced'
            else '`' || count_name || '` has a count that no rule reads, so the cost may be wrong'
        end as detail,
        cast(sum(row_count) as bigint) as row_count
    from unread
    group by source_file, family, count_name

    union all

    select
        'assumed_usage' as kind,
        source_file,
        '`' || count_name || '` is empty on rows that have the other total, and is taken as 0' as detail,
        count(*) as row_count
    from half_counted
    where
        {{ llm_is_good_status('status') }}
        and response_cache is distinct from 'gateway_hit'
        and count_name in (select logged_totals.count_name from logged_totals)
    group by source_file, count_name

    union all
{% endif %}

{% for shape in llm_table_shapes() %}
    select
        'dropped_text' as kind,
        source_file,
        '"' || prompt_field || '" holds what looks like a prompt, which is left out' as detail,
        count(*) as row_count
    from {{ ref('raw_llm__table_' ~ shape) }}
    where prompt_field is not null
    group by source_file, prompt_field
    {{ 'union all' if not loop.last }}
{% endfor %}
