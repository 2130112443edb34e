with by_team as (
    select
        posting_month,
        team,
        {{ llm_sum('amount') }} as journal_amount,
        {{ llm_sum('amount', where="entry_kind = 'restatement'") }} as restated_amount
    from {{ ref('fct_llm__journal') }}
    group by posting_month, team
),

rounded_down as (
    select
        *,
        cast(floor(journal_amount * 100) as bigint) as cents,
        {{ llm_money('journal_amount * 100 - cast(floor(journal_amount * 100) as bigint)') }} as remainder
    from by_team
),

-- The cents that rounding down left over go to the largest remainders, one each.
ranked as (
    select
        *,
        round({{ llm_money('sum(journal_amount) over (partition by posting_month)') }}, 2) * 100
        - sum(cents) over (partition by posting_month) as spare_cents,
        row_number() over (partition by posting_month order by remainder desc, {{ llm_by_bytes('team') }} asc)
            as remainder_rank
    from rounded_down
),

rounded as (
    select
        *,
        cents + case when remainder_rank <= spare_cents then 1 else 0 end as whole_cents
    from ranked
)

select
    rounded.posting_month,
    rounded.team,
    {{ llm_decimal(llm_decimal('rounded.whole_cents', 20, 0) ~ ' * ' ~ llm_decimal("'0.01'", 2, 2), 18, 2) }} as amount,
    coalesce(
        closed.mode,
        {{ llm_chargeback_mode('rounded.posting_month', llm_date_setting('llm_chargeback_from', '9999-01-01')) }}
    ) as mode,
    rounded.journal_amount,
    rounded.restated_amount,
    closed.month_start is not null as is_closed
from rounded
left join {{ ref('dim_llm__closed_months') }} as closed on rounded.posting_month = closed.month_start
