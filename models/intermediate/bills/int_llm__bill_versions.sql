with lines as (
    select
        *,
        amount <> 0 or input_tokens + output_tokens > 0 as is_used
    from {{ ref('int_llm__bill_lines') }}
),

-- A statement is what one file says of one day or month.
statements as (
    select
        account,
        provider,
        measure,
        period,
        period_start,
        last_day,
        month_start,
        source_file,
        {{ llm_sum('amount') }} as amount,
        sum(input_tokens + output_tokens) as tokens,
        min(case when amount <> 0 then currency end) as currency,
        count(model) > 0 as names_models,
        count(case when is_used then 1 end) as used_lines
    from lines
    group by account, provider, measure, period, period_start, last_day, month_start, source_file
),

with_file_end as (
    select
        *,
        max(last_day) over (partition by account, provider, measure, source_file) as file_last_day
    from statements
),

ranked as (
    select
        *,
        row_number() over (
            partition by account, provider, measure, period, period_start
            order by file_last_day desc, names_models desc, {{ llm_by_bytes('source_file') }} asc
        ) as version_rank
    from with_file_end
),

best as (
    select * from ranked
    where version_rank = 1
),

-- Each statement, line by line against the best one.
compared as (
    select
        own.provider,
        own.measure,
        own.period,
        own.period_start,
        own.source_file,
        count(case
            when
                own.is_used and own.amount = later.amount
                and own.input_tokens = later.input_tokens and own.output_tokens = later.output_tokens
                then 1
        end) as equal_lines,
        -- A day only grows while it lasts, so an export made during it has no line that a later one has less of.
        count(case
            when
                own.amount > coalesce(later.amount, 0)
                or (own.amount < 0 and coalesce(later.amount, 0) >= 0)
                or own.input_tokens > coalesce(later.input_tokens, 0)
                or own.output_tokens > coalesce(later.output_tokens, 0)
                then 1
        end) as shrunk_lines
    from lines as own
    inner join best
        on own.account = best.account
        and own.provider = best.provider
        and own.measure = best.measure
        and own.period = best.period
        and own.period_start = best.period_start
    left join lines as later
        on best.source_file = later.source_file
        and own.provider = later.provider
        and own.measure = later.measure
        and own.period = later.period
        and own.period_start = later.period_start
        and coalesce(own.model, '') = coalesce(later.model, '')
        and coalesce(own.currency, '') = coalesce(later.currency, '')
    group by own.provider, own.measure, own.period, own.period_start, own.source_file
),

-- A month that one file states whole, and other files day by day.
stated_both_ways as (
    select
        months.account,
        months.provider,
        months.measure,
        months.month_start,
        months.source_file as month_file,
        max({{ llm_by_bytes('days.source_file') }}) as day_file,
        case
            when {{ llm_sum('days.amount') }} = months.amount and sum(days.tokens) = months.tokens then 'day'
            when max(days.last_day) < months.last_day and {{ llm_sum('days.amount') }} <= months.amount then 'month'
        end as winning_period
    from best as months
    inner join best as days
        on months.account = days.account
        and months.provider = days.provider
        and months.measure = days.measure
        and months.month_start = days.month_start
    where months.period = 'month' and days.period = 'day'
    group by
        months.account, months.provider, months.measure, months.month_start, months.last_day,
        months.source_file, months.amount, months.tokens
    -- Within one file, a monthly fee is added to the daily lines.
    having count(case when days.source_file = months.source_file then 1 end) = 0
)

select
    ranked.account,
    ranked.provider,
    ranked.measure,
    ranked.period,
    ranked.period_start,
    ranked.source_file,
    ranked.version_rank = 1 and coalesce(ranked.period = both_ways.winning_period, true) as is_current,
    case
        when ranked.period = 'month' and both_ways.day_file is not null and both_ways.winning_period is null
            then both_ways.day_file
        -- The same lines.
        when compared.equal_lines = ranked.used_lines and compared.equal_lines = best.used_lines then null
        -- The same total, with and without its models.
        when
            ranked.names_models <> best.names_models and ranked.amount = best.amount
            and ranked.tokens = best.tokens and coalesce(ranked.currency = best.currency, true)
            then null
        -- An export made before its last day was over.
        when
            ranked.last_day = ranked.file_last_day and best.file_last_day > ranked.file_last_day
            and ranked.amount <= best.amount and ranked.tokens <= best.tokens
            and coalesce(ranked.currency = best.currency, true)
            and (compared.shrunk_lines = 0 or (ranked.names_models <> best.names_models and ranked.amount >= 0))
            then null
        else best.source_file
    end as conflicts_with
from ranked
inner join best
    on ranked.account = best.account
    and ranked.provider = best.provider
    and ranked.measure = best.measure
    and ranked.period = best.period
    and ranked.period_start = best.period_start
inner join compared
    on ranked.source_file = compared.source_file
    and ranked.provider = compared.provider
    and ranked.measure = compared.measure
    and ranked.period = compared.period
    and ranked.period_start = compared.period_start
left join stated_both_ways as both_ways
    on ranked.account = both_ways.account
    and ranked.provider = both_ways.provider
    and ranked.measure = both_ways.measure
    and ranked.month_start = both_ways.month_start
