with owners as (
    select * from {{ ref('stg_llm__owners') }}
),

logged as (
    select
        row_key,
        source_file,
        source_row,
        {{ llm_trimmed_tags() }},
        {{ llm_fact_columns() | join(', ') }},
        kind_key,
        logged_at,
        called_at,
        call_date,
        week_start,
        month_start,
        bill_date,
        model,
        rate_key,
        logged_cost,
        native_charged_cost,
        charged_cost
    from {{ ref('int_llm__distinct_calls') }}
),

-- With no team in the log, it is the business line, else the owner of the key, the user or the feature.
owned as (
    select
        logged.*,
        coalesce(logged.biz_line, by_key.team, by_key_ends.team, by_user.team, by_feature.team) as fallback_team
    from logged
    left join owners as by_key
        on by_key.match_field = 'api_key' and {{ llm_key_identity('logged.api_key') }} = by_key.match_value
        and {{ llm_is_valid('by_key', 'logged.call_date') }}
    left join owners as by_key_ends
        on by_key_ends.match_field = 'key_ends' and left(logged.api_key, 14) = by_key_ends.match_value
        and {{ llm_is_valid('by_key_ends', 'logged.call_date') }}
    left join owners as by_user
        on by_user.match_field = 'user_id' and logged.user_id = by_user.match_value
        and {{ llm_is_valid('by_user', 'logged.call_date') }}
    left join owners as by_feature
        on by_feature.match_field = 'feature' and logged.feature = by_feature.match_value
        and {{ llm_is_valid('by_feature', 'logged.call_date') }}
    left join {{ ref('int_llm__excluded_calls') }} as excluded on logged.row_key = excluded.row_key
    where excluded.row_key is null
)

select
    owned.row_key,
    owned.source_file,
    owned.source_row,
    {{ llm_first_of('owned.team', 'owned.fallback_team') }} as team,
    {{ llm_first_of('owned.biz_line', llm_first_of('owned.team', 'owned.fallback_team')) }} as biz_line,
    owned.feature,
    owned.user_id,
    owned.session_id,
    owned.operation_id,
    owned.api_key,
    sharing.feature is not null as is_shared,
    {{ llm_fact_columns() | join(', ') }},
    -- It was served, and its log does not say how much it used.
    not owned.has_usage and owned.status = 'ok' and owned.cost_basis = 'priced'
    and coalesce(owned.response_cache, '') <> 'gateway_hit' as lacks_usage,
    owned.kind_key,
    owned.logged_at,
    owned.called_at,
    owned.call_date,
    owned.week_start,
    owned.month_start,
    owned.bill_date,
    owned.model,
    owned.rate_key,
    owned.logged_cost,
    owned.native_charged_cost,
    owned.charged_cost
from owned
-- A call with no team is shared if its feature has a rule.
left join {{ ref('int_llm__sharing_periods') }} as sharing
    on case when owned.team is null and owned.fallback_team is null then owned.feature end = sharing.feature
    and {{ llm_is_valid('sharing', 'owned.call_date') }}
