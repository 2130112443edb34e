{#
    The archived calls and costs that today's files replace. A version of a file is its name and the
    close that last saw it. Rows are paired one to one, by each likeness in turn, with those of the
    file that carries that version on. Where a file is known to be the same, an unpaired row after
    the earliest paired one was deleted on purpose. One before it has expired, and stays.
#}
{% macro llm_replaced_logs(shapes) -%}
{%- set parts = ref('int_llm__closed_parts') -%}
{%- set version = 'shape, source_file, last_seen' -%}
{#- Each likeness: what must be equal, which rows may pair by it, and whether a pair proves the file the same. -#}
{%- set likenesses = [
    ('content_key', 'true', 'true'),
    ('request_id, row_at', 'request_id is not null', 'true'),
    ('request_id, amounts_key, cast(row_at as date)', 'request_id is not null', 'true'),
    ('shared_id, row_at, amounts_key', 'not may_be_rotated', 'is_timed'),
    ('shared_id, row_at, labels_key', 'not may_be_rotated', 'is_timed'),
    ('shared_id, row_at, source_row', 'true', 'is_timed'),
] -%}
{%- set is_paired = 'may_pair and position <= least(live_count, archived_count)' -%}
with live as (
    {%- for shape in shapes %}
    {{ 'union all' if not loop.first }}
    select source_file, {{ llm_row_likeness(shape) }}
    from ({{ llm_changed_rows(shape, parts) }}) as changed
    where not exists (
        select 1 from {{ parts }} as whole
        where whole.shape = '{{ shape }}' and whole.found_in = changed.source_file and whole.row_date = changed.row_date
    )
    {%- endfor %}
),

contested as (
    {%- for shape in shapes %}
    {{ 'union all' if not loop.first }}
    select row_key, parts.source_file, parts.last_seen, {{ llm_row_likeness(shape) }}
    from {{ llm_closed_rows(shape) }} as archived
    inner join {{ parts }} as parts on archived.part_id = parts.part_id
    where parts.shape = '{{ shape }}' and parts.found_in is null
        and parts.row_date in (select cast(live.row_at as date) from live where live.shape = '{{ shape }}')
    {%- endfor %}
),

copies as (
    select contested.shape, contested.source_file, contested.last_seen, held.source_file as found_in, 1 as row_count
    from contested
    inner join (select distinct shape, source_file, content_key from live) as held
        on contested.shape = held.shape and contested.content_key = held.content_key
    union all
    select {{ version }}, found_in, row_count from {{ parts }} where found_in is not null
),

-- The file of the same name if it holds any row as it was, else the one that holds most.
successors as (
    select {{ version }}, found_in
    from (select {{ version }}, found_in, sum(row_count) as row_count from copies group by all) as counted
    qualify row_number() over (
        partition by {{ version }} order by found_in = source_file desc, row_count desc, found_in asc
    ) = 1
),

both_sides as (
    -- By name: after `using`, Spark would give contested.* in another order.
    select
        row_key,
        source_file,
        last_seen,
        shape, source_row, row_at, is_timed, request_id, content_key, amounts_key, labels_key,
        false as is_live,
        coalesce(successors.found_in, source_file) as successor,
        -- A rotated log goes on from the instant at which the old one stopped.
        successors.found_in is null and row_at = max(row_at) over (partition by {{ version }}) as may_be_rotated
    from contested
    left join successors using ({{ version }})
    union all
    select
        cast(null as bigint) as row_key,
        source_file,
        cast(null as string) as last_seen,
        shape, source_row, row_at, is_timed, request_id, content_key, amounts_key, labels_key,
        true as is_live,
        source_file as successor,
        false as may_be_rotated
    from live
),

-- Two ids tell two calls apart, but an export may have gained or lost the column.
files_with_ids as (
    select shape, successor
    from both_sides
    where request_id is not null
    group by all
    having count(distinct is_live) = 2
),

unpaired_0 as (
    select both_sides.*, case when files_with_ids.successor is not null then request_id end as shared_id
    from both_sides
    left join files_with_ids
        on both_sides.shape = files_with_ids.shape and both_sides.successor = files_with_ids.successor
),

{% for alike, condition, _ in likenesses %}
{%- set rows = 'partition by shape, successor, ' ~ alike %}
tried_{{ loop.index }} as (
    select
        *,
        count(case when is_live and {{ condition }} then 1 end) over ({{ rows }}) as live_count,
        count(case when not is_live and {{ condition }} then 1 end) over ({{ rows }}) as archived_count,
        {{ condition }} as may_pair,
        row_number() over (
            {{ rows }}, is_live
            -- Of equal rows, the first are those that expire.
            order by
                may_be_rotated, source_file <> successor, last_seen desc, source_file, source_row desc, content_key
        ) as position
    from unpaired_{{ loop.index0 }}
),

{% if not loop.last %}
unpaired_{{ loop.index }} as (
    select
        row_key, source_file, last_seen, shape, source_row, row_at, is_timed, request_id, content_key,
        amounts_key, labels_key, is_live, successor, may_be_rotated, shared_id
    from tried_{{ loop.index }}
    where not ({{ is_paired }})
),
{% endif %}
{%- endfor %}

paired as (
    {%- for _, _, is_proof in likenesses %}
    {{ 'union all' if not loop.first }}
    select {{ version }}, successor, row_key, source_row, row_at, {{ is_proof }} as is_proof
    from tried_{{ loop.index }}
    where {{ is_paired }} and not is_live
    {%- if loop.first %}
        -- Equal rows in two files count once, so those of one file go together or stay together.
        and (source_file = successor or archived_count <= live_count)
    {%- endif %}
    {%- endfor %}
),

earliest_held as (
    select {{ version }}, min(first_at) as first_at, min(first_row) as first_row, max(last_row) as last_row
    from (
        select {{ version }}, row_at as first_at, source_row as first_row, source_row as last_row, is_proof
        from paired
        where source_file = successor
        union all
        select {{ version }}, first_at, first_row, last_row, true as is_proof
        from {{ parts }}
        where source_file = found_in
    ) as held
    group by {{ version }}
    having bool_or(is_proof)
),

directions as (
    select {{ version }}, coalesce(bool_and(last_row < row_of_day_before), false) as is_newest_first
    from (
        select *, lag(first_row) over (partition by {{ version }} order by row_date) as row_of_day_before
        from {{ parts }}
    ) as days
    group by {{ version }}
),

overtaken_parts as (
    select parts.part_id, earliest_held.*, directions.is_newest_first
    from {{ parts }} as parts
    inner join earliest_held using ({{ version }})
    inner join directions using ({{ version }})
    where parts.found_in is null and parts.row_date >= cast(earliest_held.first_at as date)
)

select shape, row_key from paired
{%- for shape in shapes %}
{%- set time = 'archived.' ~ llm_archived_shapes()[shape].time %}
union
select held.shape, archived.row_key
from {{ llm_closed_relation(shape) }} as archived
inner join overtaken_parts as held on archived.part_id = held.part_id
-- Logs expire by time or by line, and lines are seldom in the exact order of time.
where held.shape = '{{ shape }}' and {{ time }} >= held.first_at and coalesce(
    archived.source_row > held.first_row and (archived.source_row < held.last_row or not held.is_newest_first),
    {{ time }} > held.first_at
)
{%- endfor %}
{%- endmacro %}
