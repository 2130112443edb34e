models:
  - name: rpt_llm__consumers
    description: >
      One row per week and abnormal user: one who spent far more than both their own past and their
      peers.
    config:
      contract: {enforced: true}
      meta: {grain: [week_start, user_id]}
    columns:
      - {name: week_start, data_type: date, description: The week's Monday.}
      - {name: anomaly_rank, data_type: bigint, description: 1 for the most spent above the usual.}
      - {name: user_id, data_type: string, description: The user.}
      - {name: cost, data_type: "decimal(34, 18)", description: What the user's calls cost in the week.}
      - {name: usual_cost, data_type: "decimal(34, 18)", description: The median of the user's active weeks among the 12 before. Null for a newcomer.}
      - {name: peer_cost, data_type: "decimal(34, 18)", description: The median of the week's users.}
      - {name: largest_session_id, data_type: string, description: "The user's session with the most tokens in the week, if any has an id."}
      - {name: largest_session_tokens, data_type: bigint, description: Its input and output tokens in the week.}
