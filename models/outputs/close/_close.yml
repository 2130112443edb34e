# What the operation close_month reads. The views cost a build nothing until then.
models:
  - name: out_llm__build
    description: >
      One row: the last build that reached the books, its settings, and a fingerprint of the books as it left them.
  - name: out_llm__close_blockers
    description: >
      One row per reason why a month, and so any later one, cannot be closed.
    columns:
      - {name: month_start, description: The month that has the problem.}
      - name: blocker
        description: >
          breach: the ledger and a bill disagree. unconfirmed: no bill confirms some calls, which blocks
          only an open month, and only a close with no reason. changed_calls: the calls are no longer
          those that the books were summed from.
      - {name: detail, description: The line that a refusal prints.}
  - name: out_llm__closing_months
    description: >
      One row per month that is being closed. A build leaves it empty, and close_month fills it.
  - name: out_llm__closing_calls
    description: >
      One row per logged call that the close keeps: every usable one up to the month's end, as it was
      read, and every archived one that is still in force.
  - name: out_llm__closing_costs
    description: One row per line of costs that the close keeps.
  - name: out_llm__closing_bills
    description: One row per bill line that the close keeps. A version of a bill that another has replaced is left out.
  - name: out_llm__closing_parts
    description: >
      One row per part, a day of one file or table, that is in force after the close. Only the rows of
      the parts that no earlier close has are stored.
