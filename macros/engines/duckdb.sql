{% macro duckdb__llm_spellings() %}
    {% set spellings = {} %}

    {# Types. try_decimal is null where the number has too many digits. #}
    {% do spellings.update(
        string="varchar",
        double="double",
        decimal="decimal({0}, {1})",
        try_decimal="try_cast({0} as decimal({1}, {2}))",
    ) %}

    {# Numbers. quotient divides two whole decimals of up to 38 digits, and rounds down.
       any is one of a group's values, which are all equal. #}
    {% do spellings.update(
        quotient="cast({0} as hugeint) // cast({1} as hugeint)",
        any="first({0})",
        quantile="quantile_cont({0}, {1})",
        numbers="(select cast(range as int) as id from range({0}))",
    ) %}

    {# A quantile over a window's frame, in the two steps that Postgres needs: see llm_gather. #}
    {% do spellings.update(
        gather="quantile_cont({0}, {1})",
        quantile_of="{0}",
    ) %}

    {# Days and times, which are in UTC. Of an hour that the clocks repeat, to_utc takes the second. #}
    {% do spellings.update(
        start_of="cast(date_trunc('{0}', {1}) as date)",
        month_end="last_day({0})",
        add_months="cast({0} + interval ({1}) month as date)",
        micros="epoch_us({0})",
        instant="make_timestamp({0})",
        to_utc="timezone('UTC', timezone({1}, cast({0} as timestamp)))",
        local_date="cast(timezone({1}, timezone('UTC', {0})) as date)",
    ) %}

    {# Text. join skips nulls, extract gives the first match or '', and trim takes spaces of any width. #}
    {% do spellings.update(
        backslash="\\",
        quote="''",
        join="concat_ws({0}, {1})",
        join_rows="string_agg({0}, ', ' order by {0})",
        split_part="split_part({0}, {1}, {2})",
        trim="trim({0})",
        contains="regexp_matches({0}, {1})",
        extract="regexp_extract({0}, {1}, 0)",
        edit_distance="levenshtein({0}, {1})",
        is_longer="bit_length({0}) > 8 * {1}",
        by_bytes="{0}",
        json_object="cast(json_merge_patch(json_object(), to_json(struct_pack({0}))) as varchar)",
    ) %}

    {# Hashes. hash and row_hash are 64-bit keys that differ between engines, so no mart shows them. #}
    {% do spellings.update(
        hash="hash({0})",
        hash_part="{0}",
        row_hash="hash(hash({0}))",
        sha256="sha256({0})",
    ) %}

    {# A warehouse's archive: a table's columns, the removal of one close's rows, a seal's counts, and a row as JSON. #}
    {% do spellings.update(
        by_close="({0}, close_name varchar)",
        remove_close="delete from {0} where close_name = '{1}'",
        counts="json",
        to_counts="cast({0} as json)",
        count_of="cast({0} ->> '{1}' as bigint)",
        row_json="to_json({0})",
    ) %}

    {#
        Inputs. read_decimal takes the text of a number, and read_instant that of a time with an offset.
        json_text is a JSON value without its quotes. json_rows has the rows of a JSON array of arrays, and
        json_cell one cell of such a row.
    #}
    {% do spellings.update(
        read_decimal="try_cast({0} as decimal({1}, {2}))",
        read_instant="timezone('UTC', cast(regexp_replace(regexp_replace(replace({0}, 'UTC', 'Z'),"
            ~ " '^([^:]*:..)([^:])', '\\1:00\\2'), ' ([Z+-])', '\\1') as timestamptz))",
        instant_type="timestamp with time zone",
        in_utc="make_timestamp(epoch_us({0}))",
        json_text="({0} ->> '$')",
        json_rows="(select unnest(cast(cast(decode(unhex({0})) as json) as varchar[][])) as cells) as seed",
        json_cell="cells[{0} + 1]",
    ) %}

    {#
        Hints that only Postgres needs. once ends a subquery whose columns are to be worked out once a row.
        as_one_test goes before a row of tests in brackets, of which each would be expected to drop most rows.
    #}
    {% do spellings.update(once="", as_one_test="") %}
    {{ return(spellings) }}
{% endmacro %}


{# The name and the type of each column of anything that can follow `from`. Spark does it the same way. #}
{% macro default__llm_describe(rows) %}
    {%- set described = run_query('describe select * from ' ~ rows) -%}
    {{ return(zip(described.columns[0], described.columns[1])) }}
{% endmacro %}
