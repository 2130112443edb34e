models:
  - name: rpt_llm__data_issues
    description: >
      One row per finding about the inputs and seeds. It is built even when the build fails, and
      any error in it stops the reports.
    config:
      contract: {enforced: true}
    columns:
      - {name: kind, data_type: string, description: "What sort of finding it is, such as unpriced or duplicate."}
      - {name: severity, data_type: string, description: error or warn.}
      - {name: source_file, data_type: string, description: "The file in the data folder, or the seed."}
      - {name: detail, data_type: string, description: "What is wrong, and the way out."}
      - {name: row_count, data_type: bigint, description: How many rows it concerns.}
