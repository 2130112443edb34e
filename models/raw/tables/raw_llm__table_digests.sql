{{ config(enabled=llm_reads_table('calls')) }}
{% do llm_check_warehouse() %}
{% set calls = llm_read_table(llm_calls_table()) %}

with calls as (
    {{ calls }}
),

-- The engine works out only these two columns.
hashed as (
    select
        {{ llm_kept_day('ts') }} as digest_day,
        source_hash
    from calls
)

select
    digest_day,
    {{ llm_decimal('sum(source_hash)', 38, 0) }} as digest
from hashed
group by digest_day

union all

-- A checksum of the SQL that makes the copy, which holds the table's name and the columns that are read.
select
    date '1900-01-01' as digest_day,
    {{ llm_decimal(local_md5(calls ~ llm_code_checksum())[:9] | int(base=16), 38, 0) }} as digest
