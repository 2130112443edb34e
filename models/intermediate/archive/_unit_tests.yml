# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: rows_pair_one_to_one_by_id_and_second_or_with_no_id_by_second_model_and_counts
    model: int_llm__unpaired_rows
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - input: ref('int_llm__contested_rows')
        rows:
          # Corrected under its id.
          - {<<: &archived {shape: calls, is_live: false, is_id_judged: false, source_file: a, row_at: "2026-07-10 10:00:00", subject: m}, row_key: 1, request_id: r1, amounts_key: 1, content_key: 1}
          - {<<: &live {shape: calls, is_live: true, is_id_judged: false, source_file: b, row_at: "2026-07-10 10:00:00", subject: m}, row_key: 11, request_id: r1, amounts_key: 2, content_key: 11}
          # Two alike with no id, of which one comes back with another tag.
          - {<<: *archived, row_key: 2, source_row: 2, amounts_key: 3, content_key: 2}
          - {<<: *archived, row_key: 3, source_row: 3, amounts_key: 3, content_key: 2}
          - {<<: *live, row_key: 12, amounts_key: 3, content_key: 12}
          # Two ids.
          - {<<: *archived, row_key: 4, request_id: r4, amounts_key: 4, content_key: 4}
          - {<<: *live, row_key: 14, request_id: r14, amounts_key: 4, content_key: 14}
          # A second apart.
          - {<<: *archived, row_key: 5, amounts_key: 5, content_key: 5}
          - {<<: *live, row_key: 15, amounts_key: 5, content_key: 15, row_at: "2026-07-10 10:00:01"}
          # One line, whose id is now read in another way, and one that holds another call.
          - {<<: *archived, row_key: 6, source_row: 6, request_id: r6, amounts_key: 6, content_key: 6}
          - {<<: *live, row_key: 16, source_file: a, source_row: 6, request_id: r16, is_id_judged: true, amounts_key: 6, content_key: 16}
          - {<<: *archived, row_key: 7, source_row: 7, request_id: r7, is_id_judged: true, amounts_key: 7, content_key: 7}
          - {<<: *live, row_key: 17, source_file: a, source_row: 7, request_id: r17, is_id_judged: true, amounts_key: 7, content_key: 17}
    expect:
      rows: [{row_key: 3}, {row_key: 4}, {row_key: 14}, {row_key: 5}, {row_key: 15}, {row_key: 7}, {row_key: 17}]

  - name: a_late_cost_may_correct_one_of_its_month_and_feature_unless_its_file_adds
    model: int_llm__corrections
    config: *only_here
    given:
      - input: ref('int_llm__unpaired_rows')
        rows:
          - {<<: &cost {shape: costs, is_in_closed_month: true, is_in_a_file: false, is_live: false, row_at: "2026-07-31"}, row_key: 1, subject: seats, row_at: "2026-07-15"}
          - {<<: *cost, row_key: 2, subject: seats}
          - {<<: *cost, row_key: 3, subject: gpus, row_at: "2026-07-01"}
          - {<<: *cost, row_key: 4, subject: storage}
          - {<<: *cost, is_live: true, source_file: corrected, subject: seats}
          - {<<: *cost, is_live: true, source_file: unsaid, subject: gpus}
          - {<<: *cost, is_live: true, source_file: unsaid, subject: storage, row_at: "2026-06-30"}
          - {<<: *cost, is_live: true, source_file: second, subject: storage}
      - input: ref('stg_llm__late_files')
        rows: [{named_file: corrected, treatment: replaces}, {named_file: second, treatment: adds}]
    expect:
      rows:
        - {source_file: corrected, archived_row_key: 2, is_confirmed: true}
        - {source_file: unsaid, archived_row_key: 3, is_confirmed: false}

  - name: a_bill_replaces_the_archived_lines_of_its_account_and_provider_on_the_days_it_covers
    model: int_llm__replaced_rows
    config: *only_here
    given:
      - {input: ref('int_llm__contested_rows'), rows: []}
      - {input: ref('int_llm__unpaired_rows'), rows: []}
      - {input: ref('int_llm__corrections'), rows: []}
      - input: ref('int_llm__closed_parts')
        rows: [{part_id: 1, source_file: bills/eu/old.csv}]
      - input: ref('stg_llm__bills')
        rows:
          - {<<: &line {source_file: bills/eu/new.csv, provider: acme, period: day, amount: 1}, period_start: 2026-07-10}
          - {<<: *line, period_start: 2026-07-20}
      - input: ref('stg_llm__closed_bills')
        format: sql
        rows: >
          select
            1 as part_id, row_key, source_file, provider, period, cast(period_start as date) as period_start,
            5 as amount, 'USD' as currency, null as problem, null as model, null as timezone,
            null as input_tokens, null as output_tokens
          from (values
            (1, 'bills/eu/old.csv', 'acme', 'day', '2026-07-09'),
            (2, 'bills/eu/old.csv', 'acme', 'day', '2026-07-15'),
            (3, 'bills/eu/old.csv', 'acme', 'day', '2026-07-20'),
            (4, 'bills/eu/old.csv', 'acme', 'month', '2026-07-01'),
            (5, 'bills/eu/old.csv', 'other', 'day', '2026-07-15'),
            (6, 'bills/us/old.csv', 'acme', 'day', '2026-07-15')
          ) as archived (row_key, source_file, provider, period, period_start)
    expect:
      rows: [{row_key: 2}, {row_key: 3}]
