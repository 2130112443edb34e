"""`costs/`: costs that are not calls, such as a gateway or GPUs."""

from llm_ledger.ingest.formats.columns import DATE, MONEY, MONTH_IF_ANY, TEXT
from llm_ledger.ingest.formats.layouts import Fields, Layout
from llm_ledger.ingest.formats.row_checks import outside_month
from llm_ledger.ingest.reader import Reader

LAYOUT = Layout(
    fields={
        "date": DATE,
        "month": MONTH_IF_ANY,
        "amount": MONEY,
        **dict.fromkeys(("currency", "feature", "team", "provider", "description"), TEXT),
    },
    needs_columns=(("date",), ("amount",), ("currency",), ("feature",)),
    needs_values=(("date",), ("amount",), ("currency",)),
    row_checks=(outside_month,),
)


def _columns(costs: Fields) -> Fields:
    costs.pop("month", None)
    if "date" in costs:
        costs["cost_date"] = costs.pop("date")
    return costs


READER = Reader("costs", lambda path: LAYOUT.batches(path, _columns))
