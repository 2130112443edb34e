{% set merged = llm_tag_columns() + ['logged_cost'] %}

with exclusions as (
    select distinct
        match_on,
        value
    from {{ ref('stg_llm__exclusions') }}
),

-- An exclusion takes out only the copy that it names. Among equal counts, the row that says most
-- about its price stays.
ranked as (
    select
        compared.row_key,
        coalesce(paired.same_as, same.call_key) as call_key,
        row_number() over (
            partition by coalesce(paired.same_as, same.call_key)
            order by
                files.value is not null asc,
                ids.value is not null asc,
                compared.output_tokens desc,
                compared.input_tokens desc,
                compared.cost_basis = 'charged' desc,
                compared.detailed_units desc,
                compared.cost_basis = 'logged' desc,
                compared.price_details desc,
                compared.names_provider desc,
                compared.has_providers_id desc,
                compared.at_micros asc,
                {{ llm_by_bytes('compared.tags') }} asc,
                {{ llm_by_bytes('compared.source_file') }} asc,
                compared.row_key asc
        ) as copy_rank
    from {{ ref('int_llm__compared_rows') }} as compared
    inner join {{ ref('int_llm__same_calls') }} as same on compared.row_key = same.row_key
    left join {{ ref('int_llm__paired_calls') }} as paired on same.call_key = paired.call_key
    left join exclusions as files on files.match_on = 'source_file' and compared.source_file = files.value
    left join exclusions as ids on ids.match_on = 'request_id' and compared.request_id = ids.value
),

copies as (
    select
        rivals.*,
        ranked.copy_rank,
        kept.row_key as kept_row_key
    from {{ ref('int_llm__rival_rows') }} as rivals
    inner join ranked on rivals.row_key = ranked.row_key
    inner join ranked as kept on ranked.call_key = kept.call_key and kept.copy_rank = 1
),

-- Each tag comes from the best copy that has it.
best_copies as (
    select
        {% for column in merged %}
            min(case when {{ column }} is not null then copy_rank end) as {{ column }}_rank,
        {% endfor %}
        kept_row_key
    from copies
    group by kept_row_key
),

-- The row that stays needs replacing only if a copy has a tag that it lacks.
completed as (
    select
        {% for column in merged %}
            max(case when copies.copy_rank = best.{{ column }}_rank then copies.{{ column }} end) as {{ column }},
        {% endfor %}
        copies.kept_row_key as row_key
    from copies
    inner join best_copies as best on copies.kept_row_key = best.kept_row_key
    where best.{{ merged | join('_rank > 1 or best.') }}_rank > 1
    group by copies.kept_row_key
)

select
    copies.row_key,
    copies.source_file,
    copies.source_row,
    copies.kind_key,
    copies.logged_at,
    copies.logged_micros,
    copies.quarter_micros,
    completed.{{ merged | join(', completed.') }},
    copies.{{ llm_fact_columns() | join(', copies.') }},
    copies.charged_cost,
    copies.kept_row_key,
    copies.copy_rank = 1 as is_kept
from copies
left join completed on copies.row_key = completed.row_key
where copies.copy_rank > 1 or completed.row_key is not null
