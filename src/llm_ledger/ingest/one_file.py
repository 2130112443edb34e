"""One file through its reader, with the checks that hold whatever the reader."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from llm_ledger.ingest.cache.index import Entry
from llm_ledger.ingest.cache.store import store
from llm_ledger.ingest.formats.replies import is_only_empty_replies, pages_in
from llm_ledger.ingest.misplaced import half_read, refuse_if_anothers
from llm_ledger.ingest.privacy import screened, without_secrets
from llm_ledger.ingest.reader import Notice, Reader, Unreadable
from llm_ledger.ingest.walk import Source, reader_of
from llm_ledger.schema import SHAPES

# How `json_records` starts the problem of text that is no record at all.
_NO_RECORD = "the record "


@dataclass
class _Tally:
    """What has passed from a reader to the cache."""

    rows: int = 0
    rejected: int = 0
    not_records: int = 0
    names_a_model: bool = False
    notices: list[Notice] = field(default_factory=list)
    prompts: Counter[str] = field(default_factory=Counter)

    def batches(self, reader: Reader, path: Path) -> Iterator[pa.RecordBatch]:
        for item in reader.read(path):
            if isinstance(item, Notice):
                self.notices.append(replace(item, detail=without_secrets(item.detail)))
                continue
            self.rows += len(item)
            if "problem" in item.schema.names and len(problems := item["problem"].drop_null()):
                self.rejected += len(problems)
                self.not_records += pc.starts_with(problems, _NO_RECORD).true_count
            if "model" in item.schema.names and item["model"].null_count < len(item):
                self.names_a_model = True
            batch, dropped = screened(item)
            self.prompts.update(dropped)
            yield batch


def read_file(source: Source, cache_folder: Path, key: str) -> Entry:
    """Stores the file's rows, or raises why it has none to store."""
    reader, tally = reader_of(source.folder), _Tally()
    # Providers' bills say which days they hold, so their readers find a missing page by time.
    finds_own_gaps = reader.shape == "bills" and reader.combine
    if is_only_empty_replies(source.path, may_have_more=not finds_own_gaps):
        entry = Entry(key)
    else:
        entry = store(tally.batches(reader, source.path), SHAPES[reader.shape], cache_folder, key)
    if tally.not_records == tally.rows > 0:
        raise Unreadable("none of it is a whole JSON record: export it again, or move it")
    # A reader of spans also keeps rows that are no calls.
    has_input = tally.names_a_model if reader.shape == "calls" else tally.rows
    if not (has_input or tally.rejected or tally.notices):
        refuse_if_anothers(source)
    notices = tally.notices + [
        Notice("dropped_text", f'"{column}" holds what looks like a prompt, which is left out', n)
        for column, n in tally.prompts.items()
    ]
    if tally.rejected < tally.rows:
        notices += half_read(source)
    entry.row_counts = {source.name: tally.rows}
    entry.notices = {source.name: notices} if notices else {}
    entry.is_all_rejected = tally.rejected == tally.rows > 0
    if not finds_own_gaps:
        entry.pages = list(pages_in(source.path))
    return entry
