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
      - input: ref('stg_llm__peak_windows')
        rows:
          - {provider: acme, time_band: peak, weekdays: "12345", starts_at: "01:00", ends_at: "04:00"}
          - {provider: acme, time_band: off_peak, valid_from: "2026-09-02", valid_to: "2026-09-03"}
    expect:
      rows:
        - {kind_key: 1, time_band: peak, call_date: 2026-08-31, bill_date: 2026-09-01}
        - {kind_key: 2, time_band: off_peak, call_date: 2026-09-01, bill_date: 2026-09-01}
        - {kind_key: 3, time_band: off_peak, call_date: 2026-09-01, bill_date: 2026-09-02}
        - {kind_key: 4, time_band: off_peak, call_date: 2026-09-04, bill_date: 2026-09-05}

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
      - {input: ref('int_llm__sharing_periods'), rows: []}
    expect:
      rows:
        - {row_key: 1, team: logged, biz_line: logged}
        - {row_key: 2, team: by_key, biz_line: by_key}
        - {row_key: 3, team: by_user, biz_line: by_user}
        - {row_key: 4, team: by_feature, biz_line: by_feature}
        - {row_key: 6, team: by_digest, biz_line: by_digest}
        - {row_key: 7, team: by_ends, biz_line: by_ends}

  - name: tags_are_trimmed_and_a_call_with_no_team_is_shared_while_its_feature_has_a_rule
    model: int_llm__calls
    config: *only_here
    given:
      - input: ref('int_llm__distinct_calls')
        rows:
          - {row_key: 1, call_date: 2026-08-10, feature: " index ", team: " "}
          - {row_key: 2, call_date: 2026-08-09, feature: index}
          - {row_key: 3, call_date: 2026-08-10, feature: index, team: "007\tB "}
          - {row_key: 4, call_date: 2026-08-10, feature: index, user_id: u}
      - {input: ref('stg_llm__owners'), rows: [{match_field: user_id, match_value: u, team: by_user}]}
      - {input: ref('int_llm__excluded_calls'), rows: []}
      - {input: ref('int_llm__sharing_periods'), rows: [{feature: index, valid_from: 2026-08-10}]}
    expect:
      rows:
        - {row_key: 1, team: null, is_shared: true}
        - {row_key: 2, team: null, is_shared: false}
        - {row_key: 3, team: 007 B, is_shared: false}
        - {row_key: 4, team: by_user, is_shared: false}

  - name: a_placeholder_is_no_id_an_empty_count_is_0_and_a_cost_is_booked_whole_only_if_it_must_be
    model: int_llm__checked_calls
    config: *only_here
    overrides: &first_build {macros: {is_incremental: false}}
    given:
      - &no_digests {input: ref('int_llm__row_digests'), rows: []}
      - input: ref('int_llm__logged_calls')
        rows:
          - {<<: &logged {logged_at: "2026-08-01 10:00:00", model: m}, row_key: 1, request_id: " Unknown ", output_tokens: 5, logged_cost: 1, team: " 007"}
          - {<<: *logged, row_key: 2, request_id: "\\N", logged_cost: "0.25"}
          - {<<: *logged, row_key: 3, request_id: "00", input_tokens: 9, logged_cost: 1, charged_cost: 2}
          - {<<: *logged, row_key: 4, request_id: "0", input_tokens: 9, status: "500"}
    expect:
      rows:
        - {row_key: 1, request_id: null, input_tokens: 0, has_usage: true, cost_basis: priced, charged_cost: null}
        - {row_key: 2, request_id: null, input_tokens: 0, has_usage: false, cost_basis: logged, charged_cost: "0.25"}
        - {row_key: 3, request_id: "00", input_tokens: 9, has_usage: true, cost_basis: charged, charged_cost: 2}
        - {row_key: 4, request_id: null, input_tokens: 9, has_usage: true, cost_basis: priced, charged_cost: null}

  - name: a_row_is_rejected_for_its_time_a_count_out_of_range_or_a_part_larger_than_its_whole
    model: int_llm__checked_calls
    config: *only_here
    overrides: *first_build
    given:
      - *no_digests
      - input: ref('int_llm__logged_calls')
        rows:
          - {<<: *logged, row_key: 1, logged_at: "2020-01-01 00:00:00", input_tokens: 10000000000000}
          - {<<: *logged, row_key: 2, logged_at: "2019-12-31 23:59:59"}
          - {<<: *logged, row_key: 3, logged_at: "2999-01-01 00:00:00"}
          - {<<: *logged, row_key: 4, model: " "}
          - {<<: *logged, row_key: 5, input_tokens: 10000000000001}
          - {<<: *logged, row_key: 6, web_searches: -1}
          - {<<: *logged, row_key: 7, input_tokens: 10, cached_tokens: 6, cache_write_tokens: 4}
          - {<<: *logged, row_key: 8, input_tokens: 10, cached_tokens: 6, cache_write_tokens: 5}
    expect:
      rows:
        - {row_key: 1, broken_rule: null}
        - {row_key: 2, broken_rule: too old}
        - {row_key: 3, broken_rule: future}
        - {row_key: 4, broken_rule: no model}
        - {row_key: 5, broken_rule: range}
        - {row_key: 6, broken_rule: range}
        - {row_key: 7, broken_rule: null}
        - {row_key: 8, broken_rule: cache}

  - name: a_row_of_several_calls_is_sized_by_its_average
    model: int_llm__distinct_calls
    config: *only_here
    given:
      - input: ref('int_llm__checked_calls')
        rows:
          - {<<: &call {kind_key: 1, quarter_micros: 0, logged_micros: 1, calls: 1, output_tokens: 0, is_sum: false}, row_key: 1, input_tokens: 200}
          - {<<: *call, row_key: 2, input_tokens: 599, calls: 3}
          - {<<: *call, row_key: 3, input_tokens: 600, calls: 3}
          - {<<: *call, row_key: 4, input_tokens: 5000, is_sum: true}
      - input: ref('int_llm__price_slots')
        rows:
          - {<<: &slot {kind_key: 1, quarter_micros: 0, from_micros: 0, to_micros: 9, output_from: 0, output_to: 9}, rate_key: 1, prompt_from: 0, prompt_to: 200}
          - {<<: *slot, rate_key: 2, prompt_from: 200, prompt_to: 9999}
      - {input: ref('int_llm__rejected_calls'), rows: []}
      - {input: ref('int_llm__exact_copies'), rows: []}
      - {input: ref('int_llm__duplicates'), rows: []}
    expect:
      rows:
        - {row_key: 1, rate_key: 2}
        - {row_key: 2, rate_key: 1}
        - {row_key: 3, rate_key: 2}
        - {row_key: 4, rate_key: 1}

  - name: an_exclusion_holds_while_it_is_valid_and_for_every_spelling_of_a_model
    model: int_llm__excluded_calls
    config: *only_here
    given:
      - input: ref('int_llm__distinct_calls')
        rows:
          - {row_key: 1, call_date: 2026-08-09, model: m, request_id: test}
          - {row_key: 2, call_date: 2026-08-10, model: m}
          - {row_key: 3, call_date: 2026-08-10, model: other, request_id: test}
          - {row_key: 4, call_date: 2026-08-09, model: test}
      - input: ref('stg_llm__exclusions')
        rows:
          - {match_on: model, match_field: model, value: M-Latest, match_value: M-Latest, valid_to: 2026-08-10}
          - {match_on: request_id, match_field: request_id, value: test, match_value: test}
      - {input: ref('int_llm__model_names'), rows: [{logged_model: m-latest, model: m}]}
    expect:
      rows: [{row_key: 1, match_on: model}, {row_key: 3, match_on: request_id}]

  - name: each_token_is_on_exactly_one_meter
    model: int_llm__metered_calls
    config: *only_here
    given:
      - input: ref('int_llm__calls')
        rows:
          - {cost_basis: priced, input_tokens: 10000, cached_tokens: 3000, cache_write_tokens: 2000, cache_write_long_tokens: 500, input_audio_tokens: 700, cached_audio_tokens: 100, input_image_tokens: 300, cached_image_tokens: 50, output_tokens: 1000, output_audio_tokens: 200, output_image_tokens: 90, web_searches: 3}
    expect:
      rows:
        - {input_quantity: 4150, input_audio_quantity: 600, input_image_quantity: 250, cache_read_quantity: 2850, cache_read_audio_quantity: 100, cache_read_image_quantity: 50, cache_write_quantity: 1500, cache_write_long_quantity: 500, output_quantity: 710, output_audio_quantity: 200, output_image_quantity: 90, response_hit_quantity: 0, response_write_quantity: 0, web_search_quantity: 3, no_cache_input_quantity: 9000, no_cache_input_audio_quantity: 700, no_cache_input_image_quantity: 300}

  - name: a_response_cache_changes_the_output_meter_and_a_gateway_hit_is_free
    model: int_llm__metered_calls
    config: *only_here
    given:
      - input: ref('int_llm__calls')
        rows:
          - {<<: &text {cost_basis: priced, input_tokens: 100, output_tokens: 10, cached_tokens: 0, cache_write_tokens: 0, input_audio_tokens: 0, cached_audio_tokens: 0, input_image_tokens: 0, cached_image_tokens: 0, output_audio_tokens: 0, output_image_tokens: 0}, row_key: 1, response_cache: hit}
          - {<<: *text, row_key: 2, response_cache: write}
          - {<<: *text, row_key: 3, response_cache: gateway_hit}
          - {<<: *text, row_key: 4, cost_basis: charged, charged_cost: "0.5"}
          - {<<: *text, row_key: 5, cost_basis: charged, charged_cost: "0.5", response_cache: gateway_hit}
    expect:
      rows:
        - {row_key: 1, input_quantity: 100, output_quantity: 0, response_hit_quantity: 10, response_write_quantity: 0, whole_cost: 0, no_cache_output_quantity: 10}
        - {row_key: 2, input_quantity: 100, output_quantity: 10, response_hit_quantity: 0, response_write_quantity: 10, whole_cost: 0, no_cache_output_quantity: 10}
        - {row_key: 3, input_quantity: 0, output_quantity: 0, response_hit_quantity: 0, response_write_quantity: 0, whole_cost: 0, no_cache_output_quantity: 10}
        - {row_key: 4, input_quantity: 0, output_quantity: 0, response_hit_quantity: 0, response_write_quantity: 0, whole_cost: "0.5", no_cache_output_quantity: 0}
        - {row_key: 5, input_quantity: 0, output_quantity: 0, response_hit_quantity: 0, response_write_quantity: 0, whole_cost: 0, no_cache_output_quantity: 0}

  - name: a_calls_cost_is_its_quantities_times_their_prices_and_an_unknown_price_is_not_free
    model: int_llm__priced_calls
    config: *only_here
    given:
      - input: ref('int_llm__metered_calls')
        rows:
          - {<<: &unused {rate_key: 1, whole_cost: 0, no_cache_whole_cost: 0, input_quantity: 0, input_audio_quantity: 0, input_image_quantity: 0, cache_read_quantity: 0, cache_read_audio_quantity: 0, cache_read_image_quantity: 0, cache_write_quantity: 0, cache_write_long_quantity: 0, output_quantity: 0, output_audio_quantity: 0, output_image_quantity: 0, response_hit_quantity: 0, response_write_quantity: 0, web_search_quantity: 0, no_cache_input_quantity: 0, no_cache_input_audio_quantity: 0, no_cache_input_image_quantity: 0, no_cache_output_quantity: 0, no_cache_output_audio_quantity: 0, no_cache_output_image_quantity: 0, no_cache_web_search_quantity: 0}, request_id: failed, rate_key: 2}
          - {<<: *unused, request_id: caches, input_quantity: 1000, cache_read_quantity: 50000, cache_write_quantity: 4000, cache_write_long_quantity: 6000, output_quantity: 2000, web_search_quantity: 3, no_cache_input_quantity: 61000, no_cache_output_quantity: 2000, no_cache_web_search_quantity: 3}
          - {<<: *unused, request_id: audio, input_audio_quantity: 500, cache_read_audio_quantity: 100, no_cache_input_audio_quantity: 600}
          - {<<: *unused, request_id: write, output_quantity: 1000, response_write_quantity: 1000, no_cache_output_quantity: 1000}
          - {<<: *unused, request_id: charged, rate_key: 2, whole_cost: "0.5", no_cache_whole_cost: "0.5"}
          - {<<: *unused, request_id: no_rate, output_image_quantity: 10, no_cache_output_image_quantity: 10}
      - input: ref('int_llm__rates')
        rows:
          - {rate_key: 1, input_rate: "0.000002", cache_read_rate: "0.0000002", cache_write_rate: "0.0000025", cache_write_long_rate: "0.000004", output_rate: "0.00001", web_search_rate: "0.01", input_audio_rate: "0.00003", cache_read_audio_rate: "0", response_write_rate: "0.000005"}
          - {rate_key: 2}
    expect:
      rows:
        - {request_id: failed, cost: "0", no_cache_cost: "0"}
        - {request_id: caches, cost: "0.096", no_cache_cost: "0.172"}
        - {request_id: audio, cost: "0.015", no_cache_cost: "0.018"}
        - {request_id: write, cost: "0.015", no_cache_cost: "0.01"}
        - {request_id: charged, cost: "0.5", no_cache_cost: "0.5"}
        - {request_id: no_rate, cost: null, no_cache_cost: null}

  - name: a_charge_is_its_quantity_times_its_unit_price_or_an_amount_booked_whole
    model: int_llm__charges
    config: *only_here
    given:
      - input: ref('int_llm__metered_days')
        rows:
          - {<<: *unused, input_quantity: 1500, cache_read_quantity: 50000, web_search_quantity: 3, no_cache_input_quantity: 51500}
          - {<<: *unused, rate_key: 2, whole_cost: 36, no_cache_whole_cost: 36}
      - {input: ref('int_llm__meters'), rows: [{meter: input}, {meter: cache_read}, {meter: output}, {meter: web_search}]}
      - {input: ref('int_llm__rates'), rows: [{rate_key: 1, price_key: 1, cost_basis: priced}, {rate_key: 2, cost_basis: logged}]}
      - input: ref('int_llm__unit_prices')
        rows: [{price_key: 1, meter: input, unit_price: "0.000002"}, {price_key: 1, meter: cache_read, unit_price: "0.0000002"}]
    expect:
      rows:
        - {meter: input, quantity: 1500, cost: "0.003", no_cache_cost: "0.103"}
        - {meter: cache_read, quantity: 50000, cost: "0.01", no_cache_cost: 0}
        - {meter: web_search, quantity: 3, cost: null, no_cache_cost: 0}
        - {meter: logged, quantity: null, cost: 36, no_cache_cost: 36}

  - name: a_saving_is_net_of_writes_and_an_automatic_cache_is_the_platforms
    model: int_llm__usage_daily
    config: *only_here
    given:
      - input: ref('int_llm__metered_days')
        rows:
          - {usage_key: 1, rate_key: 1, feature: automatic}
          - {usage_key: 2, rate_key: 1, feature: asked_for, cache_owner: own}
          - {usage_key: 3, rate_key: 1, feature: never_read, cache_owner: own}
          - {usage_key: 4, rate_key: 1, feature: gateway, response_cache: gateway_hit}
      - input: ref('int_llm__charges')
        rows:
          - {<<: &fresh {meter: input, part: input, cost: "0.2", no_cache_cost: 1}, usage_key: 1}
          - {<<: &read {meter: cache_read, part: cache_read, cost: "0.08", no_cache_cost: 0}, usage_key: 1}
          - {<<: *fresh, usage_key: 2}
          - {<<: *read, usage_key: 2}
          - {<<: *fresh, usage_key: 3, cost: 0}
          - {usage_key: 3, meter: cache_write, part: cache_write, cost: "1.25", no_cache_cost: 0}
          - {<<: *fresh, usage_key: 4, cost: 0}
      - {input: ref('int_llm__rates'), rows: [{rate_key: 1, default_cache_owner: platform}]}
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
          - {<<: &at_10 {kind_key: 1, quarter_micros: 0, logged_micros: 10000000}, source_file: a}
          - {<<: &at_20 {kind_key: 1, quarter_micros: 0, logged_micros: 20000000}, source_file: a}
          - {<<: *at_10, logged_micros: 1000000, source_file: a}
          - {<<: *at_10, logged_micros: 2000000, source_file: a}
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
    overrides: *first_build
    given:
      - *no_digests
      - input: ref('int_llm__suspect_rows')
        rows:
          - {<<: &suspect {kept_day: 2026-08-01, fingerprint: 1, content_key: 1, source_file: a}, row_key: 1, source_file: c}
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
