{#
    The archived bill lines that today's bills replace. A bill that is there always wins, because
    a conflict with the archive is one that nobody could settle by removing a file.
#}
{% macro llm_replaced_bills() -%}
{%- set parts = ref('int_llm__closed_parts') -%}
{%- set line %}
        regexp_replace(source_file, '/[^/]*$', '') as account,
        {{ llm_word('provider') }} as provider,
        period_start,
        case when period = 'month' then last_day(period_start) else period_start end as last_day,
        amount is not null as is_money,
        {{ llm_content_key('bills') }} as content_key
{%- endset -%}
with live as (
    select source_file, {{ line }}
    from {{ ref('stg_llm__' ~ 'bills') }}
    where problem is null
),

archived as (
    select row_key, {{ line }}
    from {{ llm_closed_relation('bills') }}
    where part_id in (select part_id from {{ parts }} where found_in is null)
),

coverage as (
    select account, provider, is_money, min(period_start) as first_day, max(last_day) as last_day
    from live
    group by source_file, account, provider, is_money
)

select 'bills' as shape, archived.row_key
from archived
inner join coverage
    on archived.account = coverage.account
    and archived.provider = coverage.provider
    and archived.is_money = coverage.is_money
    and archived.period_start >= coverage.first_day
    and archived.last_day <= coverage.last_day
union
-- An account whose folder has a new name.
select 'bills' as shape, row_key
from archived
where content_key in (
    select live.content_key from live
    where live.account not in (select regexp_replace(source_file, '/[^/]*$', '') from {{ parts }})
)
{%- endmacro %}
