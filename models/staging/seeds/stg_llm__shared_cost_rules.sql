with written as (
    {{ llm_seed_texts('llm_shared_cost_rules', '
        feature, driver, period, team, weight, valid_from, valid_to, description
    ') }}
),

typed as (
    select
        *,
        feature_text as feature,
        case when lower(driver_text) in ('calls', 'tokens', 'cost', 'even', 'fixed') then lower(driver_text) end
            as driver,
        case when lower(period_text) in ('month', 'day') then lower(period_text) end as period,
        team_text as team,
        case when weight_text not like '-%' then {{ llm_read_number('weight_text', 24, 12) }} end as weight,
        {{ llm_read_date('valid_from_text') }} as valid_from,
        {{ llm_read_date('valid_to_text') }} as valid_to,
        description_text as description
    from written
)

select
    feature,
    driver,
    period,
    team,
    weight,
    valid_from,
    valid_to,
    description,
    source_file,
    row_text,
    case
        when feature_text is null then 'feature is blank'
        when driver_text is null then 'driver is blank'
        {{ llm_when_unread('driver', 'one of calls, tokens, cost, even, fixed') }}
        {{ llm_when_unread('period', 'one of month, day') }}
        {{ llm_when_unread('weight', 'a number of 0 or more') }}
        {{ llm_when_unread('valid_from', 'date') }}
        {{ llm_when_unread('valid_to', 'date') }}
        when valid_to <= valid_from then 'valid_to is not after valid_from'
    end as problem
from typed
