llm_ledger:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('LLM_LEDGER_DB', 'llm_ledger.duckdb') }}"
      threads: 4
      config_options:
        autoinstall_known_extensions: false
        # Past this, DuckDB spills to disk. The whole build then stays under 2 GB.
        memory_limit: "{{ env_var('LLM_LEDGER_MEMORY', '1200MB') }}"
        # With fewer than three, DuckDB groups ids more slowly. Many would not fit in that memory.
        threads: "{{ env_var('LLM_LEDGER_THREADS', '4') }}"
        # A build replaces its tables whole, so they are written to the file once, as it ends.
        checkpoint_threshold: 1GB
        disabled_compression_methods: fsst,dict_fsst,zstd
        # Packing short strings into numbers costs more than it saves on the wide views of calls.
        disabled_optimizers: compressed_materialization
      settings:
        TimeZone: UTC
    # docs/spark.md. It needs the `spark` extra, Java, and llm_calls_relation.
    spark:
      type: spark
      method: session
      host: localhost
      schema: llm_ledger
      threads: 4
      server_side_parameters:
        spark.master: "{{ env_var('LLM_LEDGER_SPARK_MASTER', 'local[*]') }}"
        spark.sql.session.timeZone: UTC
        # The JVM compiles no longer method, and the checks of the calls would run in its interpreter.
        spark.sql.codegen.hugeMethodLimit: "8000"
        spark.log.level: ERROR
        spark.ui.showConsoleProgress: "false"
