models:
  - name: int_llm__call_groups
    description: >
      One row per kind of call and quarter of an hour, as logged, with rejected rows apart.
      Names, time zones and prices are worked out once for each group, and not for each call.
    columns:
      - &kind_key {name: kind_key, description: "A hash of the kind of call: its log folder, clock, provider, model, tier, region, modes and cost basis, as logged. It is the key of int_llm__call_kinds."}
      - &quarter_micros {name: quarter_micros, description: "The start of the quarter of an hour in which the call was logged, as microseconds since 1970 on the log's own clock."}
      - {name: is_rejected, description: Whether these are the rows that break a rule. They are grouped apart.}
      - {name: first_logged_at, description: "The earliest logged time in the group, on the log's own clock. Null if its rows have none."}
      - &logged_provider {name: logged_provider, description: "The provider as logged, trimmed and in lower case. Null if the log names none."}
      - &logged_model {name: logged_model, description: "The model as logged, trimmed and in lower case. Null only on a row that is rejected."}
      - &deployment {name: deployment, description: "The deployment's name, trimmed and in lower case, where the logger gave both that and the model. Otherwise null."}
      - &service_tier {name: service_tier, description: "The tier that the call was made in, such as batch or priority. A blank, default, auto or on_demand is standard."}
      - &checked_region {name: region, description: "The region as logged, trimmed and in lower case. Null if the log does not say."}
      - {name: cache_mode, description: "{{ doc('llm_cache_mode') }}"}
      - {name: thinking_mode, description: "{{ doc('llm_thinking_mode') }}"}
      - {name: clock, description: "{{ doc('llm_clock') }}"}
      - {name: log_folder, description: "{{ doc('llm_log_folder') }}"}
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - &kept_day {name: kept_day, description: The day by which a later build keeps the row or computes it again. It moves no money. 9999-01-01 if the row has no usable time.}
  - name: int_llm__call_kinds
    description: >
      One row per kind of call (a log folder, model, tier, region and clock as logged), under the price book's
      names.
      A deployment goes by its own name if your seeds do, and otherwise by its model's.
    columns:
      - *kind_key
      - &provider {name: provider, description: "Who bills the call, as the price book names it. Null if neither the log nor the book says."}
      - &model {name: model, description: "The model, as the price book names it. One that the book lacks keeps its logged name."}
      - {name: is_listed, description: "{{ doc('llm_is_listed') }}"}
      - &names_provider {name: names_provider, description: Whether the log itself named the provider.}
      - *service_tier
      - &region {name: region, description: "The region in the log, else the one in the model's name. Null if neither has one."}
      - {name: cache_mode, description: "{{ doc('llm_cache_mode') }}"}
      - {name: thinking_mode, description: "{{ doc('llm_thinking_mode') }}"}
      - {name: clock, description: "{{ doc('llm_clock') }}"}
      - {name: log_folder, description: "{{ doc('llm_log_folder') }}"}
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
  - name: int_llm__call_times
    description: >
      One row per kind of call and quarter of an hour, with its offset from UTC, its report day, its bill day and
      its time band.
      Days before llm_start_date are left out here, and their calls with them.
    columns:
      - *kind_key
      - *quarter_micros
      - {name: to_utc_micros, description: "{{ doc('llm_to_utc_micros') }}"}
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - &bill_date {name: bill_date, description: "The day of the call in the time zone of its provider's bill. With no bill, it is call_date."}
      - {name: is_hour_known, description: "{{ doc('llm_is_hour_known') }}"}
      - {name: day_starts_at, description: "The first instant of call_date, in UTC."}
      - {name: day_ends_at, description: "The first instant of the next day, in UTC."}
      - {name: time_band, description: "{{ doc('llm_time_band') }}"}
  - name: int_llm__rejected_calls
    description: >
      One row per logged row that cannot be used, with the reason.
      It is left out of the books, and more than llm_max_rejected_rows in a file fail the build.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - {name: reject_reason, description: "The rule that the row breaks, in words and with its values."}
  - name: int_llm__suspect_rows
    description: >
      One row per logged row that shares its fingerprint with another, and so may be a duplicate.
      This is the first step in counting each call once.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - &fingerprint {name: fingerprint, description: "A hash of the id and the input count or, with no id, of the time and both counts. Rows that share one may be duplicates."}
      - {name: content_key, description: A hash of every field of a row with an id. Null for a row with none.}
      - *kept_day
  - name: int_llm__exact_copies
    description: >
      One row per logged row with an id that repeats another in every field.
      It is not counted. The copy that stays is the first in the first file that is not excluded.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - *kept_day
  - name: int_llm__cross_log_suspects
    description: >
      One row per logged row that may be another log's call, though their fingerprints differ.
      It has the same model and size at nearly the same time, or the same id and a cost without usage.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - *kept_day
  - name: int_llm__rival_rows
    description: >
      One row per suspect row that is no exact copy and may still repeat another, in full.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - &has_providers_id {name: has_providers_id, description: "Whether the row has an id that the provider made, rather than the logging tool."}
      - *kind_key
      - &logged_at {name: logged_at, description: "When the call started, on the log's own clock. It is UTC only if the log gave an offset. Null only on a row that is rejected."}
      - &logged_micros {name: logged_micros, description: "logged_at as microseconds since 1970, still on the log's own clock."}
      - *quarter_micros
      - {name: team, description: "The team as logged, trimmed, before llm_owners. Null if not logged."}
      - {name: biz_line, description: "The business line as logged, trimmed. Null if not logged."}
      - &feature {name: feature, description: "The part of the product that made the call, trimmed. Null if not logged."}
      - &user_id {name: user_id, description: "The end user, trimmed. Null if not logged."}
      - &session_id {name: session_id, description: "The conversation or agent run, trimmed. Null if not logged."}
      - &operation_id {name: operation_id, description: "The user action, which may take many calls, trimmed. Null if not logged."}
      - &api_key {name: api_key, description: "The key's name, trimmed. A secret is cut short. Null if not logged."}
      - &request_id {name: request_id, description: "The call's id in the log, trimmed. Null if it has none, or only a placeholder such as n/a."}
      - &calls {name: calls, description: How many calls the row stands for. 1 if the log does not say.}
      - &status {name: status, description: ok or error. A failed call still costs what its usage says.}
      - &response_cache {name: response_cache, description: "hit or write for a cache of whole responses, or gateway_hit where no provider was called. Null if none took part."}
      - &cache_owner {name: cache_owner, description: "own or platform: whose saving the prompt cache is, as logged. Null if the log does not say."}
      - &has_usage {name: has_usage, description: Whether the log gave an input or an output count.}
      - &is_sum {name: is_sum, description: Whether the row adds up several calls without saying how many.}
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - &input_tokens {name: input_tokens, description: "All input tokens, cache reads and writes included. 0 if not logged."}
      - &cached_tokens {name: cached_tokens, description: The input tokens read from the prompt cache. 0 if not logged.}
      - &cache_write_tokens {name: cache_write_tokens, description: The input tokens written to the prompt cache. 0 if not logged.}
      - &cache_write_long_tokens {name: cache_write_long_tokens, description: The cache writes that are kept for an hour or more. 0 if not logged.}
      - &input_audio_tokens {name: input_audio_tokens, description: "The input tokens that are audio, cached or not. 0 if not logged."}
      - &cached_audio_tokens {name: cached_audio_tokens, description: The audio input tokens read from the prompt cache. 0 if not logged.}
      - &input_image_tokens {name: input_image_tokens, description: "The input tokens that are images, cached or not. 0 if not logged."}
      - &cached_image_tokens {name: cached_image_tokens, description: The image input tokens read from the prompt cache. 0 if not logged.}
      - &output_tokens {name: output_tokens, description: "All output tokens, reasoning included. 0 if not logged."}
      - &reasoning_tokens {name: reasoning_tokens, description: The output tokens that are reasoning. 0 if not logged.}
      - &output_audio_tokens {name: output_audio_tokens, description: The output tokens that are audio. 0 if not logged.}
      - &output_image_tokens {name: output_image_tokens, description: The output tokens that are images. 0 if not logged.}
      - &web_searches {name: web_searches, description: The searches that the provider charges for. 0 if not logged.}
      - {name: logged_cost, description: "{{ doc('llm_logged_cost') }}"}
      - &checked_charged_cost {name: charged_cost, description: "The amount to book whole, in USD: the biller's, or the logger's for want of usage. Null where the cost is priced from usage."}
      - *kept_day
  - name: int_llm__compared_rows
    description: >
      One row per rival row, with only what tells whether two are one call and which to keep.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: log_folder, description: "{{ doc('llm_log_folder') }}"}
      - *request_id
      - {name: at_micros, description: "When the call started, as microseconds since 1970 in UTC."}
      - {name: is_timed, description: Whether the log gave a time of day.}
      - *has_providers_id
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - *input_tokens
      - *output_tokens
      - *web_searches
      - {name: id_key, description: "A hash of the id and the model, or of the id alone for OpenRouter. Null if the row has no id."}
      - {name: tools_of, description: "For a row that is the fee for a call's tools, that call's id_key. Otherwise null."}
      - {name: content_key, description: A hash of all that a row with no id says. A row that a close told apart has one of its own. Null for other rows.}
      - {name: size_key, description: "A hash of the model, both token totals, the number of calls and whether it is a gateway hit."}
      - {name: detailed_units, description: "Cache reads, cache writes and searches added up. Of two copies, the one that says more stays."}
      - *names_provider
      - {name: price_details, description: "0 to 2: one for a tier other than standard, and one for a region."}
      - {name: tags, description: "The row's tags joined into one text, to break ties."}
  - name: int_llm__overlapping_files
    description: >
      One row per file and other file that are exports of one log, where rows with no id need to know.
      Two files are that if more than half of one's rows, in the time that they share, are in the other too.
    columns:
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: other_file, description: The file that it overlaps. Each pair is listed both ways.}
  - name: int_llm__same_calls
    description: >
      One row per rival row, with the call that it is by its id or, with none, by its content. A call goes by the
      key of its first row.
      An id that comes back after 24 hours, or with another input count, is another call.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - &call_key {name: call_key, description: "The call that the row belongs to, named by the lowest row_key among that call's rows."}
  - name: int_llm__paired_calls
    description: >
      One row per call that another log folder has too, under another id or none.
      Calls of one model and size that start within two seconds pair off one to one.
    columns:
      - *call_key
      - {name: same_as, description: The call_key of the same call in the other log.}
  - name: int_llm__duplicates
    description: >
      One row per rival row that repeats a call, and per kept row that gains a tag from such a copy.
      Of a call's rows, one that is not excluded stays, and of those the one with most tokens.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - *kind_key
      - *logged_at
      - *logged_micros
      - *quarter_micros
      - {name: team, description: "On a kept row, the logged team of the best copy that has one, trimmed. Otherwise null."}
      - {name: biz_line, description: "On a kept row, the business line of the best copy that has one. Otherwise null."}
      - {name: feature, description: "On a kept row, the feature of the best copy that has one. Otherwise null."}
      - {name: user_id, description: "On a kept row, the end user of the best copy that has one. Otherwise null."}
      - {name: session_id, description: "On a kept row, the session of the best copy that has one. Otherwise null."}
      - {name: operation_id, description: "On a kept row, the user action of the best copy that has one. Otherwise null."}
      - {name: api_key, description: "On a kept row, the key's name of the best copy that has one. Otherwise null."}
      - {name: logged_cost, description: "On a kept row, the logger's cost in USD of the best copy that has one. Otherwise null."}
      - *request_id
      - *calls
      - *status
      - *response_cache
      - *cache_owner
      - *has_usage
      - *is_sum
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - *input_tokens
      - *cached_tokens
      - *cache_write_tokens
      - *cache_write_long_tokens
      - *input_audio_tokens
      - *cached_audio_tokens
      - *input_image_tokens
      - *cached_image_tokens
      - *output_tokens
      - *reasoning_tokens
      - *output_audio_tokens
      - *output_image_tokens
      - *web_searches
      - *checked_charged_cost
      - {name: kept_row_key, description: The row_key of the row that is counted for this call.}
      - {name: is_kept, description: "True for the row that is counted, false for a copy that is not."}
  - name: int_llm__distinct_calls
    description: >
      One row per call, counted once, with its time in UTC and the key of its rates.
      These are the checked rows, less the rejected ones, the copies and those before llm_start_date.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - *kind_key
      - *logged_at
      - *logged_micros
      - *quarter_micros
      - {name: logged_cost, description: "{{ doc('llm_logged_cost') }}"}
      - &native_charged_cost {name: native_charged_cost, description: "The amount that is booked whole, in USD: the biller's or the logger's. Null where the cost is priced from usage."}
      - {name: team, description: "{{ doc('llm_raw_team') }}"}
      - {name: biz_line, description: "{{ doc('llm_raw_biz_line') }}"}
      - {name: feature, description: "{{ doc('llm_raw_feature') }}"}
      - {name: user_id, description: "{{ doc('llm_raw_user_id') }}"}
      - {name: session_id, description: "{{ doc('llm_raw_session_id') }}"}
      - {name: operation_id, description: "{{ doc('llm_raw_operation_id') }}"}
      - {name: api_key, description: "{{ doc('llm_raw_api_key') }}"}
      - *request_id
      - *calls
      - *status
      - *response_cache
      - *cache_owner
      - *has_usage
      - *is_sum
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - *input_tokens
      - *cached_tokens
      - *cache_write_tokens
      - *cache_write_long_tokens
      - *input_audio_tokens
      - *cached_audio_tokens
      - *input_image_tokens
      - *cached_image_tokens
      - *output_tokens
      - *reasoning_tokens
      - *output_audio_tokens
      - *output_image_tokens
      - *web_searches
      - {name: prompt_size, description: "The input tokens per call, which choose a price by size. 0 for a sum of an unknown number of calls."}
      - {name: output_size, description: "The output tokens per call, in the same way."}
      - &called_at {name: called_at, description: "When the call started, in UTC."}
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - &week_start {name: week_start, description: The Monday of call_date's week.}
      - &month_start {name: month_start, description: The first day of call_date's month.}
      - *bill_date
      - *model
      - &rate_key {name: rate_key, description: A hash that identifies one row of int_llm__price_requests. Join int_llm__rates on it for the price that applies.}
      - &charged_cost {name: charged_cost, description: "native_charged_cost in llm_currency, at the rate of the call's day. Null where that is null or has no rate."}
  - name: int_llm__excluded_calls
    description: >
      One row per call that llm_exclusions leaves out, with the reason.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - *month_start
      - *calls
      - *input_tokens
      - *output_tokens
      - {name: match_on, description: "{{ doc('llm_exclusion_match_on') }}"}
      - {name: value, description: "{{ doc('llm_exclusion_value') }}"}
      - {name: reason, description: "{{ doc('llm_seed_reason') }}"}
      - {name: approved_by, description: "{{ doc('llm_seed_approved_by') }}"}
      - {name: match_rank, description: "Always 1: a call that several exclusions match is listed under the first."}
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
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - {name: log_folder, description: "{{ doc('llm_log_folder') }}"}
      - *request_id
      - *has_providers_id
      - *logged_at
      - *logged_micros
      - *quarter_micros
      - {name: clock, description: "{{ doc('llm_clock') }}"}
      - *kind_key
      - *logged_provider
      - *logged_model
      - *deployment
      - *service_tier
      - *checked_region
      - {name: cache_mode, description: "{{ doc('llm_cache_mode') }}"}
      - {name: thinking_mode, description: "{{ doc('llm_thinking_mode') }}"}
      - {name: team, description: "{{ doc('llm_raw_team') }}"}
      - {name: biz_line, description: "{{ doc('llm_raw_biz_line') }}"}
      - {name: feature, description: "{{ doc('llm_raw_feature') }}"}
      - {name: user_id, description: "{{ doc('llm_raw_user_id') }}"}
      - {name: session_id, description: "{{ doc('llm_raw_session_id') }}"}
      - {name: operation_id, description: "{{ doc('llm_raw_operation_id') }}"}
      - {name: api_key, description: "{{ doc('llm_raw_api_key') }}"}
      - *status
      - *response_cache
      - *cache_owner
      - *calls
      - *input_tokens
      - *cached_tokens
      - *cache_write_tokens
      - *cache_write_long_tokens
      - *input_audio_tokens
      - *cached_audio_tokens
      - *input_image_tokens
      - *cached_image_tokens
      - *output_tokens
      - *reasoning_tokens
      - *output_audio_tokens
      - *output_image_tokens
      - *web_searches
      - *has_usage
      - *is_sum
      - {name: logged_cost, description: "{{ doc('llm_logged_cost') }}"}
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - *checked_charged_cost
      - *fingerprint
      - {name: problem, description: "{{ doc('llm_problem') }}"}
      - {name: broken_rule, description: "A short name for the first rule that the row breaks, which int_llm__rejected_calls puts into words. Null for a good row."}
      - *kept_day
  - name: int_llm__calls
    description: >
      One row per call in the ledger, with its team, and whether its cost is shared.
      Excluded calls are gone. A call with no team takes its business line, else its owner in llm_owners.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - &team {name: team, description: "The team in the log, else its business line, else the owner of its key, user or feature in llm_owners. Null if there is none."}
      - &biz_line {name: biz_line, description: "The business line in the log, else the team. Null if there is no team."}
      - *feature
      - *user_id
      - *session_id
      - *operation_id
      - *api_key
      - &is_shared {name: is_shared, description: "Whether the cost is to be split among teams: it has no team, and its feature has a rule in llm_shared_cost_rules that day."}
      - *request_id
      - *calls
      - *status
      - *response_cache
      - *cache_owner
      - *has_usage
      - *is_sum
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - *input_tokens
      - *cached_tokens
      - *cache_write_tokens
      - *cache_write_long_tokens
      - *input_audio_tokens
      - *cached_audio_tokens
      - *input_image_tokens
      - *cached_image_tokens
      - *output_tokens
      - *reasoning_tokens
      - *output_audio_tokens
      - *output_image_tokens
      - *web_searches
      - &lacks_usage {name: lacks_usage, description: "Whether the call was served with no counts and no cost in its log. It costs 0 here, and may still be billed."}
      - *kind_key
      - *logged_at
      - *called_at
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - *week_start
      - *month_start
      - *bill_date
      - *model
      - *rate_key
      - {name: logged_cost, description: "{{ doc('llm_logged_cost') }}"}
      - *native_charged_cost
      - *charged_cost
  - name: int_llm__metered_calls
    description: >
      One row per call, with each of its tokens on exactly one meter.
      A gateway hit, and an amount that is booked whole, have 0 on every meter.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - *team
      - *biz_line
      - *feature
      - *user_id
      - *session_id
      - *operation_id
      - *api_key
      - *is_shared
      - *request_id
      - *calls
      - *status
      - *response_cache
      - *cache_owner
      - *has_usage
      - *is_sum
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - *input_tokens
      - *cached_tokens
      - *cache_write_tokens
      - *cache_write_long_tokens
      - *input_audio_tokens
      - *cached_audio_tokens
      - *input_image_tokens
      - *cached_image_tokens
      - *output_tokens
      - *reasoning_tokens
      - *output_audio_tokens
      - *output_image_tokens
      - *web_searches
      - *lacks_usage
      - *kind_key
      - *logged_at
      - *called_at
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - *week_start
      - *month_start
      - *bill_date
      - *model
      - *rate_key
      - {name: logged_cost, description: "{{ doc('llm_logged_cost') }}"}
      - *native_charged_cost
      - *charged_cost
      - {name: priced, description: "1 if the cost is priced from usage, else 0."}
      - {name: billed, description: "1 if the call is priced and reached a provider, so is no gateway hit. Else 0."}
      - {name: made, description: "1 if the call is priced and its response was generated, not served from a cache. Else 0."}
      - {name: fresh_audio_tokens, description: The audio input tokens less the cached ones.}
      - {name: fresh_image_tokens, description: The image input tokens less the cached ones.}
      - {name: output_text_tokens, description: The output tokens less audio and images.}
      - &meter_input_quantity {name: input_quantity, description: The billed text input tokens that were neither read from the prompt cache nor written to it.}
      - &meter_input_audio_quantity {name: input_audio_quantity, description: The billed audio input tokens that were not read from the prompt cache.}
      - &meter_input_image_quantity {name: input_image_quantity, description: The billed image input tokens that were not read from the prompt cache.}
      - &meter_cache_read_quantity {name: cache_read_quantity, description: The billed text tokens read from the prompt cache.}
      - &meter_cache_read_audio_quantity {name: cache_read_audio_quantity, description: The billed audio tokens read from the prompt cache.}
      - &meter_cache_read_image_quantity {name: cache_read_image_quantity, description: The billed image tokens read from the prompt cache.}
      - &meter_cache_write_quantity {name: cache_write_quantity, description: The billed tokens written to the prompt cache for under an hour.}
      - &meter_cache_write_long_quantity {name: cache_write_long_quantity, description: The billed tokens written to the prompt cache for an hour or more.}
      - &meter_output_quantity {name: output_quantity, description: "The text output tokens that were generated, reasoning included."}
      - &meter_output_audio_quantity {name: output_audio_quantity, description: The audio output tokens that were generated.}
      - &meter_output_image_quantity {name: output_image_quantity, description: The image output tokens that were generated.}
      - &meter_response_hit_quantity {name: response_hit_quantity, description: The output tokens served from a response cache. They are on no output meter.}
      - &meter_response_write_quantity {name: response_write_quantity, description: The output tokens written to a response cache. They are on an output meter too.}
      - &meter_web_search_quantity {name: web_search_quantity, description: The billed searches.}
      - &meter_whole_cost {name: whole_cost, description: "The amount that is booked whole, in llm_currency. 0 for priced calls and gateway hits. Null with no exchange rate."}
      - &meter_no_cache_input_quantity {name: no_cache_input_quantity, description: The text input tokens that would be billed with no cache of any kind.}
      - &meter_no_cache_input_audio_quantity {name: no_cache_input_audio_quantity, description: The audio input tokens that would be billed with no cache.}
      - &meter_no_cache_input_image_quantity {name: no_cache_input_image_quantity, description: The image input tokens that would be billed with no cache.}
      - &meter_no_cache_output_quantity {name: no_cache_output_quantity, description: The text output tokens that would be billed with no cache.}
      - &meter_no_cache_output_audio_quantity {name: no_cache_output_audio_quantity, description: The audio output tokens that would be billed with no cache.}
      - &meter_no_cache_output_image_quantity {name: no_cache_output_image_quantity, description: The image output tokens that would be billed with no cache.}
      - &meter_no_cache_web_search_quantity {name: no_cache_web_search_quantity, description: The searches that would be billed with no cache.}
      - &meter_no_cache_whole_cost {name: no_cache_whole_cost, description: "As whole_cost, but with the amounts of gateway hits too."}
  - name: int_llm__metered_days
    description: >
      One row per day, bill day, price request, team, business line, feature and kind of cache, with the sums of its
      calls' quantities.
      Calls with a logged cost are summed apart from those without.
    columns:
      - {name: usage_key, description: "{{ doc('llm_usage_key') }}"}
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - *bill_date
      - *rate_key
      - &has_logged_cost {name: has_logged_cost, description: Whether the logger gave a cost for these calls.}
      - *team
      - *biz_line
      - *feature
      - *response_cache
      - *cache_owner
      - *is_shared
      - &row_count {name: row_count, description: How many rows of int_llm__calls are summed.}
      - &summed_calls {name: calls, description: The number of calls.}
      - &calls_without_usage {name: calls_without_usage, description: How many of the calls were served with no counts and no cost in their log.}
      - *input_tokens
      - *cached_tokens
      - *cache_write_tokens
      - *output_tokens
      - *web_searches
      - *meter_input_quantity
      - *meter_input_audio_quantity
      - *meter_input_image_quantity
      - *meter_cache_read_quantity
      - *meter_cache_read_audio_quantity
      - *meter_cache_read_image_quantity
      - *meter_cache_write_quantity
      - *meter_cache_write_long_quantity
      - *meter_output_quantity
      - *meter_output_audio_quantity
      - *meter_output_image_quantity
      - *meter_response_hit_quantity
      - *meter_response_write_quantity
      - *meter_web_search_quantity
      - *meter_no_cache_input_quantity
      - *meter_no_cache_input_audio_quantity
      - *meter_no_cache_input_image_quantity
      - *meter_no_cache_output_quantity
      - *meter_no_cache_output_audio_quantity
      - *meter_no_cache_output_image_quantity
      - *meter_no_cache_web_search_quantity
      - *meter_whole_cost
      - *meter_no_cache_whole_cost
      - &summed_logged_cost {name: logged_cost, description: "The sum of what the loggers reckoned, in USD. Null if they gave no cost."}
      - *native_charged_cost
      - *charged_cost
      - *kept_day
  - name: int_llm__charges
    description: >
      One row per row of int_llm__metered_days and meter in use: quantity times unit price, or an amount that is
      booked whole.
      All cost of calls in the books comes from here.
    columns:
      - {name: usage_key, description: "{{ doc('llm_usage_key') }}"}
      - *rate_key
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - {name: meter, description: "The meter of int_llm__meters, or charged or logged for an amount that is booked whole."}
      - {name: part, description: "The meter's part in int_llm__meters, or whole for an amount that is booked whole."}
      - {name: quantity, description: The tokens or searches that are billed. Null for an amount that is booked whole.}
      - {name: no_cache_quantity, description: What would be billed on this meter with no cache. Null for an amount that is booked whole.}
      - {name: unit_price, description: "The price of one token or search in llm_currency, after the discount. Null if unknown or booked whole."}
      - {name: cost, description: "quantity times unit_price, or the whole amount, in llm_currency. Null means unpriced, never free."}
      - {name: no_cache_cost, description: "no_cache_quantity times unit_price, or the whole amount, in llm_currency. Null means unpriced."}
      - {name: native_cost, description: "The cost in the price's own currency, which bills are compared in. Null means unpriced."}
  - name: int_llm__usage_daily
    description: >
      One row per row of int_llm__metered_days, with its charges summed into costs and savings.
      One charge that is unknown makes the cost unknown.
    columns:
      - {name: usage_key, description: "{{ doc('llm_usage_key') }}"}
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - *bill_date
      - *rate_key
      - *kind_key
      - *team
      - *biz_line
      - *feature
      - *is_shared
      - *response_cache
      - *cache_owner
      - {name: prompt_cache_owner, description: "own or platform: the log's cache_owner, else the provider's default."}
      - *provider
      - *model
      - *service_tier
      - *region
      - {name: time_band, description: "{{ doc('llm_price_time_band') }}"}
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - {name: price_id, description: "{{ doc('llm_price_id') }}"}
      - {name: price_currency, description: "{{ doc('llm_price_currency') }}"}
      - *row_count
      - *summed_calls
      - *calls_without_usage
      - *input_tokens
      - *cached_tokens
      - *cache_write_tokens
      - *output_tokens
      - *web_searches
      - *has_logged_cost
      - *summed_logged_cost
      - *native_charged_cost
      - *charged_cost
      - {name: cost, description: "The sum of the charges, in llm_currency. Null if any of them is unpriced."}
      - {name: input_cost, description: "The known charges for uncached input of text, audio and images, in llm_currency."}
      - {name: cache_read_cost, description: "The known charges for reads from the prompt cache, in llm_currency."}
      - {name: cache_write_cost, description: "The known charges for writes to the prompt cache, in llm_currency."}
      - {name: output_cost, description: "The known charges for generated output, in llm_currency."}
      - {name: response_hit_cost, description: "The known charges for output served from a response cache, in llm_currency."}
      - {name: response_write_cost, description: "The known premiums for writes to a response cache, in llm_currency."}
      - {name: search_cost, description: "The known charges for searches, in llm_currency."}
      - {name: no_cache_cost, description: "What the calls would cost with no cache of any kind, in llm_currency. Null if a price for that is unknown."}
      - {name: no_cache_prompt_cost, description: The part of that which is for input.}
      - {name: native_cost, description: "The sum of the known charges, in price_currency."}
      - {name: native_prompt_cost, description: "The part of native_cost for input, cache reads and cache writes."}
      - {name: native_search_cost, description: The part of native_cost for searches.}
      - {name: prompt_cache_saving, description: "no_cache_prompt_cost less what input, cache reads and cache writes cost, in llm_currency. It can be negative."}
      - {name: platform_saving, description: prompt_cache_saving where the cache is the platform's and this is no gateway hit. Otherwise 0.}
      - {name: saving, description: "What your own caches saved, in llm_currency: no_cache_cost less cost and platform_saving. Null if unpriced."}
  - name: int_llm__priced_calls
    description: >
      One row per call, with its cost: the sum of quantity times unit price over its meters.
      The books sum int_llm__charges instead, and every build tests that the two agree.
    columns:
      - {name: row_key, description: "{{ doc('llm_row_key') }}"}
      - *request_id
      - {name: source_file, description: "{{ doc('llm_source_file') }}"}
      - {name: source_row, description: "{{ doc('llm_source_row') }}"}
      - *logged_at
      - *called_at
      - {name: call_date, description: "{{ doc('llm_call_date') }}"}
      - *week_start
      - *month_start
      - *team
      - *biz_line
      - *feature
      - *user_id
      - *session_id
      - *operation_id
      - *api_key
      - *is_shared
      - *calls
      - *input_tokens
      - *cached_tokens
      - *cache_write_tokens
      - *cache_write_long_tokens
      - *input_audio_tokens
      - *cached_audio_tokens
      - *input_image_tokens
      - *cached_image_tokens
      - *output_tokens
      - *reasoning_tokens
      - *output_audio_tokens
      - *output_image_tokens
      - *web_searches
      - *status
      - *response_cache
      - {name: cache_owner, description: "own or platform: whose saving the prompt cache is, as logged, else the provider's default."}
      - *provider
      - *model
      - *service_tier
      - *region
      - {name: time_band, description: "{{ doc('llm_price_time_band') }}"}
      - *rate_key
      - {name: price_id, description: "{{ doc('llm_price_id') }}"}
      - {name: price_currency, description: "{{ doc('llm_price_currency') }}"}
      - {name: price_as_of, description: "{{ doc('llm_price_as_of') }}"}
      - {name: price_source, description: "{{ doc('llm_price_source') }}"}
      - {name: discount_rate, description: "{{ doc('llm_discount_rate') }}"}
      - {name: fx_rate, description: "{{ doc('llm_fx_rate') }}"}
      - {name: fx_source, description: "{{ doc('llm_fx_source') }}"}
      - {name: cost_basis, description: "{{ doc('llm_cost_basis') }}"}
      - {name: logged_cost, description: "What the logging tool reckoned, in llm_currency. Null if not logged, or with no exchange rate."}
      - {name: input_cost, description: "Quantity times unit price on the meter input, in llm_currency. Null if unpriced."}
      - {name: input_audio_cost, description: "Quantity times unit price on the meter input_audio, in llm_currency. Null if unpriced."}
      - {name: input_image_cost, description: "Quantity times unit price on the meter input_image, in llm_currency. Null if unpriced."}
      - {name: cache_read_cost, description: "Quantity times unit price on the meter cache_read, in llm_currency. Null if unpriced."}
      - {name: cache_read_audio_cost, description: "Quantity times unit price on the meter cache_read_audio, in llm_currency. Null if unpriced."}
      - {name: cache_read_image_cost, description: "Quantity times unit price on the meter cache_read_image, in llm_currency. Null if unpriced."}
      - {name: cache_write_cost, description: "Quantity times unit price on the meter cache_write, in llm_currency. Null if unpriced."}
      - {name: cache_write_long_cost, description: "Quantity times unit price on the meter cache_write_long, in llm_currency. Null if unpriced."}
      - {name: output_cost, description: "Quantity times unit price on the meter output, in llm_currency. Null if unpriced."}
      - {name: output_audio_cost, description: "Quantity times unit price on the meter output_audio, in llm_currency. Null if unpriced."}
      - {name: output_image_cost, description: "Quantity times unit price on the meter output_image, in llm_currency. Null if unpriced."}
      - {name: response_hit_cost, description: "Quantity times unit price on the meter response_hit, in llm_currency. Null if unpriced."}
      - {name: response_write_cost, description: "Quantity times unit price on the meter response_write, in llm_currency. Null if unpriced."}
      - {name: web_search_cost, description: "Quantity times unit price on the meter web_search, in llm_currency. Null if unpriced."}
      - {name: cost, description: "The call's cost in llm_currency, exact and unrounded. Null means unpriced, never free."}
      - {name: no_cache_cost, description: "What it would cost with no cache of any kind, in llm_currency. Null if a price for that is unknown."}
