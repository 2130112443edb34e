{% set merged = llm_tag_columns() + ['logged_cost'] %}

with exclusions as (
    select distinct
        match_on,
        value
    from {{ ref('stg_llm__exclusions') }}
),

by_call as (
    select
        compared.*,
        coalesce(paired.same_as, same.call_key) as call_key,
        files.value is not null as is_in_excluded_file,
        ids.value is not null as has_excluded_id
    from {{ ref('int_llm__compared_rows') }} as compared
    inner join {{ ref('int_llm__same_calls') }} as same on compared.row_key = same.row_key
    left join {{ ref('int_llm__paired_calls') }} as paired on same.call_key = paired.call_key
    left join exclusions as files on files.match_on = 'source_file' and compared.source_file = files.value
    left join exclusions as ids on ids.match_on = 'request_id' and compared.request_id = ids.value
),

ranked as (
    select
        row_key,
        row_number() over best_first as copy_rank,
        first_value(row_key) over best_first as kept_row_key
    from by_call
    window best_first as (
        partition by call_key
        -- An exclusion takes out only the copy that it names. Among equal counts, the row that says
        -- most about its price stays.
        order by
            is_in_excluded_file asc, has_excluded_id asc, output_tokens desc, input_tokens desc,
            cost_basis = 'charged' desc, detailed_units desc, cost_basis = 'logged' desc, price_details desc,
            names_provider desc, has_providers_id desc, at_micros asc, tags asc, source_file asc, row_key asc
    )
),

copies as (
    select
        rivals.*,
        ranked.copy_rank,
        ranked.kept_row_key
    from {{ ref('int_llm__rival_rows') }} as rivals
    inner join ranked on rivals.row_key = ranked.row_key
),

-- The row that stays needs replacing only if a copy has a tag that it lacks.
completed as (
    select
        copies.kept_row_key as row_key,
        {% for column in merged %}
            min_by(copies.{{ column }}, copies.copy_rank) filter (where copies.{{ column }} is not null)
                as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from copies
    group by copies.kept_row_key
    having
        {% for column in merged %}
            {{ 'or' if not loop.first }} min(copies.copy_rank) filter (where copies.{{ column }} is not null) > 1
        {% endfor %}
)

select
    copies.kind_key,
    copies.logged_at,
    completed.{{ merged | join(', completed.') }},
    copies.{{ llm_fact_columns() | join(', copies.') }},
    copies.charged_cost,
    copies.kept_row_key,
    copies.copy_rank = 1 as is_kept
from copies
left join completed on copies.row_key = completed.row_key
where copies.copy_rank > 1 or completed.row_key is not null
