"""From a request id to its row, its cost and its place in the books."""

from collections.abc import Iterator

from llm_ledger.explain.database import CannotExplain, Ledger, Row
from llm_ledger.explain.pricing import call_charge_lines
from llm_ledger.explain.text import table
from llm_ledger.explain.trail import place, posting_lines


def call_lines(ledger: Ledger, request_id: str) -> Iterator[str]:
    request_id = request_id.strip()
    logged = ledger.rows(
        """
        select row_key, source_file, source_row, logged_at,
            coalesce(
                (select 'rejected: ' || reject_reason from int_llm__rejected_calls as rejected
                    where rejected.row_key = staged.row_key),
                (select 'excluded: ' || concat_ws(', approved by ', reason, approved_by)
                    from int_llm__excluded_calls as excluded
                    where excluded.row_key = staged.row_key)
            ) as verdict
        from int_llm__checked_calls as staged
        where request_id = $id
        order by logged_at, source_file, source_row
        """,
        id=request_id,
    )
    if not logged:
        raise CannotExplain(f"no log has the request id {request_id!r}.")
    calls = ledger.rows(
        """
        from int_llm__priced_calls
        where request_id = $id order by called_at, source_file, source_row
        """,
        id=request_id,
    )
    counted = {call.row_key for call in calls}
    uncounted = "a duplicate, or before llm_start_date"
    yield f"Request {request_id}, in {ledger.rows('from int_llm__gate')[0].currency}"
    yield from ("", "Logged in")
    yield from table(
        (place(row), "counted" if row.row_key in counted else row.verdict or uncounted)
        for row in logged
    )
    for call in calls:
        yield from _one_call(ledger, call)


def _one_call(ledger: Ledger, call: Row) -> Iterator[str]:
    tags = f"team {call.team or '(unknown)'}, feature {call.feature or '(unknown)'}"
    yield from ("", f"Called at {call.called_at} UTC: {tags}")
    yield from call_charge_lines(ledger, call)
    yield from ("", "Booked as part of")
    yield from posting_lines(
        ledger,
        """
        service_month = $month and feature = $feature and provider = $provider and model = $model
        and case when $team is null then allocation <> 'direct'
            else team = $team and allocation = 'direct' end
        """,
        month=call.month_start,
        team=call.team,
        feature=call.feature or "(unknown)",
        provider=call.provider or "(unknown)",
        model=call.model,
    )
