"""`outcomes/`: which sessions succeeded."""

from llm_ledger.files.columns import FLAG, TEXT
from llm_ledger.files.layouts import Layout
from llm_ledger.readers import Reader

LAYOUT = Layout(
    fields={"session_id": TEXT, "success": FLAG},
    needs_columns=(("session_id",), ("success",)),
    needs_values=(("session_id",),),
)

READER = Reader("outcomes", LAYOUT.batches)
