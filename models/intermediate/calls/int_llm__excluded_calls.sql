with exclusions as (
    select
        exclusions.*,
        coalesce(names.model, exclusions.value) as match_value
    from {{ ref('stg_llm__exclusions') }} as exclusions
    left join {{ ref('int_llm__model_names') }} as names
        on exclusions.match_on = 'model'
        and lower(exclusions.value) = names.logged_model
    where exclusions.problem is null
),

-- A join for each kind of match: with no exclusion of that kind, it reads no call.
matched as (
    {% for match_on in ['request_id', 'api_key', 'source_file', 'model'] %}
        {{ 'union all' if not loop.first }}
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
            exclusions.approved_by
        from {{ ref('int_llm__distinct_calls') }} as logged
        inner join exclusions
            on logged.{{ match_on }} = exclusions.match_value
            and {{ llm_is_valid('exclusions', 'logged.call_date') }}
        where exclusions.match_on = '{{ match_on }}'
    {% endfor %}
)

select * from matched
qualify row_number() over (partition by row_key order by match_on, value, reason) = 1
