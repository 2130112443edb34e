# `dated_by` is the day that a row bears on: see macros/kept_days.sql.
models:
  - name: int_llm__run
    config: {meta: {dated_by: today}}
    description: >
      One row: the build's currency, time zone, first day and last day with data. Every report
      descends from it, and it descends from the issues, so an error stops them all.
  - name: int_llm__prices
    description: >
      One row per usable price, under the price book's names, with its id.
  - name: int_llm__fx_rates
    description: >
      One row per currency and period, with the one rate into llm_currency that holds then.
  - name: int_llm__model_names
    description: >
      One row per spelling of a provider and model in the inputs, with what it names.
  - name: int_llm__rates
    config: {meta: {dated_by: call_date}}
    description: >
      One row per day and price in use, with its rates for one token after discount, both
      converted and in its own currency.
  - name: int_llm__call_groups
    config: {meta: {dated_by: make_timestamp(quarter_micros)}}
    description: >
      One row per kind of call and quarter of an hour, as logged.
  - name: int_llm__call_kinds
    description: >
      One row per kind of call (a log folder, model, tier, region and clock as logged), under the price book's names.
  - name: int_llm__call_times
    config: {meta: {dated_by: call_date}}
    description: >
      One row per kind of call and quarter of an hour, with its offset from UTC, its report day,
      its bill day and its time band.
  - name: int_llm__price_slots
    config: {meta: {dated_by: call_date}}
    description: >
      One row per kind of call, span of time and range of sizes within which one price applies.
      Every call falls in exactly one.
  - name: int_llm__rejected_calls
    config: {meta: {dated_by: logged_at}}
    description: >
      One row per logged row that cannot be used, with the reason.
  - name: int_llm__suspect_rows
    config: {meta: {dated_by: logged_at}}
    description: >
      One row per logged row that shares its fingerprint with another, and so may be a duplicate.
  - name: int_llm__exact_copies
    config: {meta: {dated_by: logged_at}}
    description: >
      One row per logged row with an id that repeats another in every field.
  - name: int_llm__cross_log_suspects
    config: {meta: {dated_by: logged_at}}
    description: >
      One row per logged row that may be another log's call, though their fingerprints differ.
  - name: int_llm__rival_rows
    config: {meta: {dated_by: logged_at}}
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
    config: {meta: {dated_by: logged_at}}
    description: >
      One row per other logged row that repeats a call, and per kept row that gains a tag from one.
  - name: int_llm__distinct_calls
    description: >
      One row per call, counted once, with its time in UTC and the key of its rates.
  - name: int_llm__excluded_calls
    config: {meta: {dated_by: call_date}}
    description: >
      One row per call that llm_exclusions leaves out, with the reason.
  - name: int_llm__calls
    description: >
      One row per call in the ledger, with its team.
  - name: int_llm__usage_daily
    config: {meta: {dated_by: call_date}}
    description: >
      One row per day, bill day, price, kind of call, team, business line, feature and kind of cache, with
      tokens, costs and savings.
  - name: int_llm__usage_by_user
    config: {meta: {dated_by: "least(week_start + 6, last_day(month_start))"}}
    description: >
      One row per user, week and month, shared cost apart.
  - name: int_llm__activity_weekly
    description: >
      One row per week, with its successful sessions and its operations.
  - name: int_llm__other_costs
    description: >
      One row per cost that is not a call, in llm_currency.
  - name: int_llm__sharing_periods
    description: >
      One row per shared feature and period in which its rule does not change.
  - name: int_llm__incurred_costs
    description: >
      One row per day, team, business line, feature, provider, model and source, before
      allocation.
  - name: int_llm__share_weights
    description: >
      One row per pool of shared cost and business line of a team that takes a share.
  - name: int_llm__shares
    description: >
      One row per shared daily line and business line that takes a share of it.
  - name: int_llm__period_costs
    config: {meta: {dated_by: "case when period = 'week' then period_start + 6 else last_day(period_start) end"}}
    description: >
      One row per week or month, dimension and name, with its share, change and rank.
  - name: int_llm__bill_lines
    description: >
      One row per file, day or month, model and measure (money or tokens).
  - name: int_llm__bill_versions
    description: >
      One row per file's statement of a day or month, saying whether it counts and which file it
      conflicts with.
  - name: int_llm__bill_spans
    description: >
      One row per file, provider and run of days in one time zone, with the instants that it spans.
  - name: int_llm__bill_zones
    description: >
      One row per provider and stretch of time, with the zone that its calls' bill days are in.
  - name: int_llm__billed
    description: >
      One row per bill line that counts, with its exchange rate.
  - name: int_llm__bill_comparison
    description: >
      One row per provider, model and bill day, with both the bill's side and the ledger's.
  - name: int_llm__row_issues
    description: >
      One row per finding about rows that are rejected, repeated, excluded or without usage.
  - name: int_llm__logger_issues
    description: >
      One row per finding about the costs that loggers reckon: booked for want of usage, or far from the ledger's.
  - name: int_llm__price_issues
    description: >
      One row per finding about a missing or stale price or exchange rate.
  - name: int_llm__bill_issues
    description: >
      One row per conflict between bills.
  - name: int_llm__size_issues
    description: >
      One row per finding about sums that are too large to hold.
  - name: int_llm__late_issues
    description: >
      One row per file with rows that came after their month was closed.
  - name: int_llm__seed_issues
    description: >
      One row per bad value, overlap or one-day gap in a seed.
