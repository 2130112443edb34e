-- No row while nothing is closed, so that no call is read.
with books as (
    select {{ llm_add_months('max(month_start)', 1) }} as first_open_day
    from {{ ref('stg_llm__closed_months') }}
    having count(*) > 0
),

parts as (
    select * from {{ ref('int_llm__closed_parts') }}
),

-- Closes keep a few copies that were logged just after their month, and zones move a call by up to two days.
live_calls as (
    select live.*
    from {{ ref('stg_llm__calls') }} as live
    inner join books on live.logged_at < cast(books.first_open_day + 3 as timestamp)
    where live.problem is null
        and not exists (
            select 1 from parts
            where parts.shape = 'calls' and parts.found_in = live.source_file and parts.is_same_file
        )
        and not exists (
            select 1 from parts
            where parts.shape = 'calls' and parts.found_in = live.source_file
                and parts.row_date = cast(live.logged_at as date)
        )
),

live_costs as (
    select live.*
    from {{ ref('stg_llm__costs') }} as live
    inner join books on live.cost_date < books.first_open_day + 3
    where live.problem is null
        and not exists (
            select 1 from parts
            where parts.shape = 'costs' and parts.found_in = live.source_file
        )
),

live_days as (
    select distinct cast(logged_at as date) as row_date from live_calls
),

-- An archived call can pair only with one of its day, or of the next or the last in another zone.
sought_parts as (
    select distinct parts.part_id
    from parts
    inner join live_days on live_days.row_date between parts.row_date - 1 and parts.row_date + 1
    where parts.found_in is null
),

call_rows as (
    select
        true as is_live,
        cast(null as bigint) as part_id,
        row_key,
        {{ llm_logged_columns('calls') }}
    from live_calls
    union all
    select
        false as is_live,
        part_id,
        row_key,
        {{ llm_logged_columns('calls') }}
    from {{ ref('stg_llm__closed_calls') }}
    where part_id in (select sought_parts.part_id from sought_parts)
),

timed_calls as (
    select
        *,
        case
            when clock = 'local' then {{ llm_micros(llm_to_utc('logged_at', llm_zone('llm_log_timezone'))) }}
            else {{ llm_micros('logged_at') }}
        end as at_micros
    from call_rows
),

cost_rows as (
    select
        true as is_live,
        cast(null as bigint) as part_id,
        cast(null as bigint) as row_key,
        {{ llm_logged_columns('costs') }}
    from live_costs
    union all
    select
        false as is_live,
        part_id,
        row_key,
        {{ llm_logged_columns('costs') }}
    from {{ ref('stg_llm__closed_costs') }}
    where part_id in (
        select parts.part_id from parts
        where parts.found_in is null
    )
),

-- What tells whether an archived row and a live one are the same, and what a message says of each.
both_sides as (
    select
        is_live,
        part_id,
        row_key,
        'calls' as shape,
        source_file,
        source_row,
        cast(logged_at as date) as row_date,
        {{ llm_instant('at_micros - mod(at_micros, 1000000)') }} as row_at,
        clock <> 'date' as is_timed,
        case
            -- An earlier release archived a response's id as LiteLLM wraps it, which no row has today.
            when request_id like 'resp_bGl0ZWxsbT%' and is_logger_id is null then null
            else {{ llm_request_id() }}
        end as request_id,
        is_logger_id is not null as is_id_judged,
        {{ llm_word('model') }} as subject,
        {{ llm_text('team') }} as team,
        {{ llm_message('{coalesce(input_tokens, 0)} tokens in and {coalesce(output_tokens, 0)} out') }} as amounts,
        {{ llm_hash([
            'coalesce(calls, 1)', 'coalesce(input_tokens, 0)', 'coalesce(cached_tokens, 0)',
            'coalesce(cache_write_tokens, 0)', 'coalesce(cache_write_long_tokens, 0)',
            'coalesce(input_audio_tokens, 0)', 'coalesce(cached_audio_tokens, 0)', 'coalesce(input_image_tokens, 0)',
            'coalesce(cached_image_tokens, 0)', 'coalesce(output_tokens, 0)', 'coalesce(reasoning_tokens, 0)',
            'coalesce(output_audio_tokens, 0)', 'coalesce(output_image_tokens, 0)', 'coalesce(web_searches, 0)',
        ]) }} as amounts_key,
        {{ llm_content_key('calls') }} as content_key
    from timed_calls
    union all
    select
        is_live,
        part_id,
        row_key,
        'costs' as shape,
        source_file,
        source_row,
        cost_date as row_date,
        cast(cost_date as timestamp) as row_at,
        false as is_timed,
        null as request_id,
        false as is_id_judged,
        {{ llm_text('feature') }} as subject,
        {{ llm_text('team') }} as team,
        upper({{ llm_text('currency') }}) || ' ' || {{ llm_show('amount') }} as amounts,
        {{ llm_hash([llm_money('amount'), llm_word('currency')]) }} as amounts_key,
        {{ llm_content_key('costs') }} as content_key
    from cost_rows
)

select
    both_sides.*,
    case
        when both_sides.is_timed then both_sides.row_at < {{ llm_to_utc('books.first_open_day', llm_zone()) }}
        else both_sides.row_at < cast(books.first_open_day as timestamp)
    end as is_in_closed_month
from both_sides
cross join books
