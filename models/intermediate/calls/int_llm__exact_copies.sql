{{ config(materialized='incremental') }}
{% set since = llm_keep_days('int_llm__row_digests') %}

-- A log exported twice repeats millions of rows to the letter. Those need none of the sorts that
-- int_llm__duplicates settles the rest with.
with suspects as (
    select * from {{ ref('int_llm__suspect_rows') }}
    where content_key is not null and kept_day >= {{ since }}
),

-- The copy that stays is the first in the first file that is not excluded.
files as (
    select
        names.source_file,
        row_number() over (order by count(exclusions.value) > 0, {{ llm_by_bytes('names.source_file') }}) as file_rank
    from (select distinct source_file from suspects) as names
    left join {{ ref('stg_llm__exclusions') }} as exclusions
        on exclusions.match_on = 'source_file' and names.source_file = exclusions.value
    group by names.source_file
),

-- The file's rank and the row's key in one number, so that a single min finds the first of the first.
placed as (
    select
        suspects.*,
        {{ llm_decimal('files.file_rank', 10, 0) }} * 9000000000000000000 + suspects.row_key as place
    from suspects
    inner join files on suspects.source_file = files.source_file
    left join {{ ref('int_llm__rejected_calls') }} as rejected on suspects.row_key = rejected.row_key
    where rejected.row_key is null
),

originals as (
    select cast(mod(min(place), 9000000000000000000) as bigint) as row_key
    from placed
    group by fingerprint, content_key
)

select
    placed.row_key,
    placed.source_file,
    placed.kept_day
from placed
left join originals on placed.row_key = originals.row_key
where originals.row_key is null
