-- The numbered parts of one FOCUS export add up, so they go under the first one's name.
with months as (
    select
        provider as month_provider,
        date_trunc('month', period_start) as month_start,
        bool_or(not starts_with(model, {in_doubt})) as names_models,
        flatten(list(distinct string_split(model, ' ')) filter (
            where starts_with(model, {in_doubt}) and amount <> 0
        )) as in_doubt
    from focus_lines
    group by all
)

select focus_lines.* replace (
    case when problem is null then min(source_file) over export else source_file end as source_file,
    -- The calls of a model cannot be split between its plain meters and one in doubt.
    case
        when model is null or not months.names_models then null
        when starts_with(model, {in_doubt}) or list_contains(in_doubt, model) then '(unknown)'
        else model
    end as model
)
from focus_lines
left join months on provider = month_provider and date_trunc('month', period_start) = month_start
window export as (partition by regexp_replace(source_file, {part_number}, '#\2'))
