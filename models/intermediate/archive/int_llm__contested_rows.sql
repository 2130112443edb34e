{{ llm_depend_on_inputs() }}
{% set parts = ref('int_llm__closed_parts') %}

with books as (
    select cast(max(month_start) + interval 1 month as date) as first_open_day
    from {{ llm_closed('months') }} as months
),

-- Closes keep a few copies that were logged just after their month, and zones move a call by up to two days.
{% for shape in ['calls', 'costs'] %}
    live_{{ shape }} as (
        select live.*
        from {{ ref('stg_llm__' ~ shape) }} as live
        where {{ 'true' if llm_closed_relation('parts') else 'false' }} and live.problem is null
            and live.{{ llm_archived_shapes()[shape].time }} < (select books.first_open_day + 3 from books)
            and not exists (
                select 1 from {{ parts }} as whole
                where whole.shape = '{{ shape }}' and whole.found_in = live.source_file and whole.is_same_file
            )
            and not exists (
                select 1 from {{ parts }} as whole
                where whole.shape = '{{ shape }}' and whole.found_in = live.source_file
                    and whole.row_date = cast(live.{{ llm_archived_shapes()[shape].time }} as date)
            )
    ),
{% endfor %}

{% if llm_closed_relation('parts') %}
    -- An archived call can pair only with one of its day, or of the next or the last in another zone.
    live_days as (
        select distinct cast(logged_at as date) as row_date from live_calls
    ),

    sought_parts as (
        select distinct parts.part_id
        from {{ parts }} as parts
        left join live_days on live_days.row_date between parts.row_date - 1 and parts.row_date + 1
        where parts.found_in is null and (parts.shape = 'costs' or live_days.row_date is not null)
    ),
{% endif %}

both_sides as (
    select true as is_live, row_key, {{ llm_call_likeness() }} from live_calls -- noqa: LT09
    union all
    select true as is_live, null as row_key, {{ llm_cost_likeness() }} from live_costs -- noqa: LT09
    {% if llm_closed_relation('parts') %}
        {% for shape, likeness in [('calls', llm_call_likeness()), ('costs', llm_cost_likeness())] %}
            union all
            select false as is_live, row_key, {{ likeness }} -- noqa: LT09
            from {{ llm_closed_rows(shape) }} as archived
            where part_id in (select sought_parts.part_id from sought_parts)
        {% endfor %}
    {% endif %}
)

select
    both_sides.*,
    case
        when both_sides.is_timed then both_sides.row_at < {{ llm_to_utc('books.first_open_day', llm_zone()) }}
        else both_sides.row_at < books.first_open_day
    end as is_in_closed_month
from both_sides
cross join books
