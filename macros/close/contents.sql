{# What a close holds, as queries that any engine can run and store. #}

{% macro llm_close_header(close) %}
    {{ return({
        'format_version': 1,
        'first_month': close.months[0].strftime('%Y-%m'),
        'last_month': close.name,
        'closed_at': close.closed_at | replace(' ', 'T') ~ 'Z',
        'reason': close.reason,
        'previous_close': close.previous,
        'previous_seal': close.seals.get(close.previous),
        'vars': llm_vars_in_force(),
    }) }}
{% endmacro %}


{# The books of the months that are closing, by the name of each table's file. #}
{% macro llm_close_tables(close) %}
    {% set months %}
        {%- for month in close.months %}
        {{ 'union all' if not loop.first }}
        select
            date '{{ month }}' as month_start,
            timestamp '{{ close.closed_at }}' as closed_at,
            cast({{ llm_literal(close.reason) if close.reason else 'null' }} as string) as reason,
            {{ llm_chargeback_mode("date '" ~ month ~ "'") }} as mode,
            '{{ close.name }}' as closed_in,
            '{{ close.currency }}' as currency,
            '{{ close.timezone }}' as timezone,
            nullif({{ llm_start_date() }}, date '1900-01-01') as start_date
        {%- endfor %}
    {% endset %}
    {% set closing = " between date '" ~ close.months[0] ~ "' and date '" ~ close.start ~ "'" %}
    {{ return({
        'months': months,
        'journal': 'select * from ' ~ ref('fct_llm__journal') ~ ' where posting_month' ~ closing,
        'chargeback': 'select posting_month, team, amount, mode from ' ~ ref('rpt_llm__chargeback')
            ~ ' where posting_month' ~ closing,
        'allocations': 'select * from ' ~ ref('fct_llm__allocations') ~ ' where '
            ~ llm_start_of('month', 'period_start') ~ closing,
        'reconciliation': 'select * from ' ~ ref('rpt_llm__reconciliation') ~ ' where month_start' ~ closing,
    }) }}
{% endmacro %}


{#
    The calls near the month's end that belong to it. Time zones move a call by up to two days, and
    a copy logged after midnight may be the one that gave it its tags.
#}
{% macro llm_last_calls(close) -%}
    with last_days as (
        select row_key, request_id
        from {{ ref('int_llm__distinct_calls') }}
        where call_date >= date '{{ close.end }}' - 5 and call_date < date '{{ close.end }}'
    )

    select row_key from last_days
    union
    select row_key
    from {{ ref('int_llm__duplicates') }}
    where kept_row_key in (select last_days.row_key from last_days)
    union
    select row_key
    from {{ ref('int_llm__checked_calls') }}
    where logged_at >= date '{{ close.end }}' - 2 and logged_at < date '{{ close.end }}' + 3
        and request_id in (select last_days.request_id from last_days)
{%- endmacro %}


{# The rows with no id that are calls of their own, though other files have equal rows. #}
{% macro llm_own_calls() -%}
    select row_key
    from (
        select
            row_key,
            min(source_file) over (partition by content_key) <> max(source_file) over (partition by content_key)
                as is_in_two_files,
            max(copies) over (partition by content_key, source_file) as most_copies
        from (
            select compared.*, count(*) over (partition by same.call_key) as copies
            from {{ ref('int_llm__compared_rows') }} as compared
            inner join {{ ref('int_llm__same_calls') }} as same on compared.row_key = same.row_key
            where compared.id_key is null
        ) as counted
    ) as judged
    where is_in_two_files and most_copies = 1
{%- endmacro %}


{#
    Every usable row of an input up to the month's end, as it was read: from today's files, or from
    the archive where those have lost it. `last_calls` is a table of llm_last_calls.
#}
{% macro llm_rows_to_keep(close, shape, last_calls) -%}
    {%- set time = llm_archived_shapes()[shape].time -%}
    {%- set columns = llm_input_columns(shape) | join(', ') -%}
    select {{ columns }}, '{{ close.name }}' as last_seen, cast({{ time }} as date) as row_date
        {%- if shape == 'calls' %}, row_key in ({{ llm_own_calls() }}) as is_own_call{% endif %}
    from {{ ref('stg_llm__' ~ shape) }} as live
    {%- if shape == 'calls' %}
    where (logged_at < date '{{ close.end }}' - 2 or row_key in (select row_key from {{ last_calls }}))
        and row_key not in (select row_key from {{ ref('int_llm__rejected_calls') }})
    {%- else %}
    where {{ time }} < date '{{ close.end }}' and problem is null and not exists (
        select 1 from {{ ref('int_llm__checked_' ~ shape) }} as staged
        where staged.reject_reason is not null
            and staged.source_file = live.source_file
            and staged.{{ time }} = live.{{ time }}
            and staged.source_row is not distinct from live.source_row
            and staged.amount is not distinct from live.amount
    )
    {%- endif %}
    {%- if shape == 'bills' %}
        -- Cut off at the month's end, a version that lost could no longer be told from the winner.
        and not exists (
            select 1
            from {{ ref('int_llm__bill_versions') }} as versions
            left join {{ ref('stg_llm__provider_aliases') }} as spellings on versions.provider = spellings.provider
            where not versions.is_current
                and versions.source_file = live.source_file
                and versions.period = live.period
                and versions.period_start = live.period_start
                and (versions.measure = 'money') = (live.amount is not null)
                and {{ llm_word('live.provider') }} in (versions.provider, spellings.alias)
        )
    {%- endif %}
    {%- if shape in llm_shapes_to_restore() %}
    union all
    select {{ columns }}, last_seen, cast({{ time }} as date) as row_date
        {%- if shape == 'calls' %}, is_own_call or row_key in ({{ llm_own_calls() }}) as is_own_call{% endif %}
    from ({{ llm_restored_rows(shape) }}) as restored
    {%- endif %}
{%- endmacro %}


{# All the parts in force after this close. One that an earlier close stores keeps its place. #}
{% macro llm_parts_to_keep(close, last_calls) -%}
    {%- set same = ['shape', 'source_file', 'row_date', 'fingerprint', 'first_row', 'last_row'] -%}
    with kept as (
        {%- for shape, fields in llm_archived_shapes().items() %}
        {{ 'union all' if not loop.first }}
        select
            '{{ shape }}' as shape,
            source_file,
            last_seen,
            row_date,
            count(*) as row_count,
            cast(min({{ fields.time }}) as timestamp) as first_at,
            min(source_row) as first_row,
            max(source_row) as last_row,
            {{ llm_part_fingerprint(shape) }}{{ ' || ' ~ llm_conclusions_fingerprint() if shape == 'calls' }} as fingerprint
        from ({{ llm_rows_to_keep(close, shape, last_calls) }}) as kept_rows
        group by source_file, last_seen, row_date
        {%- endfor %}
    ),

    {%- for name, parts in {'wanted': 'kept', 'stored': ref('int_llm__closed_parts')}.items() %}
    {{ name }} as (
        select
            *,
            {{ llm_hash(same) }} as part_key,
            row_number() over (partition by {{ same | join(', ') }} order by last_seen) as copy_number
        from {{ parts }}
    ),
    {%- endfor %}

    digests as (
        select source_file, '{{ close.name }}' as last_seen, digest from ({{ llm_files_read() }}) as files
        union
        select source_file, last_seen, digest from stored
    )

    select
        coalesce(stored.part_id, {{ close.name | replace('-', '') }}000000000 + row_number() over (
            order by wanted.shape, wanted.source_file, wanted.last_seen, wanted.row_date
        )) as part_id,
        coalesce(stored.stored_in, '{{ close.name }}') as stored_in,
        {%- for column in llm_closed_columns().parts if column not in ('part_id', 'stored_in') %}
        {{ 'digests' if column == 'digest' else 'wanted' }}.{{ column }}{{ ',' if not loop.last }}
        {%- endfor %}
    from wanted
    left join stored on wanted.part_key = stored.part_key and wanted.copy_number = stored.copy_number
    left join digests on wanted.source_file = digests.source_file and wanted.last_seen = digests.last_seen
{%- endmacro %}


{# The rows of the parts that no earlier close stores. `parts` is a table of llm_parts_to_keep. #}
{% macro llm_rows_to_store(close, shape, last_calls, parts) -%}
    select parts.part_id, kept.{{ llm_input_columns(shape) | reject('eq', 'row_key') | join(', kept.') }}
        {{- ', kept.is_own_call' if shape == 'calls' }}
    from ({{ llm_rows_to_keep(close, shape, last_calls) }}) as kept
    inner join {{ parts }} as parts
        on kept.source_file = parts.source_file and kept.last_seen = parts.last_seen and kept.row_date = parts.row_date
    where parts.shape = '{{ shape }}' and parts.stored_in = '{{ close.name }}'
{%- endmacro %}
