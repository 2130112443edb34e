-- Calls of one model and size that start within two seconds, in two log folders, pair off one to one.
with timed_rows as (
    select
        compared.*,
        same.call_key
    from {{ ref('int_llm__compared_rows') }} as compared
    inner join {{ ref('int_llm__same_calls') }} as same on compared.row_key = same.row_key
    where compared.is_timed
),

fullest_rows as (
    select
        *,
        row_number() over (partition by call_key order by input_tokens desc, output_tokens desc, size_key asc)
            as row_rank
    from timed_rows
),

started as (
    select
        call_key,
        max(case when row_rank = 1 then size_key end) as size_key,
        min(at_micros) as starts_at,
        min(log_folder) || ' ' || max(log_folder) as logs,
        count(case when not has_providers_id then 1 end) = 0 as has_providers_id,
        min({{ llm_by_bytes("(tags || '|' || source_file)") }}) as tie_break
    from fullest_rows
    group by call_key
),

calls as (
    select
        *,
        case
            when starts_at <= lag(starts_at) over (partition by size_key order by starts_at) + 2000000 then 0 else 1
        end as starts_burst
    from started
),

in_bursts as (
    select
        *,
        {{ llm_hash(['size_key', 'sum(starts_burst) over (partition by size_key order by starts_at)']) }} as burst
    from calls
),

-- Calls on one side are never the same: those of one log or, if several logs have them, those with
-- the providers' ids.
sided as (
    select
        *,
        case
            when
                has_providers_id and min(logs) over (partition by burst, has_providers_id)
                <> max(logs) over (partition by burst, has_providers_id)
                then ''
            else logs
        end as side
    from in_bursts
),

numbered as (
    select
        *,
        row_number() over (partition by burst, side order by starts_at, tie_break, call_key) as place,
        count(*) over (partition by burst, side) as calls_on_side,
        abs(2 * starts_at - min(starts_at) over (partition by burst) - max(starts_at) over (partition by burst))
            as off_centre
    from sided
),

-- In each burst, the side that has most calls leads, and the others look for theirs in it. Among
-- equals, the one nearest the middle reaches most of the others.
led as (
    select
        *,
        case
            when side = first_value(side) over (
                partition by burst order by calls_on_side desc, off_centre asc, side asc
            ) then 1
            else 0
        end as leads
    from numbered
),

within_reach as (
    select
        *,
        1 + coalesce(sum(leads) over (
            partition by burst order by starts_at range between unbounded preceding and 2000001 preceding
        ), 0) as first_place,
        sum(leads) over (
            partition by burst order by starts_at range between unbounded preceding and 2000000 following
        ) as last_place
    from led
),

in_turn as (
    select
        *,
        row_number() over (partition by burst, side order by place) as turn
    from within_reach
    where leads = 0 and first_place <= last_place
),

-- Each takes the first leader within its reach that comes after those of the earlier turns. That is the
-- later of its own first_place and the last turn's leader plus one, which the running max gives.
followers as (
    select
        *,
        turn + max(first_place - turn) over (partition by burst, side order by turn) as leaders_place
    from in_turn
),

pairs as (
    select
        followers.call_key,
        leaders.call_key as same_as
    from followers
    inner join led as leaders on followers.burst = leaders.burst and followers.leaders_place = leaders.place
    where leaders.leads = 1 and followers.leaders_place <= followers.last_place
),

-- A log that has both knows that they are two.
told_apart as (
    select distinct pairs.call_key
    from pairs
    inner join timed_rows as these on pairs.call_key = these.call_key
    inner join timed_rows as those on pairs.same_as = those.call_key and these.log_folder = those.log_folder
)

select pairs.* from pairs
left join told_apart on pairs.call_key = told_apart.call_key
where told_apart.call_key is null
