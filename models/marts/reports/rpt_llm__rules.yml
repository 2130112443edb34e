models:
  - name: rpt_llm__rules
    description: >
      One row per line of llm_shared_cost_rules and llm_owners: the rules that give cost to a
      team.
    config:
      contract: {enforced: true}
      meta: {grain: [rule, match_on, value, team, valid_from, valid_to]}
    columns:
      - {name: rule, data_type: string, description: shared_cost or owner.}
      - {name: match_on, data_type: string, description: "feature, api_key or user_id."}
      - {name: value, data_type: string, description: "What the rule matches. Of a key longer than 16 characters, only the ends."}
      - {name: team, data_type: string, description: "The owner, or the team of a fixed weight."}
      - {name: driver, data_type: string, description: What a shared cost is split by.}
      - {name: period, data_type: string, description: "The span of usage that it is split by: month or day."}
      - {name: weight, data_type: "decimal(24, 12)", description: The team's fixed weight.}
      - {name: valid_from, data_type: date, description: The rule's first day. Null is open.}
      - {name: valid_to, data_type: date, description: The day after its last. Null is open.}
      - {name: description, data_type: string, description: The rule in its author's words.}
      - {name: status, data_type: string, description: "in_force, ended or future, on the last day with data."}
