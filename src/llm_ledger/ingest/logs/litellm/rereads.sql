with

stored as materialized (
    select
        *,
        split_part(request_id, '#', 1) as call_id,
        -- A call's fees and further models are rows of their own, which share its fate.
        coalesce(split_part(request_id, '#', 2), '') as piece
    from logged_calls
    where is_read is not null
),

-- The row that made a response says whose it is, its model, and that an id of any shape is the response's.
made as (
    select
        stored_id as call_id,
        true as is_known,
        min(columns(['model', 'team', 'biz_line', 'feature', 'user_id', 'session_id', 'api_key']))
    from stored
    where not is_read
    group by stored_id
),

named as (
    select
        stored.* replace (
            coalesce(stored_id, case when is_known then call_id end) as stored_id,
            coalesce(stored.model, made.model) as model,
            coalesce(stored.team, made.team) as team,
            coalesce(stored.biz_line, made.biz_line) as biz_line,
            coalesce(stored.feature, made.feature) as feature,
            coalesce(stored.user_id, made.user_id) as user_id,
            coalesce(stored.session_id, made.session_id) as session_id,
            coalesce(stored.api_key, made.api_key) as api_key
        )
    from stored left join made using (call_id)
),

judged as (
    select
        *,
        case
            when stored_id is null then
                case when is_read and likeness is not null and row_number() over alike > 1
                    then 'guessed' end
            when is_read and likeness is not null and row_number() over same > 1 then 'repeated'
            -- A response in the background has no usage until it is read.
            when not is_read and likeness is null and count(likeness) over whole > 0 then 'paid'
            -- One record of a call can count the searches of which another has only the fee.
            when piece = 'tools' and max(web_searches) over whole > 0 then 'paid'
        end as verdict
    from named
    window
        whole as (partition by stored_id),
        same as (
            partition by stored_id, piece
            order by likeness is null, is_read, output_tokens desc, input_tokens desc, logged_at,
                source_file, source_row
        ),
        alike as (
            partition by likeness, piece
            order by is_read, stored_id is null, logged_at, source_file, source_row, request_id
        )
)

select * from logged_calls where is_read is null

union all by name
select * exclude (call_id, piece, verdict) from judged where verdict is null

union all by name
select
    source_file,
    source_row,
    case when verdict = 'guessed' then 'assumed_usage' else 'duplicate' end as notice_kind,
    case
        when verdict = 'guessed'
            then 'a retrieval with the model and tokens of another row is taken for the same '
                || 'batch or response, and counts once'
        else 'a batch or response that is retrieved again counts once'
    end as notice_detail,
    true as notice_only
from judged
where verdict in ('guessed', 'repeated') and piece = ''
