"""`bills/`: any provider's bill, by day or by month."""

import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.ingest.formats.columns import COUNT, DATE, MONEY, MONTH, TEXT
from llm_ledger.ingest.formats.layouts import Fields, Layout
from llm_ledger.ingest.formats.row_checks import outside_month, unknown_zones
from llm_ledger.ingest.reader import Reader

LAYOUT = Layout(
    fields={
        "date": DATE,
        "month": MONTH,
        "amount": MONEY,
        **dict.fromkeys(("provider", "model", "currency", "timezone"), TEXT),
        **dict.fromkeys(("input_tokens", "output_tokens"), COUNT),
    },
    needs_columns=(("date", "month"), ("provider",), ("amount",), ("currency",)),
    needs_values=(("date", "month"), ("provider",), ("amount",), ("currency",)),
    other_names={"time_zone": "timezone"},
    row_checks=(outside_month, unknown_zones),
)


def _columns(lines: Fields) -> Fields:
    absent = pa.nulls(len(lines["source_row"]), pa.date32())
    day, month = lines.pop("date", absent), lines.pop("month", absent)
    lines["period"] = pc.if_else(day.is_valid(), "day", "month")
    lines["period_start"] = pc.coalesce(day, month)
    return lines


READER = Reader("bills", lambda path: LAYOUT.batches(path, _columns))
