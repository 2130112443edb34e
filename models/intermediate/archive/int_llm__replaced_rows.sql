with live_bills as (
    select
        source_file,
        regexp_replace(source_file, '/[^/]*$', '') as account,
        {{ llm_word('provider') }} as provider,
        period_start,
        case when period = 'month' then {{ llm_month_end('period_start') }} else period_start end as period_end,
        amount is not null as is_money,
        {{ llm_content_key('bills') }} as content_key
    from {{ ref('stg_llm__bills') }}
    where problem is null
),

archived_bills as (
    select
        part_id,
        row_key,
        regexp_replace(source_file, '/[^/]*$', '') as account,
        {{ llm_word('provider') }} as provider,
        period_start,
        case when period = 'month' then {{ llm_month_end('period_start') }} else period_start end as period_end,
        amount is not null as is_money,
        {{ llm_content_key('bills') }} as content_key
    from {{ ref('stg_llm__closed_bills') }}
    where part_id in (
        select parts.part_id from {{ ref('int_llm__closed_parts') }} as parts
        where parts.found_in is null
    )
),

coverage as (
    select
        account,
        provider,
        is_money,
        min(period_start) as period_start,
        max(period_end) as period_end
    from live_bills
    group by source_file, account, provider, is_money
),

archived_accounts as (
    select distinct regexp_replace(source_file, '/[^/]*$', '') as account from {{ ref('int_llm__closed_parts') }}
),

-- A bill that is there always wins, because nobody could settle a conflict with the archive by removing a file.
replaced_bills as (
    select
        archived.part_id,
        archived.row_key,
        archived.period_start
    from archived_bills as archived
    inner join coverage
        on archived.account = coverage.account
        and archived.provider = coverage.provider
        and archived.is_money = coverage.is_money
        and archived.period_start >= coverage.period_start
        and archived.period_end <= coverage.period_end
    union distinct
    -- An account whose folder has a new name.
    select
        archived.part_id,
        archived.row_key,
        archived.period_start
    from archived_bills as archived
    inner join live_bills on archived.content_key = live_bills.content_key
    left join archived_accounts on live_bills.account = archived_accounts.account
    where archived_accounts.account is null
)

-- An archived call or cost leaves the books only for a row of today's files that takes its place.
select
    contested.shape,
    contested.part_id,
    contested.row_key,
    contested.row_date
from {{ ref('int_llm__contested_rows') }} as contested
left join {{ ref('int_llm__unpaired_rows') }} as unpaired
    on contested.shape = unpaired.shape and contested.row_key = unpaired.row_key
left join {{ ref('int_llm__corrections') }} as corrections
    on contested.shape = corrections.shape and contested.row_key = corrections.archived_row_key
where not contested.is_live and (unpaired.row_key is null or corrections.is_confirmed)
union all
select
    'bills' as shape,
    part_id,
    row_key,
    period_start as row_date
from replaced_bills
