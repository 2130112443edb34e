-- Each mart's YAML names its grain in `meta`. This runs last, so it never holds back the pages.
{{ llm_after(['out_llm__reports', 'out_llm__parquet']) }}
{% set marts = [
    'dim_llm__closed_months', 'dim_llm__prices', 'fct_llm__allocations', 'fct_llm__charges', 'fct_llm__costs',
    'fct_llm__focus', 'fct_llm__journal', 'rpt_llm__alerts', 'rpt_llm__breakdown', 'rpt_llm__budgets',
    'rpt_llm__cache_monthly', 'rpt_llm__chargeback', 'rpt_llm__consumers', 'rpt_llm__cost_bridge',
    'rpt_llm__exclusions', 'rpt_llm__forecast', 'rpt_llm__monthly', 'rpt_llm__opportunities', 'rpt_llm__periods',
    'rpt_llm__prices_used', 'rpt_llm__reconciliation', 'rpt_llm__reconciliation_daily', 'rpt_llm__risks',
    'rpt_llm__rules', 'rpt_llm__weekly',
] %}

with repeats as (
    select
        {{ llm_string('null') }} as mart,
        {{ llm_string('null') }} as grain_key,
        0 as row_count
    {% for mart in marts %}
        {% set relation = ref(mart) %}
        {% if execute and llm_is_testable(mart) %}
            {% set grain = graph.nodes['model.llm_ledger.' ~ mart].config.meta.grain %}
            union all
            select
                '{{ mart }}' as mart,
                {% for column in grain %}
                    {{ "|| ', ' ||" if not loop.first }} '{{ column }} ' || coalesce({{ llm_string(column) }}, 'null')
                {% endfor %}
                as grain_key,
                count(*) as row_count
            from {{ relation }}
            group by {{ grain | join(', ') }}
            having count(*) > 1
        {% endif %}
    {% endfor %}
)

select {{ llm_message("
    {mart} has {row_count} rows for {grain_key}, and should have one.
    Unless rpt_llm__data_issues has an error, this is a fault in llm_ledger: please report it.
") }} as message
from repeats
where row_count > 1
