"""`costs/`: costs that are not calls, such as a gateway or GPUs."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from llm_ledger.files.columns import DATE, MONEY, TEXT
from llm_ledger.files.layouts import Layout
from llm_ledger.readers import Reader

LAYOUT = Layout(
    fields={
        "date": DATE,
        "amount": MONEY,
        **dict.fromkeys(("currency", "feature", "team", "provider", "description"), TEXT),
    },
    needs_columns=(("date",), ("amount",), ("currency",), ("feature",)),
    needs_values=(("date",), ("amount",), ("currency",)),
)


def _read(path: Path) -> Iterator[pa.RecordBatch]:
    for costs in LAYOUT.read(path):
        if "date" in costs:
            costs["cost_date"] = costs.pop("date")
        yield pa.record_batch(costs)


READER = Reader("costs", _read)
