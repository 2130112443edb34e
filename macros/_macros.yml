# The macros that hold a rule of money or time. The others say what they are for where they stand.
macros:
  - name: llm_times
    description: Quantity times unit price. It is 0 for no quantity, and null where the price is unknown.
  - name: llm_convert
    description: An amount times an exchange rate, rounded once to 12 places.
  - name: llm_split
    description: >
      One row's part of an amount that is split by weight. Parts are rounded to 10 places, and the largest
      weight takes what is left, so they add up to the amount exactly.
  - name: llm_sum
    description: The exact sum of amounts, or 0 if there are none.
  - name: llm_is_valid
    description: Whether a dated row holds at a time. It holds from valid_from until just before valid_to, and a blank end is open.
