"""`outcomes/`: which sessions succeeded."""

from llm_ledger.ingest.formats.columns import FLAG, TEXT
from llm_ledger.ingest.formats.layouts import Layout
from llm_ledger.ingest.reader import Reader

LAYOUT = Layout(
    fields={"session_id": TEXT, "success": FLAG},
    needs_columns=(("session_id",), ("success",)),
    needs_values=(("session_id",),),
)

READER = Reader("outcomes", LAYOUT.batches)
