with exclusions as (
    select
        exclusions.*,
        coalesce(names.model, exclusions.match_value) as excluded_value
    from {{ ref('stg_llm__exclusions') }} as exclusions
    left join {{ ref('int_llm__model_names') }} as names
        on exclusions.match_on = 'model' and lower(exclusions.value) = names.logged_model
    where exclusions.problem is null
),

-- With no exclusions there is no field to match on, and no call is read.
fields as (
    select distinct match_field from exclusions
),

matched as (
    select
        logged.row_key,
        logged.source_file,
        logged.call_date,
        logged.month_start,
        logged.calls,
        logged.input_tokens,
        logged.output_tokens,
        exclusions.match_on,
        exclusions.value,
        exclusions.reason,
        exclusions.approved_by,
        row_number() over (
            partition by logged.row_key
            order by
                exclusions.match_on asc,
                {{ llm_by_bytes('exclusions.value') }} asc,
                {{ llm_by_bytes('exclusions.reason') }} asc nulls last
        ) as match_rank
    from {{ ref('int_llm__distinct_calls') }} as logged
    cross join fields
    inner join exclusions
        on fields.match_field = exclusions.match_field
        and case fields.match_field
            when 'request_id' then logged.request_id
            when 'api_key' then {{ llm_key_identity(llm_text('logged.api_key')) }}
            when 'key_ends' then left({{ llm_text('logged.api_key') }}, 14)
            when 'source_file' then logged.source_file
            when 'model' then logged.model
        end = exclusions.excluded_value
        and {{ llm_is_valid('exclusions', 'logged.call_date') }}
)

-- A call that several rows exclude is listed once.
select * from matched
where match_rank = 1
