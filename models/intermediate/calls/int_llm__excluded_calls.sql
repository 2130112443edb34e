with exclusions as (
    select
        exclusions.*,
        coalesce(names.model, exclusions.match_value) as excluded_value
    from {{ ref('stg_llm__exclusions') }} as exclusions
    left join {{ ref('int_llm__model_names') }} as names
        on exclusions.match_on = 'model'
        and lower(exclusions.value) = names.logged_model
    where exclusions.problem is null
),

-- A join for each kind of match: with no exclusion of that kind, it reads no call.
matched as (
    {% for field in ['request_id', 'api_key', 'key_ends', 'source_file', 'model'] %}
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
            on {{ llm_match_field('logged', field) }} = exclusions.excluded_value
            and {{ llm_is_valid('exclusions', 'logged.call_date') }}
        where exclusions.match_field = '{{ field }}'
    {% endfor %}
)

select * from matched
qualify row_number() over (partition by row_key order by match_on, value, reason) = 1
