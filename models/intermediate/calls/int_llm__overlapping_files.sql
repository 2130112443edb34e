-- Two exports of one log agree on most rows of the time that they share. Two hosts' logs agree on
-- few, such as a cron job's. It matters only to rows with no id that are timed to the second.
with without_id as (
    select * from {{ ref('int_llm__compared_rows') }}
    where id_key is null
),

files_in_doubt as (
    select distinct source_file
    from (
        select
            source_file,
            min(source_file) over (partition by content_key) as first_file,
            max(source_file) over (partition by content_key) as last_file
        from without_id
        where mod(at_micros, 1000000) = 0
    ) as coarse
    where first_file <> last_file
),

held as (
    select
        repeated.source_file,
        repeated.row_identity,
        count(*) as row_count
    from (
        select
            source_file,
            content_key as row_identity
        from without_id
        union all
        select
            source_file,
            fingerprint as row_identity
        from {{ ref('int_llm__suspect_rows') }}
        where content_key is not null
    ) as repeated
    inner join files_in_doubt on repeated.source_file = files_in_doubt.source_file
    group by repeated.source_file, repeated.row_identity
),

in_both as (
    select
        these.source_file,
        those.source_file as other_file,
        sum(least(these.row_count, those.row_count)) as rows_in_both
    from held as these
    inner join held as those on these.row_identity = those.row_identity and these.source_file <> those.source_file
    group by these.source_file, those.source_file
),

moments as (
    select
        calls.source_file,
        calls.logged_micros + times.to_utc_micros as at_micros,
        count(*) as row_count
    from {{ ref('int_llm__checked_calls') }} as calls
    inner join files_in_doubt on calls.source_file = files_in_doubt.source_file
    inner join {{ ref('int_llm__call_times') }} as times
        on calls.kind_key = times.kind_key and calls.quarter_micros = times.quarter_micros
    group by calls.source_file, calls.logged_micros + times.to_utc_micros
),

spans as (
    select
        source_file,
        min(at_micros) as first_micros,
        max(at_micros) as last_micros
    from moments
    group by source_file
),

stretches as (
    select
        in_both.*,
        greatest(these.first_micros, those.first_micros) - 1 as just_before,
        least(these.last_micros, those.last_micros) as last_micros
    from in_both
    inner join spans as these on in_both.source_file = these.source_file
    inner join spans as those on in_both.other_file = those.source_file
),

-- How many rows a file has up to each moment, the two ends of each shared stretch among them.
running as (
    select
        source_file,
        at_micros,
        sum(sum(row_count)) over (partition by source_file order by at_micros) as rows_so_far
    from (
        select source_file, at_micros, row_count from moments -- noqa: LT09
        union all
        select source_file, just_before as at_micros, 0 as row_count from stretches -- noqa: LT09
        union all
        select source_file, last_micros as at_micros, 0 as row_count from stretches -- noqa: LT09
    ) as marks
    group by source_file, at_micros
),

mostly_in_the_other as (
    select
        stretches.source_file,
        stretches.other_file
    from stretches
    inner join running as opening
        on stretches.source_file = opening.source_file and stretches.just_before = opening.at_micros
    inner join running as closing
        on stretches.source_file = closing.source_file and stretches.last_micros = closing.at_micros
    where 2 * stretches.rows_in_both > closing.rows_so_far - opening.rows_so_far
)

select * from mostly_in_the_other
union distinct
select
    other_file as source_file,
    source_file as other_file
from mostly_in_the_other
