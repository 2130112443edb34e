with zones as (
    select
        provider,
        timezone,
        min(source_file) as source_file,
        min(period_start) as first_day
    from {{ ref('stg_llm__bills') }}
    where reject_reason is null
    group by all
)

select {{ llm_issue('conflicting_bill', 'source_file', "
    {source_file} and {conflicts_with} state different {measure} for {provider}, first on {min(period_start)}.
    Remove the one that is wrong. If they are two accounts, give each a subfolder.
", 'count(*)') }}
from {{ ref('int_llm__bill_versions') }}
where conflicts_with is not null
group by source_file, conflicts_with, provider, measure

union all

select {{ llm_issue('conflicting_bill', 'zones.source_file', "
    {zones.source_file} has {zones.provider} days in {zones.timezone}, and {other.source_file} in {other.timezone}.
    The bills of one provider must share a time zone: set the timezone column, or export them again.
") }}
from zones
inner join zones as other on zones.provider = other.provider and zones.timezone < other.timezone
-- Two names for one offset, such as Asia/Shanghai and Etc/GMT-8, are one zone.
where
    {% for day in ['zones.first_day', 'zones.first_day + 180'] %}
        {{ 'or' if not loop.first }} {{ llm_to_utc(day, 'zones.timezone') }} <> {{ llm_to_utc(day, 'other.timezone') }}
    {% endfor %}
