{# The findings of one severity, with one entry for each cause however many files and rows it is in. #}
{% macro llm_print_findings(severity, heading, most) %}
    {% set causes, causes_of_kind, by_bytes = {}, {}, llm_ledger.llm_by_bytes %}
    {% set particulars = llm_ledger.llm_quoted_pattern() ~ '|(?<![^ (])-?[0-9][0-9.,:/TZ+-]*(?![^ ),;%])' %}
    {% for finding in run_query('
        select kind, source_file, detail, row_count from ' ~ llm_ledger.llm_relation('int_llm__findings') ~ "
        where severity = '" ~ severity ~ "'
        order by kind, " ~ by_bytes('source_file') ~ ' nulls last, length(detail), ' ~ by_bytes('detail')
    ) %}
        {#-
            A cause is the message without its file, quoted values, numbers and dates. A number that is
            part of a name stays, so two models are two causes. This runs for each row, so it calls no macro.
        -#}
        {% set cause = (finding.kind, modules.re.sub(
            particulars, '', (finding.detail or '').replace(finding.source_file or '', '')
        )) %}
        {% if cause not in causes %}
            {% set of_kind = causes_of_kind.setdefault(finding.kind, []) %}
            {% do causes.update({cause: {'turn': of_kind | length, 'kind': finding.kind, 'findings': []}}) %}
            {% do of_kind.append(cause) %}
        {% endif %}
        {% do causes[cause].findings.append(finding) %}
    {% endfor %}

    {#- Each kind gets its turn before the list is cut short. -#}
    {% set lines = [heading] %}
    {% for cause in (causes.values() | sort(attribute='turn'))[:most] | sort(attribute='kind') %}
        {% do lines.append('  - ' ~ llm_ledger.llm_cause_entry(cause.findings)) %}
    {% endfor %}
    {% if causes | length > most %}
        {% do lines.append('  ... and {:,} more, which rpt_llm__data_issues lists.'.format(causes | length - most)) %}
    {% endif %}
    {% do llm_ledger.llm_say(lines) if causes %}
{% endmacro %}


{# Where the findings of one cause are, the first of them in full, and the values that the others quote. #}
{% macro llm_cause_entry(findings) %}
    {% set first = findings[0] %}
    {% set files = findings | map(attribute='source_file') | select | unique(case_sensitive=true) | list %}
    {% set row_count = findings | map(attribute='row_count') | select | sum %}
    {% set details = findings | map(attribute='detail') | select | unique(case_sensitive=true) | list %}
    {% set other_values = modules.re.findall(llm_ledger.llm_quoted_pattern(), details | join(' '))
        | unique(case_sensitive=true) | reject('in', first.detail) | list %}
    {{ return([
        first.kind,
        ' in ' ~ llm_ledger.llm_first_few(files, 'more file') if files,
        ' (' ~ llm_ledger.llm_counted(row_count, 'row') ~ ')' if row_count,
        ': ' if details | length < 2 else '. The first: ' if files | length < 2 else '. In ' ~ files[0] ~ ': ',
        first.detail,
        ' Likewise ' ~ llm_ledger.llm_first_few(other_values, 'more value') ~ '.' if other_values,
    ] | select | join) }}
{% endmacro %}


{# A value in either kind of quotes. An apostrophe within a word opens none. #}
{% macro llm_quoted_pattern() %}
    {{ return('"[^"]*"' ~ "|(?<![^ (])'[^']*'") }}
{% endmacro %}


{% macro llm_first_few(names, noun) %}
    {{ return(names | join(', ') if names | length <= 6
        else names[:3] | join(', ') ~ ' and ' ~ llm_ledger.llm_counted(names | length - 3, noun)) }}
{% endmacro %}
