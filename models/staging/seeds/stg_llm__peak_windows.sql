with written as (
    {{ llm_seed_texts('llm_peak_windows', '
        provider, time_band, valid_from, valid_to, weekdays, starts_at, ends_at, as_of, source
    ') }}
),

typed as (
    select
        *,
        lower(provider_text) as provider,
        case when lower(time_band_text) in ('peak', 'off_peak') then lower(time_band_text) end as time_band,
        {{ llm_read_time('valid_from_text') }} as valid_from,
        {{ llm_read_time('valid_to_text') }} as valid_to,
        weekdays_text as weekdays,
        case when {{ llm_matches('starts_at_text', '[0-2][0-9]:[0-5][0-9]') }} then starts_at_text end as starts_at,
        case when {{ llm_matches('ends_at_text', '[0-2][0-9]:[0-5][0-9]') }} then ends_at_text end as ends_at,
        as_of_text as as_of,
        source_text as source
    from written
)

select
    provider,
    time_band,
    valid_from,
    valid_to,
    weekdays,
    starts_at,
    ends_at,
    as_of,
    source,
    source_file,
    row_text,
    case
        when provider_text is null then 'provider is blank'
        when time_band_text is null then 'time_band is blank'
        {{ llm_when_unread('time_band', 'one of peak, off_peak') }}
        {{ llm_when_unread('valid_from', 'time') }}
        {{ llm_when_unread('valid_to', 'time') }}
        {{ llm_when_unread('starts_at', 'an hour such as 08:30') }}
        {{ llm_when_unread('ends_at', 'an hour such as 08:30') }}
        when valid_to <= valid_from then 'valid_to is not after valid_from'
    end as problem
from typed
