{# duckdb.sql says what each spelling means. #}
{% macro spark__llm_spellings() %}
    {% set later = "to_utc_timestamp(cast({0} as timestamp) + interval 3 hour, {1}) - interval 3 hour" %}
    {{ return(dict(
        string="string",
        double="double",
        decimal="decimal({0}, {1})",
        try_decimal="try_cast({0} as decimal({1}, {2}))",

        quotient="(({0}) - ({0}) % ({1})) / ({1})",
        any="first({0})",
        quantile="percentile({0}, {1})",
        numbers="(select cast(id as int) as id from range({0}))",

        gather="percentile({0}, {1})",
        quantile_of="{0}",

        start_of="cast(date_trunc('{0}', {1}) as date)",
        month_end="last_day({0})",
        add_months="add_months({0}, {1})",
        micros="unix_micros({0})",
        instant="timestamp_micros({0})",
        to_utc="case when from_utc_timestamp(" ~ later ~ ", {1}) = cast({0} as timestamp) then " ~ later
            ~ " else to_utc_timestamp(cast({0} as timestamp), {1}) end",
        local_date="cast(from_utc_timestamp({0}, {1}) as date)",

        backslash="\\\\",
        quote="\\'",
        join="concat_ws({0}, {1})",
        join_rows="array_join(sort_array(collect_list({0})), ', ')",
        split_part="split_part({0}, {1}, {2})",
        trim="btrim({0}, ' \\u00a0\\u1680\\u2000\\u2001\\u2002\\u2003\\u2004\\u2005\\u2006\\u2007\\u2008\\u2009\\u200a\\u202f\\u205f\\u3000')",
        contains="regexp_like({0}, {1})",
        extract="regexp_extract({0}, {1}, 0)",
        edit_distance="levenshtein({0}, {1})",
        is_longer="octet_length({0}) > {1}",
        by_bytes="{0}",
        json_object="to_json(struct({0}))",

        hash="xxhash64({0})",
        hash_part="{0}, ({0}) is null",
        row_hash="xxhash64(cast(struct({0}.*) as string))",
        sha256="sha2({0}, 256)",

        by_close="({0}, close_name string) using parquet partitioned by (close_name)",
        remove_close="alter table {0} add if not exists partition (close_name = '{1}');"
            ~ "alter table {0} drop partition (close_name = '{1}')",
        counts="map<string, bigint>",
        to_counts="from_json({0}, 'map<string, bigint>')",
        count_of="{0}['{1}']",
        row_json="to_json(struct({0}.*))",

        read_decimal="try_cast({0} as decimal({1}, {2}))",
        read_instant="cast(regexp_replace(regexp_replace({0}, '^([^:]*:..)([^:])', '$1:00$2'), ' ([ZU+-])', '$1') as timestamp)",
        instant_type="timestamp",
        in_utc="{0}",
        json_rows="explode(from_json(decode(unhex({0}), 'UTF-8'), 'array<array<string>>')) as seed (cells)",
        json_cell="cells[{0}]",

        once="",
        as_one_test="",
    )) }}
{% endmacro %}


{# A Parquet table has no `delete`, but each day is a partition. #}
{% macro spark__llm_delete_days(condition) %}
    {%- set days = run_query('select distinct kept_day from ' ~ this ~ ' where ' ~ condition).columns[0].values() -%}
    {%- do run_query(
        'alter table ' ~ this ~ " drop partition (kept_day = '" ~ days | join("'), partition (kept_day = '") ~ "')"
    ) if days -%}
{% endmacro %}


{% macro spark__llm_archive(name) -%}
    {%- set tags = llm_screened_tags().get(name, {}) -%}
    (select {{ (llm_archive_columns(name) | reject('in', tags) | list + tags.values() | list) | join(', ') }}
    from {{ default__llm_archive(name) }} as sealed)
{%- endmacro %}
