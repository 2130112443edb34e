models:
  - name: int_llm__row_digests
    description: >
      One row per day, with a checksum of its logged rows. The row of 1900 stands for the code, the
      vars and the seeds that name models.
    columns: &digests
      - {name: digest_day, description: "{{ doc('llm_digest_day') }}"}
      - {name: digest, description: "{{ doc('llm_digest') }}"}
  - name: int_llm__call_digests
    description: >
      One row per day, with a checksum of its logged rows, their duplicates, their prices and their
      owners.
    columns: *digests
  - name: int_llm__cost_digests
    description: >
      One row per day, with a checksum of its calls, its costs and its abnormal users.
    columns: *digests
