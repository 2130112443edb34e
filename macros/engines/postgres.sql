{# duckdb.sql says what each spelling means. #}
{% macro postgres__llm_spellings() %}
    {{ return(dict(
        string="text",
        double="double precision",
        decimal="decimal({0}, {1})",
        try_decimal="case when abs({0}) < 1e{1} / 1e{2} then cast({0} as decimal({1}, {2})) end",

        quotient="div({0}, {1})",
        any="min({0})",
        quantile="percentile_cont({1}) within group (order by {0})",
        numbers="(select generate_series(0, {0} - 1) as id)",

        gather="array_agg({0})",
        quantile_of="(select percentile_cont({1}) within group (order by one) from unnest({0}) as one)",

        start_of="cast(date_trunc('{0}', cast({1} as timestamp)) as date)",
        month_end="cast(date_trunc('month', cast({0} as timestamp)) + interval '1 month - 1 day' as date)",
        add_months="cast({0} + ({1}) * interval '1 month' as date)",
        micros="case when isfinite({0}) then cast(extract(epoch from {0}) * 1000000 as bigint) end",
        instant="(timestamp 'epoch' + ({0}) * interval '1 microsecond')",
        to_utc="timezone('UTC', timezone({1}, cast({0} as timestamp)))",
        local_date="cast(timezone({1}, timezone('UTC', {0})) as date)",

        backslash="\\",
        quote="''",
        join="concat_ws({0}, {1})",
        join_rows="string_agg({0}, ', ' order by ({0}) collate \"C\")",
        split_part="split_part({0}, {1}, {2})",
        trim="btrim({0}, U&' \\00a0\\1680\\2000\\2001\\2002\\2003\\2004\\2005\\2006\\2007\\2008\\2009\\200a\\202f\\205f\\3000')",
        contains="{0} ~ {1}",
        extract="coalesce((regexp_match({0}, '(' || {1} || ')'))[1], '')",
        edit_distance="case when {0} = {1} then 0 else length({0}) + length({1}) end",
        is_longer="octet_length({0}) > {1}",
        by_bytes='{0} collate "C"',
        json_object="(select cast(json_strip_nulls(to_json(fields)) as text) from (select {0}) as fields)",

        hash="hashtextextended(cast(row({0}) as text), 0)",
        hash_part="{0}",
        row_hash="hashtextextended(cast(row({0}.*) as text), 0)",
        sha256="encode(sha256(convert_to({0}, 'UTF8')), 'hex')",

        by_close="({0}, close_name text)",
        remove_close="delete from {0} where close_name = '{1}'",
        counts="jsonb",
        to_counts="cast({0} as jsonb)",
        count_of="cast({0} ->> '{1}' as bigint)",
        row_json="cast(row_to_json({0}) as text)",

        read_decimal="cast(case when abs(round(cast({0} as numeric), {2})) < 1e{1} / 1e{2} then {0} end as decimal({1}, {2}))",
        read_instant="timezone('UTC', cast(regexp_replace({0}, '(?<=[.][0-9]{{6}})[0-9]+', '') as timestamptz))",
        instant_type="timestamp with time zone",
        in_utc="timezone('UTC', {0})",
        json_text="({0} #>> '{{}}')",
        json_rows="jsonb_array_elements(cast(convert_from(decode({0}, 'hex'), 'UTF8') as jsonb)) as seed (cells)",
        json_cell="(cells ->> {0})",

        once="offset 0",
        as_one_test="coalesce",
    )) }}
{% endmacro %}


{% macro postgres__llm_describe(rows) %}
    {%- set empty, types = 'select * from ' ~ rows ~ ' limit 0', [] -%}
    {%- set names = run_query(empty).column_names -%}
    {%- for name in names %}{% do types.append('cast(pg_typeof(' ~ adapter.quote(name) ~ ') as text) as type_' ~ loop.index) %}{% endfor -%}
    {%- set query = 'select ' ~ types | join(', ') ~ ' from (select) as one_row left join (' ~ empty ~ ') as described on true' -%}
    {{ return(zip(names, run_query(query)[0])) }}
{% endmacro %}


{# A new table has no statistics, and without them the next model's joins run row by row. #}
{% macro llm_postgres_after_model() %}
    {{- 'analyze ' ~ this if target.type == 'postgres' and model.config.materialized != 'view' -}}
{% endmacro %}
