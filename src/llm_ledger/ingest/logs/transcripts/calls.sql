-- A call is written as several lines, and again in a resumed session or a subagent's file.
-- A relay may give one id to many calls.
with lines as not materialized (
    select
        *,
        hash(source_file, source_row, position, request_id, input_tokens) as line
    from transcript_lines
    where awaited_agent is null
),

-- Only what is compared goes through the sorts below.
compared as (
    select
        line,
        case when request_id is null then line else hash(request_id) end as message,
        hash(session_id, agent_id) as thread,
        logged_at,
        try_cast(asked_at as timestamp) as asked_at,
        hash(http_request) as request,
        http_request is not null as has_request,
        coalesce(input_tokens, 0) as tokens_in,
        coalesce(output_tokens, 0) as tokens_out,
        stop_reason is not null as has_stopped,
        stop_reason = 'end_turn' as ends_turn,
        stop_reason is null and is_early as is_snapshot,
        awaits_stop and (is_early or always_logs_stop) as looks_unfinished,
        always_logs_stop,
        -- The last line has the counts. Of equals, the session's own comes before a subagent's.
        (-tokens_in - tokens_out, agent_id is not null, session_id, source_file, position) as merit
    from lines
),

paired as (
    select
        *,
        lag(struct_pack(
            logged_at, request, has_request, tokens_in, tokens_out, has_stopped, ends_turn, is_snapshot
        )) over in_order as earlier,
        row_number() over in_order as place,
        coalesce(asked_at > lag(logged_at) over in_order and asked_at <= logged_at, false)
            as was_asked_again
    from compared
    window in_order as (partition by message, thread order by logged_at, tokens_out, line)
),

numbered as (
    select
        *,
        count_if(case
            when earlier is null then false
            when has_request and earlier.has_request and request <> earlier.request then true
            -- A snapshot's input may be a placeholder, or grow as the provider runs a tool.
            when tokens_in <> earlier.tokens_in then not (
                earlier.is_snapshot
                and (earlier.tokens_in = 0 or not (is_snapshot or was_asked_again))
            )
            when not earlier.has_stopped then false
            when tokens_out <> earlier.tokens_out
                then was_asked_again or logged_at >= earlier.logged_at + interval 30 second
            -- Tools' results come between the lines of one call, but not after its turn's end.
            else was_asked_again and earlier.ends_turn
        end) over (partition by message, thread order by place) as call_number
    from paired
),

thread_calls as (
    select
        message,
        call_number,
        min(logged_at) as started_at,
        arg_min(line, merit) as line,
        min(merit) as best_merit,
        arg_min(tokens_in, merit) as last_in,
        max(tokens_out) as last_out,
        min(case when has_request then request end) as request,
        bool_or(has_stopped) as has_stopped,
        -- A count that grew is the last one, in the versions that leave out the stop reason.
        bool_and(looks_unfinished) and (bool_or(always_logs_stop) or min(tokens_out) = last_out)
            as is_unfinished
    from numbered
    group by message, thread, call_number
),

reused_ids as (
    select
        message,
        min((started_at, last_in)) as first_call
    from thread_calls
    group by message
    having
        max(call_number) > 0
        or min(nullif(last_in, 0)) <> max(last_in)
        or min(request) <> max(request)
        or (
            min(case when has_stopped then last_out end) <> max(case when has_stopped then last_out end)
            and max(started_at) >= min(started_at) + interval 30 second
        )
),

-- Under a reused id, a copy is known by its time and its input.
calls as (
    select
        min(started_at) as started_at,
        arg_min(line, best_merit) as line,
        bool_and(is_unfinished) as is_unfinished,
        coalesce(bool_or((started_at, last_in) <> first_call), false) as needs_own_id
    from thread_calls
    left join reused_ids using (message)
    group by message, case when first_call is not null then (started_at, last_in) end
),

-- The working folder moves about. A session belongs to the one that it began in.
projects as (
    select
        session_id,
        arg_min(feature, (logged_at, feature)) as project
    from lines
    group by session_id
)

select
    lines.* replace (
        started_at as logged_at,
        coalesce(project, feature) as feature,
        -- Or the ledger would merge the calls again.
        case
            when needs_own_id then request_id || '@' || epoch_ms(started_at) else request_id
        end as request_id,
        needs_own_id or is_logger_id as is_logger_id
    ),
    case when is_unfinished then 'assumed_usage' end as notice_kind,
    case when is_unfinished then {unfinished} end as notice_detail
from lines
inner join calls using (line)
left join projects using (session_id)

union all by name

select
    source_file,
    source_row,
    'missing_usage' as notice_kind,
    'a subagent ran, but its transcript is not in the folder' as notice_detail,
    true as notice_only
from transcript_lines
where awaited_agent is not null and awaited_agent not in (
    select agent_id from transcript_lines where agent_id is not null
)
