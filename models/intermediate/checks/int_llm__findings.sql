with found as (
    select * from {{ ref('int_llm__row_issues') }}
    union all
    select * from {{ ref('int_llm__logger_issues') }}
    union all
    select * from {{ ref('int_llm__price_issues') }}
    union all
    select * from {{ ref('int_llm__bill_issues') }}
    union all
    select * from {{ ref('int_llm__seed_issues') }}
    union all
    select * from {{ ref('int_llm__size_issues') }}
    union all
    {% if llm_table_shapes() %}
        select * from {{ ref('int_llm__table_issues') }}
        union all
    {% endif %}
    {% if llm_reads_files() %}
        select
            issue_kind as kind,
            source_file,
            issue_detail as detail,
            issue_rows as row_count
        from {{ ref('raw_llm__files') }}
        where issue_kind is not null
        union all
        {% for shape in llm_table_shapes() %}
            select {{ llm_issue('unread_file', 'source_file', "
                The table in llm_{folder}_relation stands in for this folder. Move the file out, or unset the var.
            ") }}
            from {{ ref('raw_llm__files') }}
            where folder = '{{ shape }}' and size_bytes is not null
            union all
        {% endfor %}
    {% endif %}
    select * from {{ ref('int_llm__late_issues') }}
),

issues as (
    select * from found
    union all
    select {{ llm_issue('unread_file', 'null', "
        There are no calls: the data folder is empty of call logs, or llm_start_date and
        llm_exclusions.csv leave none. Check llm_data_dir, and put a log in its calls folder, or
        name a table that has rows in llm_calls_relation.
    ", '0') }}
    from {{ ref('int_llm__usage_daily') }}
    having count(*) = 0 and {{ 'false' if flags.EMPTY else 'true' }}
),

graded as (
    select
        *,
        case
            when
                kind = 'rejected_row'
                and sum(row_count) over (partition by kind, source_file)
                <= {{ llm_number_setting('llm_max_rejected_rows') }}
                then 'warn'
            when
                kind in (
                    'unpriced', 'missing_fx', 'rejected_row', 'unread_file', 'conflicting_bill', 'invalid_seed',
                    'closed_books', 'too_large', 'ambiguous_restatement'
                )
                then 'error'
            else 'warn'
        end as severity
    from issues
)

select
    kind,
    severity,
    source_file,
    case
        when kind = 'rejected_row' and severity = 'error'
            then detail || ' Correct the file, or raise llm_max_rejected_rows.'
        else detail
    end as detail,
    cast(row_count as bigint) as row_count
from graded
-- That there are no calls is no news where a file or its rows could not be read.
where source_file is not null or kind <> 'unread_file' or not exists (
    select 1 from graded as causes
    where causes.severity = 'error' and causes.source_file is not null
        and causes.kind in ('unread_file', 'rejected_row')
)
