models:
  - name: int_llm__bill_lines
    description: >
      One row per file, provider, day or month, model, currency and measure (money or tokens).
      It sums the lines that are not rejected, from llm_start_date on.
    columns:
      - &billed_source_file {name: source_file, description: The bill's file or table. An archived bill's file has its close after its name.}
      - &billed_account {name: account, description: The folder of the bill's file. The files in one folder are versions of one account's bill.}
      - &billed_provider {name: provider, description: "Who sent the bill, as the price book names it."}
      - &billed_measure {name: measure, description: "money or tokens: what the line states. Each is settled apart, since they may come in two files."}
      - {name: period, description: "{{ doc('llm_bill_period') }}"}
      - {name: period_start, description: "{{ doc('llm_bill_period_start') }}"}
      - &billed_last_day {name: last_day, description: "The last day that is covered, in the bill's time zone."}
      - &billed_month_start {name: month_start, description: The first day of period_start's month.}
      - &billed_model {name: model, description: "The model, as the price book names it. Null if the line names none."}
      - {name: currency, description: "{{ doc('llm_bill_currency') }}"}
      - &billed_amount {name: amount, description: "The sum billed, in the line's currency. 0 on a line of tokens."}
      - &billed_input_tokens {name: input_tokens, description: The input tokens that the bill counts. 0 on a line of money.}
      - &billed_output_tokens {name: output_tokens, description: The output tokens that the bill counts. 0 on a line of money.}
  - name: int_llm__bill_versions
    description: >
      One row per file's statement of a day or month, saying whether it counts and which file it conflicts with.
      Of several files that state one day, the one that runs latest counts.
    columns:
      - *billed_account
      - *billed_provider
      - *billed_measure
      - {name: period, description: "{{ doc('llm_bill_period') }}"}
      - {name: period_start, description: "{{ doc('llm_bill_period_start') }}"}
      - *billed_source_file
      - {name: is_current, description: Whether this is the statement that counts.}
      - {name: conflicts_with, description: "The file that states the same days otherwise, which fails the build. Null if none does."}
  - name: int_llm__bill_spans
    description: >
      One row per file, provider and run of days in one time zone, with the instants that it spans.
    columns:
      - *billed_provider
      - *billed_source_file
      - &billed_timezone {name: timezone, description: "The zone of the bill's days: its own, else llm_timezone."}
      - {name: first_day, description: "The first day that is covered, in the bill's time zone."}
      - *billed_last_day
      - {name: starts_at, description: "The first instant of first_day, in UTC."}
      - {name: ends_at, description: "The first instant after last_day, in UTC."}
  - name: int_llm__bill_zones
    description: >
      One row per provider and stretch of time, with the zone that its calls' bill days are in.
      The zone changes halfway between two bills.
    columns:
      - *billed_provider
      - *billed_timezone
      - {name: valid_from, description: "The first instant of the stretch, in UTC. Null for the provider's first."}
      - {name: valid_to, description: "The first instant after it, in UTC. Null for the provider's last."}
  - name: int_llm__billed
    description: >
      One row per bill line that counts, with its exchange rate.
      Bills are only compared with the ledger. They never change a charge.
    columns:
      - *billed_provider
      - *billed_month_start
      - {name: period, description: "{{ doc('llm_bill_period') }}"}
      - {name: period_start, description: "{{ doc('llm_bill_period_start') }}"}
      - *billed_measure
      - *billed_model
      - *billed_source_file
      - {name: currency, description: "{{ doc('llm_bill_currency') }}"}
      - *billed_amount
      - {name: fx_rate, description: "Units of llm_currency per unit of the currency on the month's first day. Null for tokens, or with no rate."}
      - *billed_input_tokens
      - *billed_output_tokens
  - name: int_llm__billable_costs
    description: |
      One row per provider, bill day, model, exchange rate and kind of amount (tokens or fees).
      What the ledger expects to be billed, in the currency of its prices. Fees are searches, and
      the lines of costs/ that name a provider.
  - name: int_llm__compared_lines
    description: |
      One row per side (the bill's money, the bill's tokens, or the ledger), provider, bill day, model and exchange rate.
      The model is the row of the reconciliation that the amount is compared on: a model, (other) or (all).
  - name: int_llm__bill_comparison
    description: |
      One row per provider, model and bill day or month, for covered and uncovered days apart.
      It has the bill's side next to the ledger's, and says whether a bill covers the day.
  - name: int_llm__variances
    description: |
      One row per month, provider and model.
      How far the ledger is from the bill, whether that is allowed, and whether usage or price explains it.
  - name: int_llm__checked_bills
    description: >
      One row per line of a bill, with its account, its time zone and any reject_reason.
    columns:
      - *billed_source_file
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - *billed_account
      - *billed_provider
      - {name: logged_model, description: "The model as written, in lower case. Null if the line names none, (all) or (other)."}
      - {name: period, description: "{{ doc('llm_bill_period') }}"}
      - {name: period_start, description: "{{ doc('llm_bill_period_start') }}"}
      - *billed_last_day
      - *billed_timezone
      - {name: amount, description: "{{ doc('llm_bill_amount') }}"}
      - {name: currency, description: "{{ doc('llm_bill_currency') }}"}
      - {name: input_tokens, description: "{{ doc('llm_bill_input_tokens') }}"}
      - {name: output_tokens, description: "{{ doc('llm_bill_output_tokens') }}"}
      - {name: reject_reason, description: "{{ doc('llm_reject_reason') }}"}
