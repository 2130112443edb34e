# A project that installs this one as a package does not get these tests.
unit_tests:
  - name: size_then_cache_are_valued_at_the_old_rates_and_price_on_the_new_usage
    model: int_llm__call_effects
    config: {enabled: "{{ (project_name == 'llm_ledger') | as_bool }}"}
    given:
      - input: ref('int_llm__paired_usage')
        format: csv
        rows: |
          feature,is_previous,is_charged,calls,input_tokens,cached_tokens,cache_write_tokens,cache_write_long_tokens,input_audio_tokens,cached_audio_tokens,input_image_tokens,cached_image_tokens,input_rate,cache_read_rate
          a,true,false,10,100,0,0,0,0,0,0,0,1,0.25
          a,false,false,20,400,200,0,0,0,0,0,0,2,0.5
    expect:
      # 200 more tokens than 20 calls had, at 1. 200 cached, 0.75 less each. 250 at old rates, doubled.
      rows: [{feature: a, size_effect: 200, cache_effect: -150, price_effect: 250}]
