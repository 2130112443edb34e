models:
  - name: int_llm__prices
    description: >
      One row per usable price, under the price book's names, with its id.
      It has the list prices and your own, before any discount or conversion.
    columns:
      - {name: provider, description: "Who bills at this price, as the price book names it."}
      - {name: model, description: "The model, as the price book names it, whichever alias your own row used."}
      - {name: service_tier, description: "The tier that it applies to, such as standard or batch."}
      - {name: region, description: "{{ doc('llm_rate_region') }}"}
      - {name: time_band, description: "{{ doc('llm_rate_time_band') }}"}
      - {name: cache_mode, description: "{{ doc('llm_rate_cache_mode') }}"}
      - {name: thinking_mode, description: "{{ doc('llm_rate_thinking_mode') }}"}
      - {name: min_prompt_tokens, description: The fewest input tokens per call that it applies to. 0 fits any size.}
      - {name: min_output_tokens, description: The fewest output tokens per call that it applies to. 0 fits any size.}
      - {name: currency, description: "{{ doc('llm_rate_currency') }}"}
      - {name: valid_from, description: "{{ doc('llm_rate_valid_from') }}"}
      - {name: valid_to, description: "{{ doc('llm_rate_valid_to') }}"}
      - {name: input_per_mtok, description: "{{ doc('llm_rate_input_per_mtok') }}"}
      - {name: input_audio_per_mtok, description: "{{ doc('llm_rate_input_audio_per_mtok') }}"}
      - {name: cache_read_per_mtok, description: "{{ doc('llm_rate_cache_read_per_mtok') }}"}
      - {name: cache_read_audio_per_mtok, description: "{{ doc('llm_rate_cache_read_audio_per_mtok') }}"}
      - {name: cache_write_per_mtok, description: "{{ doc('llm_rate_cache_write_per_mtok') }}"}
      - {name: cache_write_long_per_mtok, description: "{{ doc('llm_rate_cache_write_long_per_mtok') }}"}
      - {name: output_per_mtok, description: "{{ doc('llm_rate_output_per_mtok') }}"}
      - {name: output_audio_per_mtok, description: "{{ doc('llm_rate_output_audio_per_mtok') }}"}
      - {name: output_image_per_mtok, description: "{{ doc('llm_rate_output_image_per_mtok') }}"}
      - {name: response_hit_per_mtok, description: "{{ doc('llm_rate_response_hit_per_mtok') }}"}
      - {name: response_write_per_mtok, description: "{{ doc('llm_rate_response_write_per_mtok') }}"}
      - {name: web_search_per_k, description: "{{ doc('llm_rate_web_search_per_k') }}"}
      - {name: input_image_per_mtok, description: "The price of a million uncached image input tokens: its own, else the text price. Null is unknown."}
      - {name: cache_read_image_per_mtok, description: "The price of a million cached image tokens: its own, else the text price. Null is unknown."}
      - {name: is_override, description: "{{ doc('llm_rate_is_override') }}"}
      - {name: as_of, description: The day on which the price was last checked. Null if not given.}
      - {name: source, description: "Where the price comes from: what its row says, else the seed's file."}
      - {name: source_file, description: llm_list_prices.csv or llm_price_overrides.csv.}
      - {name: price_series, description: "What the row applies to, as one text. The rows of a series are one price's history, and must not overlap."}
      - {name: price_id, description: "The row's key: price_series, and valid_from if it has one."}
  - name: int_llm__fx_rates
    description: >
      One row per currency and period, with the one rate into llm_currency that holds then.
      A rate of your own wins. The others are crossed through the euro.
    columns:
      - {name: currency, description: The currency that is converted.}
      - {name: valid_from, description: The first day of the period. 1900-01-01 is open.}
      - {name: valid_to, description: The first day after it. 9999-01-01 is open.}
      - {name: fx_rate, description: "Units of llm_currency per unit of the currency, to 14 places."}
      - {name: as_of, description: "The day on which the rate was set. Null if not given, and for llm_currency itself."}
      - {name: source, description: Where the rate comes from. Null for llm_currency itself.}
      - {name: is_newest, description: "Whether it is the last shipped rate, which holds on and can grow stale."}
  - name: int_llm__model_names
    description: >
      One row per spelling of a provider and model in the inputs, with what it names.
      Your alias is applied first. The name is then looked up as it stands, as provider/model, and as a fine-tune.
    columns:
      - {name: logged_provider, description: "The provider as a log, bill or seed spells it, in lower case. Null if it names none."}
      - {name: logged_model, description: "The model or deployment as it is spelled there, in lower case. Null if it names none."}
      - &provider {name: provider, description: "Who bills the call, as the price book names it. Null if neither the log nor the book says."}
      - &model {name: model, description: "The model, as the price book names it. One that the book lacks keeps its logged name."}
      - {name: region, description: The region that the spelling implies. Null if it implies none.}
      - {name: is_listed, description: "{{ doc('llm_is_listed') }}"}
      - {name: is_in_own_seeds, description: "Whether your aliases or exclusions name this spelling, or your prices have its model."}
  - name: int_llm__meters
    description: >
      One row per meter: a kind of token or use that has a price of its own.
    columns:
      - &meter {name: meter, description: "A kind of token or use that has a price of its own, such as input, cache_read or web_search."}
      - {name: part, description: "The group that reports sum the meter in: input, cache_read, cache_write, output, response_hit, response_write or search."}
      - {name: plain_meter, description: The meter that these tokens would be on with no cache.}
      - {name: listed_per, description: "How many units a listed price is for: a million tokens, or a thousand searches."}
  - name: int_llm__price_requests
    description: >
      One row per kind of call, day, time band, stretch of time and range of sizes within which one price applies.
      A day is cut wherever a price changes, and sizes at each threshold of the model's prices.
    columns:
      - {name: rate_key, description: "The row's key: a hash of the kind, day, time band, start and sizes."}
      - &kind_key {name: kind_key, description: "A hash of the kind of call: its log folder, clock, provider, model, tier, region, modes and cost basis, as logged. It is the key of int_llm__call_kinds."}
      - *provider
      - *model
      - {name: is_listed, description: "{{ doc('llm_is_listed') }}"}
      - &service_tier {name: service_tier, description: "The tier that the call was made in, such as batch or priority. A blank, default, auto or on_demand is standard."}
      - &region {name: region, description: "The region in the log, else the one in the model's name. Null if neither has one."}
      - {name: cache_mode, description: "{{ doc('llm_cache_mode') }}"}
      - {name: thinking_mode, description: "{{ doc('llm_thinking_mode') }}"}
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - {name: time_band, description: "{{ doc('llm_time_band') }}"}
      - {name: is_hour_known, description: "{{ doc('llm_is_hour_known') }}"}
      - {name: starts_at, description: "The first instant of the stretch, in UTC."}
      - {name: ends_at, description: "The first instant after it, in UTC."}
      - {name: cut_at, description: "The change of price that starts the stretch, in UTC. Null if it starts with the day."}
      - {name: next_cut_at, description: "The change of price that ends it, in UTC. Null if it ends with the day."}
      - &prompt_from {name: prompt_from, description: The fewest input tokens per call in this range of sizes.}
      - {name: prompt_to, description: The fewest input tokens per call of the next range. Null for the largest.}
      - &output_from {name: output_from, description: The fewest output tokens per call in this range of sizes.}
      - {name: output_to, description: The fewest output tokens per call of the next range. Null for the largest.}
  - name: int_llm__chosen_prices
    description: >
      One row per price request and alternative, with the price row, the discount and the exchange rate that apply.
      Of the rows that fit, your own wins, then the currency that you are billed in, then the most specific row.
    columns:
      - &rate_key {name: rate_key, description: A hash that identifies one row of int_llm__price_requests. Join int_llm__rates on it for the price that applies.}
      - {name: alternative, description: "actual for the calls as they were. list, batch and off_peak ask what they would have cost, and are never booked."}
      - *kind_key
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - *provider
      - *model
      - *service_tier
      - *region
      - {name: time_band, description: "{{ doc('llm_price_time_band') }}"}
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - &price_key {name: price_key, description: "A hash of the price row, the discount and the exchange rate. With a meter, it is the key of int_llm__unit_prices."}
      - {name: price_id, description: "{{ doc('llm_price_id') }}"}
      - &price_problem {name: price_problem, description: "Why there is no price: unknown_model, unknown_hour or no_row. Null if there is one, or none is needed."}
      - {name: price_currency, description: "{{ doc('llm_price_currency') }}"}
      - {name: price_as_of, description: "{{ doc('llm_price_as_of') }}"}
      - {name: price_source, description: "{{ doc('llm_price_source') }}"}
      - &is_newest_price {name: is_newest_price, description: "Whether it is a list price with no end date, which can grow stale. Null if there is no price."}
      - {name: discount_rate, description: "{{ doc('llm_discount_rate') }}"}
      - &default_cache_owner {name: default_cache_owner, description: "own or platform: whose saving the prompt cache is where the log does not say."}
      - {name: fx_rate, description: "{{ doc('llm_fx_rate') }}"}
      - &fx_as_of {name: fx_as_of, description: "The day on which that rate was set. Null if unknown, or if nothing is converted."}
      - {name: fx_source, description: "{{ doc('llm_fx_source') }}"}
      - &is_newest_fx {name: is_newest_fx, description: "Whether it is the last shipped rate, which holds on and can grow stale. Null if there is no rate."}
  - name: int_llm__unit_prices
    description: >
      One row per price row, discount, exchange rate and meter that has a price.
      The unit price is the listed price, less the discount, times the exchange rate, rounded once to 12 places,
      over listed_per.
    columns:
      - *price_key
      - {name: price_id, description: The row of int_llm__prices that the price is from.}
      - *meter
      - {name: listed_price, description: "The price in that row, per million tokens or thousand searches, in the row's currency."}
      - {name: unit_price, description: "The price of one token or search in llm_currency, after the discount. Null if unknown."}
      - {name: native_unit_price, description: "The price of one token or search in the row's own currency, after the discount."}
  - name: int_llm__rates
    description: >
      One row per price request, with its chosen price and the unit price of every meter side by
      side.
    columns:
      - *rate_key
      - {name: alternative, description: "Always actual: the calls as they were."}
      - *kind_key
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - *provider
      - *model
      - *service_tier
      - *region
      - {name: time_band, description: "{{ doc('llm_price_time_band') }}"}
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - *price_key
      - {name: price_id, description: "{{ doc('llm_price_id') }}"}
      - *price_problem
      - {name: price_currency, description: "{{ doc('llm_price_currency') }}"}
      - {name: price_as_of, description: "{{ doc('llm_price_as_of') }}"}
      - {name: price_source, description: "{{ doc('llm_price_source') }}"}
      - *is_newest_price
      - {name: discount_rate, description: "{{ doc('llm_discount_rate') }}"}
      - *default_cache_owner
      - {name: fx_rate, description: "{{ doc('llm_fx_rate') }}"}
      - *fx_as_of
      - {name: fx_source, description: "{{ doc('llm_fx_source') }}"}
      - *is_newest_fx
      - {name: input_rate, description: "The unit_price of the meter input, in llm_currency per token. Null if unknown."}
      - {name: input_audio_rate, description: "The unit_price of the meter input_audio, in llm_currency per token. Null if unknown."}
      - {name: input_image_rate, description: "The unit_price of the meter input_image, in llm_currency per token. Null if unknown."}
      - {name: cache_read_rate, description: "The unit_price of the meter cache_read, in llm_currency per token. Null if unknown."}
      - {name: cache_read_audio_rate, description: "The unit_price of the meter cache_read_audio, in llm_currency per token. Null if unknown."}
      - {name: cache_read_image_rate, description: "The unit_price of the meter cache_read_image, in llm_currency per token. Null if unknown."}
      - {name: cache_write_rate, description: "The unit_price of the meter cache_write, in llm_currency per token. Null if unknown."}
      - {name: cache_write_long_rate, description: "The unit_price of the meter cache_write_long, in llm_currency per token. Null if unknown."}
      - {name: output_rate, description: "The unit_price of the meter output, in llm_currency per token. Null if unknown."}
      - {name: output_audio_rate, description: "The unit_price of the meter output_audio, in llm_currency per token. Null if unknown."}
      - {name: output_image_rate, description: "The unit_price of the meter output_image, in llm_currency per token. Null if unknown."}
      - {name: response_hit_rate, description: "The unit_price of the meter response_hit, in llm_currency per token. Null if unknown."}
      - {name: response_write_rate, description: "The unit_price of the meter response_write, in llm_currency per token. Null if unknown."}
      - {name: web_search_rate, description: "The unit_price of the meter web_search, in llm_currency per search. Null if unknown."}
      - {name: dollar_fx_rate, description: "Units of llm_currency per USD on the call's day, for loggers' costs. Null if there is no rate."}
  - name: int_llm__price_slots
    description: >
      One row per price request and quarter of an hour with calls. Every call falls in exactly one.
    columns:
      - *kind_key
      - {name: quarter_micros, description: "The start of the quarter of an hour in which the call was logged, as microseconds since 1970 on the log's own clock."}
      - {name: from_micros, description: "The start of the request's stretch of time, as microseconds on the log's own clock. Near 0 if it starts with the day."}
      - {name: to_micros, description: "The first microsecond after the stretch, on the same clock. Near 9e18 if it ends with the day."}
      - *prompt_from
      - {name: prompt_to, description: The fewest input tokens per call of the next range. 9e18 for the largest.}
      - *output_from
      - {name: output_to, description: The fewest output tokens per call of the next range. 9e18 for the largest.}
      - {name: to_utc_micros, description: "{{ doc('llm_to_utc_micros') }}"}
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - {name: week_start, description: The Monday of call_date's week.}
      - {name: month_start, description: The first day of call_date's month.}
      - {name: bill_date, description: "The day of the call in the time zone of its provider's bill. With no bill, it is call_date."}
      - *model
      - *rate_key
      - {name: charged_fx_rate, description: "Units of llm_currency per USD, for an amount that is booked whole. Null for priced calls, or with no rate."}
  - name: int_llm__alternative_costs
    description: >
      One row per row of int_llm__metered_days and alternative, with what it would have cost at list prices, in the
      batch tier or off peak.
      None of this is booked, and there is no row where a price is missing.
    columns:
      - {name: usage_key, description: "{{ doc('llm_usage_key') }}"}
      - {name: alternative, description: "list, batch or off_peak."}
      - {name: cost, description: "The same quantities at that alternative's unit prices, in llm_currency."}
