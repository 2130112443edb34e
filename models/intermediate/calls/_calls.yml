models:
  - name: int_llm__call_groups
    description: >
      One row per kind of call and quarter of an hour, as logged.
  - name: int_llm__call_kinds
    description: >
      One row per kind of call (a log folder, model, tier, region and clock as logged), under the price book's names.
  - name: int_llm__call_times
    description: >
      One row per kind of call and quarter of an hour, with its offset from UTC, its report day,
      its bill day and its time band.
  - name: int_llm__rejected_calls
    description: >
      One row per logged row that cannot be used, with the reason.
  - name: int_llm__suspect_rows
    description: >
      One row per logged row that shares its fingerprint with another, and so may be a duplicate.
  - name: int_llm__exact_copies
    description: >
      One row per logged row with an id that repeats another in every field.
  - name: int_llm__cross_log_suspects
    description: >
      One row per logged row that may be another log's call, though their fingerprints differ.
  - name: int_llm__rival_rows
    description: >
      One row per suspect row that is no exact copy and may still repeat another, in full.
  - name: int_llm__compared_rows
    description: >
      One row per rival row, with only what tells whether two are one call and which to keep.
  - name: int_llm__overlapping_files
    description: >
      One row per file and other file that are exports of one log, where rows with no id need to know.
  - name: int_llm__same_calls
    description: >
      One row per rival row, with the call that it is by its id or, with none, by its content. A call
      goes by the key of its first row.
  - name: int_llm__paired_calls
    description: >
      One row per call that another log folder has too, under another id or none.
  - name: int_llm__duplicates
    description: >
      One row per other logged row that repeats a call, and per kept row that gains a tag from one.
  - name: int_llm__distinct_calls
    description: >
      One row per call, counted once, with its time in UTC and the key of its rates.
  - name: int_llm__excluded_calls
    description: >
      One row per call that llm_exclusions leaves out, with the reason.
  - name: int_llm__usage_by_user
    description: >
      One row per user, week and month, shared cost apart.
  - name: int_llm__activity_weekly
    description: >
      One row per week, with its successful sessions and its operations.
  - name: int_llm__checked_calls
    description: >
      One row per logged row, trimmed and checked. A row that cannot be used stays, with the rule
      that it breaks.
  - name: int_llm__calls
    description: >
      One row per call in the ledger, with its team, and whether its cost is shared.
  - name: int_llm__metered_calls
    description: >
      One row per call, with each of its tokens on exactly one meter.
  - name: int_llm__metered_days
    description: >
      One row per day, bill day, price request, team, business line, feature and kind of cache, with
      the sums of its calls' quantities.
  - name: int_llm__charges
    description: >
      One row per row of int_llm__metered_days and meter in use: quantity times unit price, or an
      amount that is booked whole.
  - name: int_llm__usage_daily
    description: >
      One row per row of int_llm__metered_days, with its charges summed into costs and savings.
  - name: int_llm__priced_calls
    description: >
      One row per call, with its cost: the sum of quantity times unit price over its meters.
