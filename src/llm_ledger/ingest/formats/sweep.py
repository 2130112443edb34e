"""One pass over a Parquet file that is to be queried where it lies."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from llm_ledger.ingest.formats.parquet import DAMAGE, is_text, open_parquet, sound_batches
from llm_ledger.ingest.privacy import replacements

_BATCH_ROWS = 2**17
_MOST_THREADS = 4
# Texts that take less room than this are in a dictionary, and only that need be screened.
_DICTIONARY_BYTES_A_ROW = 12


def is_fit(path: Path, footer: pq.FileMetaData, field_by_key: dict[str, str]) -> bool:
    """Whether these columns are undamaged, and hold no secret and no prompt.

    DuckDB verifies no checksum, and a view over the file would show whatever it holds.
    """
    keys = [column.path for column in footer.schema]

    def is_chunk_fit(group: int, key: str) -> bool:
        chunk = footer.row_group(group).column(keys.index(key))
        is_small = chunk.total_uncompressed_size < _DICTIONARY_BYTES_A_ROW * chunk.num_values
        dictionaries = [key] if is_small and chunk.has_dictionary_page else None
        try:
            with open_parquet(path, footer, dictionaries) as file:
                batches = sound_batches(file, [key], _BATCH_ROWS, [group])
                return not any(_needs_screening(field_by_key[key], batch[0]) for batch in batches)
        except DAMAGE:
            return False

    threads = ThreadPoolExecutor(min(pa.cpu_count(), _MOST_THREADS))
    try:
        checks = [
            threads.submit(is_chunk_fit, group, key)
            for group in range(footer.num_row_groups)
            for key in field_by_key
        ]
        return all(check.result() for check in checks)
    finally:
        threads.shutdown(cancel_futures=True)


def _needs_screening(field: str, column: pa.Array) -> bool:
    texts = column.dictionary if pa.types.is_dictionary(column.type) else column
    return is_text(texts.type) and bool(replacements(field, texts.cast(pa.string())))
