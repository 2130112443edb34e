{{ config(pre_hook='{{ llm_prepare_archive() }}') }}

-- A close counts once it has a seal, which holds the number of rows that it wrote to each table.
with seals as (
    select * from {{ llm_archive_table('seals') }}
),

counted as (
    {% for name in ['months', 'journal', 'parts', 'calls', 'costs', 'bills'] %}
        {{ 'union all' if not loop.first }}
        select
            seals.close_name,
            {{ llm_literal(llm_archive_table(name).schema ~ '.llm_closed_' ~ name) }} as source_file,
            {{ llm_spell('count_of', 'seals.row_counts', name) }} as written_rows,
            coalesce(found.row_count, 0) as found_rows
        from seals
        left join (select close_name, count(*) as row_count from {{ llm_archive_table(name) }} group by close_name) as found
            on seals.close_name = found.close_name
    {% endfor %}
)

select
    close_name as closed_in,
    {{ llm_spell('sha256', 'header') }} as seal,
    {{ llm_string('null') }} as source_file,
    {{ llm_string('null') }} as problem
from seals
union all
select
    null as closed_in,
    null as seal,
    source_file,
    'The close of ' || close_name || ' wrote ' || {{ llm_string('written_rows') }} || ' rows, and there are '
    || {{ llm_string('found_rows') }} || '. Restore the table from a backup: closed months cannot be rebuilt.' as problem
from counted
where written_rows <> found_rows
