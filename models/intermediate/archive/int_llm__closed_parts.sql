{{ llm_depend_on_inputs() }}
{% set files = llm_files_read() %}

{% if not llm_closed_relation('parts') %}
    select
        *,
        cast(null as string) as found_in,
        false as is_same_file
    from {{ llm_closed('parts') }} as parts
{% else %}
with archived_files as (
    select distinct
        source_file,
        digest
    from {{ llm_closed('parts') }} as parts
),

live_files as ({{ files }}),

{% for name, these, others in [('gone', 'archived', 'live'), ('new', 'live', 'archived')] %}
    {{ name }}_files as (
        select
            *,
            row_number() over (partition by digest order by source_file) as copy_number
        from (select * from {{ these }}_files except select * from {{ others }}_files) as files
    ),
{% endfor %}

-- A file with the same bytes, under its own name or a new one, needs no row compared.
by_file as (
    select
        parts.*,
        coalesce(live_files.source_file, new_files.source_file) as found_in,
        coalesce(live_files.source_file, new_files.source_file) is not null as is_same_file
    from {{ llm_closed('parts') }} as parts
    left join live_files on parts.source_file = live_files.source_file and parts.digest = live_files.digest
    left join gone_files on parts.source_file = gone_files.source_file and parts.digest = gone_files.digest
    left join new_files on gone_files.digest = new_files.digest and gone_files.copy_number = new_files.copy_number
),

live_parts as (
    select
        source_file,
        row_date,
        {{ llm_part_fingerprint('calls') }} as fingerprint
    from ({{ llm_changed_rows('calls', 'by_file') }}) as changed
    group by source_file, row_date
),

-- Nor does a day of calls that a table, or a file that has grown, holds as it was.
sought_days as (
    select
        part_id,
        source_file,
        row_date,
        last_seen,
        split_part(fingerprint, '/', 1) as fingerprint
    from by_file
    where shape = 'calls' and found_in is null
),

-- Two hosts can have equal days, so days pair off one to one, and first those that kept their file.
numbered_days as (
    {% for days, others in [('sought_days', 'live_parts'), ('live_parts', 'sought_days')] %}
        {{ 'union all' if not loop.first }}
        select
            {{ 'these.part_id' if loop.first else 'null as part_id' }},
            these.source_file,
            these.row_date,
            these.fingerprint,
            row_number() over (
                partition by these.row_date, these.fingerprint
                order by those.source_file is null, these.source_file{{ ', these.last_seen desc' if loop.first }}
            ) as nth
        from {{ days }} as these
        left join (select distinct source_file, row_date, fingerprint from {{ others }}) as those
            on these.source_file = those.source_file
            and these.row_date = those.row_date
            and these.fingerprint = those.fingerprint
    {% endfor %}
),

by_day as (
    select
        sought.part_id,
        live.source_file as found_in
    from numbered_days as sought
    inner join numbered_days as live
        on sought.row_date = live.row_date and sought.fingerprint = live.fingerprint and sought.nth = live.nth
    where sought.part_id is not null and live.part_id is null
)

select
    by_file.{{ llm_closed_columns().parts | join(', by_file.') }},
    coalesce(by_file.found_in, by_day.found_in) as found_in,
    by_file.is_same_file
from by_file
left join by_day on by_file.part_id = by_day.part_id
{% endif %}
