# A var such as `llm_calls_relation: llm_calls` names either a model of the host, which dbt must build first, or a
# plain table. The ledger refs that name, and dbt looks for it in the host and then here. So each of these models
# takes the last word of its var as its name, which only a versioned model can. They are never built or read.
models:
  - name: >-
      {%- set names = [] -%}
      {%- for shape in ['calls'] -%}
      {%- do names.append(modules.re.findall('\\w+', 'none ' ~ var('llm_' ~ shape ~ '_relation', none))[-1]) -%}
      {%- endfor -%}
      {{ 'raw_llm__named_calls' if project_name == 'llm_ledger' or names[-1] in names[:-1] + ['None'] else names[-1] }}
    description: One row, which stands in the lineage for the table that llm_calls_relation names.
    config: {materialized: ephemeral}
    columns: [{name: named_by, description: The name of the var.}]
    versions: [{v: 1, defined_in: raw_llm__named_calls}]
  - name: >-
      {%- set names = [] -%}
      {%- for shape in ['calls', 'bills'] -%}
      {%- do names.append(modules.re.findall('\\w+', 'none ' ~ var('llm_' ~ shape ~ '_relation', none))[-1]) -%}
      {%- endfor -%}
      {{ 'raw_llm__named_bills' if project_name == 'llm_ledger' or names[-1] in names[:-1] + ['None'] else names[-1] }}
    description: One row, which stands in the lineage for the table that llm_bills_relation names.
    config: {materialized: ephemeral}
    columns: [{name: named_by, description: The name of the var.}]
    versions: [{v: 1, defined_in: raw_llm__named_bills}]
  - name: >-
      {%- set names = [] -%}
      {%- for shape in ['calls', 'bills', 'costs'] -%}
      {%- do names.append(modules.re.findall('\\w+', 'none ' ~ var('llm_' ~ shape ~ '_relation', none))[-1]) -%}
      {%- endfor -%}
      {{ 'raw_llm__named_costs' if project_name == 'llm_ledger' or names[-1] in names[:-1] + ['None'] else names[-1] }}
    description: One row, which stands in the lineage for the table that llm_costs_relation names.
    config: {materialized: ephemeral}
    columns: [{name: named_by, description: The name of the var.}]
    versions: [{v: 1, defined_in: raw_llm__named_costs}]
  - name: >-
      {%- set names = [] -%}
      {%- for shape in ['calls', 'bills', 'costs', 'outcomes'] -%}
      {%- do names.append(modules.re.findall('\\w+', 'none ' ~ var('llm_' ~ shape ~ '_relation', none))[-1]) -%}
      {%- endfor -%}
      {{ 'raw_llm__named_outcomes' if project_name == 'llm_ledger' or names[-1] in names[:-1] + ['None'] else names[-1] }}
    description: One row, which stands in the lineage for the table that llm_outcomes_relation names.
    config: {materialized: ephemeral}
    columns: [{name: named_by, description: The name of the var.}]
    versions: [{v: 1, defined_in: raw_llm__named_outcomes}]
