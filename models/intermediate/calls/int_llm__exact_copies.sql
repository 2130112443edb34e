-- A log exported twice repeats millions of rows to the letter. Those need none of the sorts that
-- int_llm__duplicates settles the rest with.
with files as (
    select
        suspects.source_file,
        row_number() over (order by count(exclusions.value) > 0, suspects.source_file) as file_rank
    from {{ ref('int_llm__suspect_rows') }} as suspects
    left join {{ ref('stg_llm__exclusions') }} as exclusions
        on exclusions.match_on = 'source_file' and suspects.source_file = exclusions.value
    where {{ llm_is_due('suspects.logged_at') }}
    group by suspects.source_file
),

keyed as (
    select
        suspects.row_key,
        suspects.logged_at,
        files.file_rank,
        suspects.fingerprint,
        suspects.content_key,
        cast(files.file_rank as decimal(10, 0)) * 10000000000000000000 + suspects.row_key as place
    from {{ ref('int_llm__suspect_rows') }} as suspects
    inner join files on suspects.source_file = files.source_file
    anti join {{ ref('int_llm__rejected_calls') }} as rejected on suspects.row_key = rejected.row_key
    where suspects.content_key is not null and {{ llm_is_due('suspects.logged_at') }}
),

originals as (
    select cast(min(place) % 10000000000000000000 as bigint) as row_key
    from keyed
    group by fingerprint, content_key
)

select
    keyed.row_key,
    keyed.logged_at,
    files.source_file
from keyed
anti join originals on keyed.row_key = originals.row_key
inner join files on keyed.file_rank = files.file_rank
