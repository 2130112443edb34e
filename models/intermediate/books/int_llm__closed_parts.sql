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
by_day as (
    select
        by_file.part_id,
        live_parts.source_file as found_in
    from by_file
    inner join live_parts on by_file.row_date = live_parts.row_date and by_file.fingerprint = live_parts.fingerprint
    where by_file.shape = 'calls' and by_file.found_in is null
    qualify row_number() over (
        partition by by_file.source_file, by_file.row_date, by_file.fingerprint
        order by by_file.last_seen desc, live_parts.source_file = by_file.source_file desc, live_parts.source_file asc
    ) = 1
)

select
    by_file.{{ llm_closed_columns().parts | join(', by_file.') }},
    coalesce(by_file.found_in, by_day.found_in) as found_in,
    by_file.is_same_file
from by_file
left join by_day on by_file.part_id = by_day.part_id
{% endif %}
