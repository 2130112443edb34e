"""Checks of values that read well by themselves. Each gives every row's problem, or null."""

from functools import lru_cache

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.ingest.formats import values
from llm_ledger.ingest.formats.blocks import Column, as_list
from llm_ledger.ingest.formats.values import BadValue


def other_currencies(amounts: Column, currency: pa.Array | str) -> pa.Array | None:
    """The problem of each amount whose sign is not that of its row's currency."""
    if not isinstance(amounts, list) and (
        amounts.type != pa.string()
        or not pc.match_substring_regex(amounts, r"[^-+0-9.,e ]").true_count
    ):
        return None
    codes = [currency] * len(amounts) if isinstance(currency, str) else currency.to_pylist()
    problems: list[str | None] = [None] * len(amounts)
    for position, (amount, code) in enumerate(zip(as_list(amounts), codes, strict=True)):
        try:
            if not values.is_blank(code):
                values.check_currency(amount, code)
        except BadValue as error:
            problems[position] = str(error)
    return pa.array(problems, pa.string())


def outside_month(fields: dict[str, pa.Array]) -> pa.Array | None:
    """The problem of each row whose `date` is not in its `month`."""
    if "date" not in fields or "month" not in fields:
        return None
    day, month = fields["date"].cast(pa.string()), fields["month"].cast(pa.string())
    month = pc.utf8_slice_codeunits(month, 0, len("2026-08"))
    problem = pc.binary_join_element_wise("date:", day, "is not in its month,", month, " ")
    return pc.if_else(
        pc.equal(pc.utf8_slice_codeunits(day, 0, len("2026-08")), month), None, problem
    )


def unknown_zones(fields: dict[str, pa.Array]) -> pa.Array | None:
    """The problem of each row whose `timezone` would stop the build."""
    if "timezone" not in fields:
        return None
    return pa.array(map(_zone_problem, fields["timezone"].to_pylist()), pa.string())


@lru_cache(maxsize=256)
def _zone_problem(zone: str | None) -> str | None:
    """DuckDB is asked, since it takes more spellings than Python does, such as `UTC+8`."""
    if not (zone and zone.strip()):
        return None
    try:
        with duckdb.cursor() as session:
            session.execute("select timezone(?, now())", [zone.strip()])
    except duckdb.Error:
        return f"timezone: {BadValue(zone, 'is not a time zone such as Asia/Shanghai')}"
    return None
