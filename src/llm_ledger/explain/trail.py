"""Lines that both explanations print."""

from collections.abc import Iterator

from llm_ledger.close.publish import FIRST_ROW_KEY
from llm_ledger.explain.database import Ledger, Row
from llm_ledger.explain.text import table, total


def place(row: Row) -> str:
    """A row's file, and whether only the archive still has it."""
    number = "" if getattr(row, "source_row", None) is None else f" row {row.source_row}"
    is_archived = getattr(row, "row_key", 0) >= FIRST_ROW_KEY
    return f"{row.source_file}{number}{' (from closed/)' if is_archived else ''}"


def posting_lines(ledger: Ledger, condition: str, **values: object) -> Iterator[str]:
    lines = ledger.rows(
        f"""
        select strftime(posting_month, '%Y-%m') as posted, strftime(service_month, '%Y-%m') as used,
            entry_kind, team, feature, provider, model, allocation, amount
        from fct_llm__journal where {condition} order by all
        """,
        **values,
    )
    header = (
        "posted",
        "for",
        "entry",
        "team",
        "feature",
        "provider",
        "model",
        "allocation",
        "amount",
    )
    footer = ("total", *[""] * 7, total(line.amount for line in lines))
    yield from table([header, *(tuple(vars(line).values()) for line in lines), footer])
