selectors:
  - name: ledger
    description: >
      What a plain `dbt build` runs. Unit tests check the code, not the data, so they are left to
      `make test` and `dbt test --select test_type:unit`.
    default: true
    definition:
      union:
        - "fqn:*"
        - exclude: ["resource_type:unit_test"]
