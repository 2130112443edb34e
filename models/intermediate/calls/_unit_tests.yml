# A project that installs this one as a package does not get these tests.
unit_tests:
  # 1788220800000000 is 2026-09-01 00:00 UTC, a Tuesday. A quarter of an hour is 900000000.
  - name: a_peak_window_holds_its_start_but_not_its_end_nor_a_holiday
    model: int_llm__call_times
    config: &only_here {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    overrides: {vars: {llm_timezone: America/New_York, llm_start_date: null}}
    given:
      - input: ref('int_llm__call_groups')
        rows:
          - {kind_key: 1, quarter_micros: 1788224400000000, clock: utc, is_rejected: false}
          - {kind_key: 2, quarter_micros: 1788235200000000, clock: utc, is_rejected: false}
          - {kind_key: 3, quarter_micros: 1788310800000000, clock: utc, is_rejected: false}
          - {kind_key: 4, quarter_micros: 1788570000000000, clock: utc, is_rejected: false}
      - input: ref('int_llm__call_kinds')
        rows: [{kind_key: 1, provider: acme}, {kind_key: 2, provider: acme}, {kind_key: 3, provider: acme}, {kind_key: 4, provider: acme}]
      - {input: ref('int_llm__bill_zones'), rows: [{provider: acme, timezone: UTC}]}
      - input: ref('llm_peak_windows')
        rows:
          - {provider: acme, time_band: peak, weekdays: "12345", starts_at: "01:00", ends_at: "04:00"}
          - {provider: acme, time_band: off_peak, valid_from: "2026-09-02", valid_to: "2026-09-03"}
    expect:
      rows:
        - {kind_key: 1, time_band: peak, call_date: 2026-08-31, bill_date: 2026-09-01}
        - {kind_key: 2, time_band: off_peak, call_date: 2026-09-01, bill_date: 2026-09-01}
        - {kind_key: 3, time_band: off_peak, call_date: 2026-09-01, bill_date: 2026-09-02}
        - {kind_key: 4, time_band: off_peak, call_date: 2026-09-04, bill_date: 2026-09-05}

  - name: a_price_starts_at_its_instant_and_its_threshold_and_needs_a_known_hour
    model: int_llm__price_slots
    config: *only_here
    overrides: {vars: {llm_currency: USD}}
    given:
      - input: ref('int_llm__call_kinds')
        rows:
          - {kind_key: 1, provider: acme, model: m, is_listed: true, service_tier: standard, is_charged: false}
          - {kind_key: 2, provider: acme, model: m, is_listed: true, service_tier: standard, is_charged: false}
      - input: ref('int_llm__call_times')
        rows:
          - &quarter {kind_key: 1, quarter_micros: 1788220800000000, to_utc_micros: 0, call_date: 2026-09-01, is_hour_known: true, day_starts_at: "2026-09-01", day_ends_at: "2026-09-02"}
          - {<<: *quarter, kind_key: 2, is_hour_known: false}
      - input: ref('int_llm__prices')
        rows:
          - {<<: &price {provider: acme, model: m, service_tier: standard, currency: USD, is_override: false, min_prompt_tokens: 0, min_output_tokens: 0}, price_id: old, valid_to: "2026-09-01 00:07:00"}
          - {<<: *price, price_id: new, valid_from: "2026-09-01 00:07:00"}
          - {<<: *price, price_id: long, min_prompt_tokens: 200001}
      - {input: ref('stg_llm__provider_terms'), rows: []}
      - {input: ref('int_llm__fx_rates'), rows: []}
    expect:
      rows:
        - {kind_key: 1, from_micros: 1788220800000000, prompt_from: 0, price_id: old, price_problem: null}
        - {kind_key: 1, from_micros: 1788221220000000, prompt_from: 0, price_id: new, price_problem: null}
        - {kind_key: 1, from_micros: 1788220800000000, prompt_from: 200001, price_id: long, price_problem: null}
        - {kind_key: 1, from_micros: 1788221220000000, prompt_from: 200001, price_id: long, price_problem: null}
        - {kind_key: 2, from_micros: 1788220800000000, prompt_from: 0, price_id: null, price_problem: unknown_hour}
        - {kind_key: 2, from_micros: 1788220800000000, prompt_from: 200001, price_id: long, price_problem: null}

  - name: an_override_wins_then_the_price_list_then_the_region_and_no_tier_stands_in
    model: int_llm__price_slots
    config: *only_here
    overrides: {vars: {llm_currency: USD}}
    given:
      - input: ref('int_llm__call_kinds')
        rows:
          - {kind_key: 1, provider: acme, model: m, is_listed: true, service_tier: standard, region: eu, is_charged: false}
          - {kind_key: 2, provider: acme, model: m, is_listed: true, service_tier: batch, region: eu, is_charged: false}
          - {kind_key: 3, provider: acme, model: m, is_listed: true, service_tier: flex, is_charged: false}
          - {kind_key: 4, provider: acme, model: m, is_listed: true, service_tier: priority, is_charged: false}
          - {kind_key: 5, provider: vertex, model: m, is_listed: true, service_tier: standard, region: asia-east1, is_charged: false}
      - input: ref('int_llm__call_times')
        rows: [*quarter, {<<: *quarter, kind_key: 2}, {<<: *quarter, kind_key: 3}, {<<: *quarter, kind_key: 4}, {<<: *quarter, kind_key: 5}]
      - input: ref('int_llm__prices')
        rows:
          - {<<: *price, price_id: anywhere}
          - {<<: *price, price_id: in_eu, region: eu}
          - {<<: *price, price_id: batch_in_eu, service_tier: batch, region: eu}
          - {<<: *price, price_id: own_batch, service_tier: batch, is_override: true}
          - {<<: *price, price_id: vertex_global, provider: vertex}
          - {<<: *price, price_id: vertex_regional, provider: vertex, region: us}
          - {<<: *price, price_id: flex_usd, service_tier: flex}
          - {<<: *price, price_id: flex_cny, service_tier: flex, currency: CNY}
      - {input: ref('stg_llm__provider_terms'), rows: [{provider: acme, price_currency: CNY}]}
      - {input: ref('int_llm__fx_rates'), rows: []}
    expect:
      rows:
        - {kind_key: 1, price_id: in_eu}
        - {kind_key: 2, price_id: own_batch}
        - {kind_key: 3, price_id: flex_cny}
        - {kind_key: 4, price_id: null}
        - {kind_key: 5, price_id: vertex_regional}

  - name: a_region_with_a_price_of_its_own_never_takes_the_general_one
    model: int_llm__price_slots
    config: *only_here
    overrides: {vars: {llm_currency: CNY}}
    given:
      - input: ref('int_llm__call_kinds')
        rows:
          - {<<: &kind {model: m, is_listed: true, service_tier: standard, is_charged: false}, kind_key: 1, provider: bedrock, region: us-west-2}
          - {<<: *kind, kind_key: 2, provider: bedrock, region: eu-west-1}
          - {<<: *kind, kind_key: 3, provider: bedrock, region: eu-west-1, model: anthropic.m}
          - {<<: *kind, kind_key: 4, provider: acme, region: fedramp}
          - {<<: *kind, kind_key: 5, provider: qwen}
          - {<<: *kind, kind_key: 6, provider: qwen, region: intl}
      - input: ref('int_llm__call_times')
        rows: [*quarter, {<<: *quarter, kind_key: 2}, {<<: *quarter, kind_key: 3}, {<<: *quarter, kind_key: 4}, {<<: *quarter, kind_key: 5}, {<<: *quarter, kind_key: 6}]
      - input: ref('int_llm__prices')
        rows:
          - {<<: *price, price_id: in_us, provider: bedrock}
          - {<<: *price, price_id: claude, provider: bedrock, model: anthropic.m}
          - {<<: *price, price_id: general}
          - {<<: *price, price_id: own, is_override: true}
          - {<<: *price, price_id: beijing, provider: qwen, currency: CNY}
          - {<<: *price, price_id: singapore, provider: qwen}
      - {input: ref('stg_llm__provider_terms'), rows: []}
      - {input: ref('int_llm__fx_rates'), rows: []}
    expect:
      rows:
        - {kind_key: 1, price_id: in_us}
        - {kind_key: 2, price_id: null}
        - {kind_key: 3, price_id: claude}
        - {kind_key: 4, price_id: own}
        - {kind_key: 5, price_id: beijing}
        - {kind_key: 6, price_id: singapore}

  - name: an_aws_region_sets_the_price_unless_the_profile_has_one_price_everywhere
    model: int_llm__call_kinds
    config: *only_here
    given:
      - input: ref('int_llm__call_groups')
        rows:
          - {kind_key: 1, logged_model: eu.nova, region: eu-west-1}
          - {kind_key: 2, logged_model: global.nova, region: eu-west-1}
          - {kind_key: 3, logged_model: eu.claude, region: eu-west-1}
          - {kind_key: 4, logged_model: eu.claude, region: us-gov-west-1}
      - input: ref('int_llm__model_names')
        rows:
          - {logged_model: eu.nova, provider: bedrock, model: amazon.nova, region: eu}
          - {logged_model: global.nova, provider: bedrock, model: amazon.nova, region: global}
          - {logged_model: eu.claude, provider: bedrock, model: anthropic.claude, region: eu}
    expect:
      rows: [{kind_key: 1, region: eu-west-1}, {kind_key: 2, region: global}, {kind_key: 3, region: eu}, {kind_key: 4, region: us-gov-west-1}]

  - name: a_deployment_goes_by_its_model_unless_the_users_seeds_name_it
    model: int_llm__call_kinds
    config: *only_here
    given:
      - input: ref('int_llm__call_groups')
        rows: [{kind_key: 1, logged_model: base, deployment: priced}, {kind_key: 2, logged_model: base, deployment: other}]
      - input: ref('int_llm__model_names')
        rows:
          - {logged_model: base, model: base, is_in_own_seeds: false}
          - {logged_model: priced, model: priced, is_in_own_seeds: true}
          - {logged_model: other, model: other, is_in_own_seeds: false}
    expect:
      rows: [{kind_key: 1, model: priced}, {kind_key: 2, model: base}]

  - name: a_logged_team_wins_then_the_owner_of_the_key_the_user_and_the_feature
    model: int_llm__calls
    config: *only_here
    overrides: {macros: {llm_built_values: [feature, user_id, key_ends, api_key]}}
    given:
      - input: ref('int_llm__distinct_calls')
        rows:
          - {row_key: 1, call_date: 2026-08-09, biz_line: logged, api_key: k}
          - {row_key: 2, call_date: 2026-08-09, api_key: k, user_id: u, feature: f}
          - {row_key: 3, call_date: 2026-08-10, api_key: k, user_id: u, feature: f}
          - {row_key: 4, call_date: 2026-08-10, feature: f}
          - {row_key: 5, call_date: 2026-08-10, feature: f}
          - {row_key: 6, call_date: 2026-08-10, api_key: "sk-proj...WXYZ#0123456789ab"}
          - {row_key: 7, call_date: 2026-08-10, api_key: "sk-proj...WXYZ#ba9876543210"}
      - input: ref('stg_llm__owners')
        rows:
          - {match_field: api_key, match_value: k, team: by_key, valid_to: 2026-08-10}
          - {match_field: api_key, match_value: "#0123456789ab", team: by_digest}
          - {match_field: key_ends, match_value: sk-proj...WXYZ, team: by_ends}
          - {match_field: user_id, match_value: u, team: by_user}
          - {match_field: feature, match_value: f, team: by_feature}
      - {input: ref('int_llm__excluded_calls'), rows: [{row_key: 5}]}
    expect:
      rows:
        - {row_key: 1, team: logged, biz_line: logged}
        - {row_key: 2, team: by_key, biz_line: by_key}
        - {row_key: 3, team: by_user, biz_line: by_user}
        - {row_key: 4, team: by_feature, biz_line: by_feature}
        - {row_key: 6, team: by_digest, biz_line: by_digest}
        - {row_key: 7, team: by_ends, biz_line: by_ends}

  - name: a_saving_is_net_of_writes_and_an_automatic_cache_is_the_platforms
    model: int_llm__usage_daily
    config: *only_here
    given:
      - input: ref('int_llm__calls')
        rows:
          - {<<: &unused {rate_key: 1, input_tokens: 1000000, cached_tokens: 0, cache_write_tokens: 0, cache_write_long_tokens: 0, input_audio_tokens: 0, cached_audio_tokens: 0, input_image_tokens: 0, cached_image_tokens: 0, output_tokens: 0, output_audio_tokens: 0, output_image_tokens: 0, web_searches: 0}, feature: automatic, cached_tokens: 800000}
          - {<<: *unused, feature: asked_for, cached_tokens: 800000, cache_owner: own}
          - {<<: *unused, feature: never_read, cache_write_tokens: 1000000, cache_owner: own}
          - {<<: *unused, feature: gateway, cached_tokens: 800000, response_cache: gateway_hit}
      - input: ref('int_llm__rates')
        rows: [{rate_key: 1, default_cache_owner: platform, input_rate: "0.000001", cache_read_rate: "0.0000001", cache_write_rate: "0.00000125"}]
    expect:
      rows:
        - {feature: automatic, cost: "0.28", saving: "0", platform_saving: "0.72"}
        - {feature: asked_for, cost: "0.28", saving: "0.72", platform_saving: "0"}
        - {feature: never_read, cost: "1.25", saving: "-0.25", platform_saving: "0"}
        - {feature: gateway, cost: "0", saving: "1", platform_saving: "0"}

  - name: the_fullest_copy_stays_and_takes_the_others_tags_unless_it_is_excluded
    model: int_llm__duplicates
    config: *only_here
    given:
      - input: ref('int_llm__rival_rows')
        rows: [{row_key: 1, team: search}, {row_key: 2}, {row_key: 3, feature: chat}, {row_key: 4}, {row_key: 5}, {row_key: 6}, {row_key: 7}]
      - input: ref('int_llm__compared_rows')
        rows:
          - {<<: &copy {source_file: a, input_tokens: 100, output_tokens: 9, cost_basis: priced, detailed_units: 0}, row_key: 1}
          - {<<: *copy, row_key: 2, output_tokens: 159, detailed_units: 80}
          - {<<: *copy, row_key: 3, output_tokens: 159}
          - {<<: *copy, row_key: 4, input_tokens: 0, output_tokens: 0, cost_basis: logged}
          - {<<: *copy, row_key: 5, output_tokens: 0}
          - {<<: *copy, row_key: 6, detailed_units: 80, request_id: left-out}
          - {<<: *copy, row_key: 7}
      - input: ref('int_llm__same_calls')
        rows: [{row_key: 1, call_key: 1}, {row_key: 2, call_key: 1}, {row_key: 3, call_key: 3}, {row_key: 4, call_key: 4}, {row_key: 5, call_key: 4}, {row_key: 6, call_key: 6}, {row_key: 7, call_key: 7}]
      - {input: ref('int_llm__paired_calls'), rows: [{call_key: 3, same_as: 1}, {call_key: 7, same_as: 6}]}
      - {input: ref('stg_llm__exclusions'), rows: [{match_on: request_id, value: left-out}]}
    expect:
      rows:
        - {row_key: 1, kept_row_key: 2, team: null, feature: null}
        - {row_key: 2, kept_row_key: 2, team: search, feature: chat}
        - {row_key: 3, kept_row_key: 2, team: null, feature: null}
        - {row_key: 4, kept_row_key: 5, team: null, feature: null}
        - {row_key: 6, kept_row_key: 7, team: null, feature: null}

  - name: an_id_holds_for_24_hours_and_equal_rows_repeat_only_if_finely_timed_or_in_overlapping_files
    model: int_llm__same_calls
    config: *only_here
    given:
      - input: ref('int_llm__compared_rows')
        rows:
          - {<<: &with_id {id_key: 1, input_tokens: 100, at_micros: 0, cost_basis: priced}, row_key: 1}
          - {<<: *with_id, row_key: 2, at_micros: 86400000000}
          - {<<: *with_id, row_key: 3, at_micros: 172800000001}
          - {<<: *with_id, row_key: 4, at_micros: 9, input_tokens: 101}
          - {<<: *with_id, row_key: 5, input_tokens: 0, cost_basis: logged}
          - {<<: *with_id, row_key: 6, id_key: 6, tools_of: 1, input_tokens: 0, cost_basis: logged}
          - {<<: *with_id, row_key: 7, id_key: 7, web_searches: 4}
          - {<<: *with_id, row_key: 8, id_key: 8, tools_of: 7, input_tokens: 0, cost_basis: logged}
          - {row_key: 11, content_key: 1, at_micros: 1000, source_file: a}
          - {row_key: 12, content_key: 1, at_micros: 1000, source_file: a}
          - {row_key: 13, content_key: 1, at_micros: 1000, source_file: b}
          - {row_key: 21, content_key: 2, at_micros: 1000000, source_file: a}
          - {row_key: 22, content_key: 2, at_micros: 1000000, source_file: b}
          - {row_key: 23, content_key: 2, at_micros: 1000000, source_file: c}
      - input: ref('int_llm__overlapping_files')
        rows: [{source_file: a, other_file: c}, {source_file: c, other_file: a}]
    expect:
      rows:
        - {row_key: 1, call_key: 1}
        - {row_key: 2, call_key: 1}
        - {row_key: 3, call_key: 3}
        - {row_key: 4, call_key: 4}
        - {row_key: 5, call_key: 1}
        - {row_key: 6, call_key: 6}
        - {row_key: 7, call_key: 7}
        - {row_key: 8, call_key: 7}
        - {row_key: 11, call_key: 11}
        - {row_key: 12, call_key: 12}
        - {row_key: 13, call_key: 11}
        - {row_key: 21, call_key: 21}
        - {row_key: 22, call_key: 22}
        - {row_key: 23, call_key: 21}

  # From second 10 to 20, a has 2 rows, b has 2 and c has 3. One of b's is in a, and two of c's.
  - name: files_overlap_if_more_than_half_of_ones_rows_in_their_shared_time_are_in_the_other
    model: int_llm__overlapping_files
    config: *only_here
    given:
      - input: ref('int_llm__compared_rows')
        rows:
          - {source_file: a, content_key: 1, at_micros: 10000000}
          - {source_file: b, content_key: 1, at_micros: 10000000}
          - {source_file: c, content_key: 1, at_micros: 10000000}
      - input: ref('int_llm__suspect_rows')
        rows: [{source_file: a, fingerprint: 9, content_key: 9}, {source_file: c, fingerprint: 9, content_key: 9}]
      - input: ref('int_llm__checked_calls')
        rows:
          - {<<: &at_10 {kind_key: 1, logged_at: "1970-01-01 00:00:10"}, source_file: a}
          - {<<: &at_20 {kind_key: 1, logged_at: "1970-01-01 00:00:20"}, source_file: a}
          - {kind_key: 1, logged_at: "1970-01-01 00:00:01", source_file: a}
          - {kind_key: 1, logged_at: "1970-01-01 00:00:02", source_file: a}
          - {<<: *at_10, source_file: b}
          - {<<: *at_20, source_file: b}
          - {<<: *at_10, source_file: c}
          - {<<: *at_20, source_file: c}
          - {<<: *at_20, source_file: c}
      - {input: ref('int_llm__call_times'), rows: [{kind_key: 1, quarter_micros: 0, to_utc_micros: 0}]}
    expect:
      rows: [{source_file: a, other_file: c}, {source_file: c, other_file: a}]

  - name: calls_in_two_logs_pair_one_to_one_within_two_seconds_unless_both_have_the_providers_id
    model: int_llm__paired_calls
    config: *only_here
    given:
      - input: ref('int_llm__compared_rows')
        rows:
          - {<<: &gateway {log_folder: litellm, has_providers_id: true, is_timed: true, at_micros: 0}, row_key: 1, size_key: 1}
          - {<<: &tracer {log_folder: otel, has_providers_id: false, is_timed: true, at_micros: 0}, row_key: 2, size_key: 1, at_micros: 2000000}
          - {<<: *gateway, row_key: 3, size_key: 2}
          - {<<: *tracer, row_key: 4, size_key: 2, at_micros: 2000001}
          - {<<: *gateway, row_key: 5, size_key: 3}
          - {<<: *tracer, row_key: 6, size_key: 3, has_providers_id: true}
          # A call every two seconds, of which the tracer has the last two.
          - {<<: *gateway, row_key: 7, size_key: 4}
          - {<<: *gateway, row_key: 8, size_key: 4, at_micros: 2000000}
          - {<<: *gateway, row_key: 9, size_key: 4, at_micros: 4000000}
          - {<<: *tracer, row_key: 10, size_key: 4, at_micros: 2100000}
          - {<<: *tracer, row_key: 11, size_key: 4, at_micros: 4100000}
          # The tracer has two calls at once, and the gateway one of them by its id.
          - {<<: *gateway, row_key: 12, size_key: 5}
          - {<<: *tracer, row_key: 13, size_key: 5, has_providers_id: true}
          - {<<: *tracer, row_key: 14, size_key: 5}
          # The gateway has two calls, one with no id of the provider's, and the tracer has both.
          - {<<: *gateway, row_key: 15, size_key: 6}
          - {<<: *gateway, row_key: 16, size_key: 6, at_micros: 500000, has_providers_id: false}
          - {<<: *tracer, row_key: 17, size_key: 6, at_micros: 100000}
          - {<<: *tracer, row_key: 18, size_key: 6, at_micros: 600000}
          # Three logs, of which the first and the last are three seconds apart.
          - {<<: *gateway, row_key: 19, size_key: 7}
          - {<<: *tracer, row_key: 20, size_key: 7, at_micros: 1500000}
          - {<<: *tracer, row_key: 21, size_key: 7, at_micros: 3000000, log_folder: langfuse}
      - input: ref('int_llm__same_calls')
        format: sql
        rows: select range as row_key, case when range = 13 then 12 else range end as call_key from range(1, 22)
    expect:
      rows:
        - {call_key: 2, same_as: 1}
        - {call_key: 10, same_as: 8}
        - {call_key: 11, same_as: 9}
        - {call_key: 17, same_as: 15}
        - {call_key: 18, same_as: 16}
        - {call_key: 19, same_as: 20}
        - {call_key: 21, same_as: 20}

  - name: of_exact_copies_the_first_in_a_file_that_is_not_excluded_stays
    model: int_llm__exact_copies
    config: *only_here
    given:
      - input: ref('int_llm__suspect_rows')
        rows:
          - {<<: &suspect {fingerprint: 1, content_key: 1, source_file: a}, row_key: 1, source_file: c}
          - {<<: *suspect, row_key: 2}
          - {<<: *suspect, row_key: 3, source_file: b}
          - {<<: *suspect, row_key: 4, source_file: b}
          - {<<: *suspect, row_key: 5, source_file: b, content_key: 2}
          - {<<: *suspect, row_key: 6, content_key: null}
          - {<<: *suspect, row_key: 7, content_key: null}
      - {input: ref('int_llm__rejected_calls'), rows: []}
      - {input: ref('stg_llm__exclusions'), rows: [{match_on: source_file, value: a}]}
    expect:
      rows: [{row_key: 1}, {row_key: 2}, {row_key: 4}]
