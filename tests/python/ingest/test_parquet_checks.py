"""A Parquet log is read in place only if it is sound, and parsing would have nothing to say."""

from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROWS = 6
KEY = "sk-proj-" + "madeUp0123456789" * 2


def write(folder, dictionary=False, **columns):
    table = {
        "ts": [datetime(2026, 8, 3, 10)] * ROWS,
        "model": ["flat"] * ROWS,
        "input_tokens": [1000] * ROWS,
        "output_tokens": [0] * ROWS,
    }
    path = folder.path("calls/log.parquet")
    pq.write_table(
        pa.table(table | columns),
        path,
        row_group_size=ROWS // 2,
        compression="none",
        use_dictionary=dictionary,
        write_page_checksum=True,
    )
    return path


def flip_bit(path, name, position):
    footer = pq.read_metadata(path)
    chunk = footer.row_group(1).column(footer.schema.names.index(name))
    content = bytearray(path.read_bytes())
    content[chunk.data_page_offset + position % chunk.total_compressed_size] ^= 2
    path.write_bytes(content)


@pytest.mark.parametrize("name", ["ts", "model", "input_tokens"])
@pytest.mark.parametrize("position", [0, -1], ids=["page header", "values"])
def test_a_flipped_bit_is_an_unread_file(folder, either_size, name, position):
    path = write(folder)
    assert folder.issues() == {}
    assert folder.query("select sum(input_tokens) from raw.r_calls") == [(6000,)]
    flip_bit(path, name, position)
    assert "damaged" in folder.issues()["calls/log.parquet"]
    assert folder.query("select count(*) from raw.r_calls") == [(0,)]


@pytest.mark.parametrize("dictionary", [False, True])
@pytest.mark.parametrize(
    ("name", "text"), [("api_key", KEY), ("user", "Tell me how to keep a secret, would you?")]
)
def test_a_secret_or_a_prompt_is_not_read_in_place(folder, large, dictionary, name, text):
    write(folder, dictionary, **{name: ["a"] * (ROWS - 1) + [text]})
    folder.load()
    rows = folder.query("select input_tokens, api_key, user_id from raw.r_calls")
    assert len(rows) == ROWS
    assert text not in str(rows)


@pytest.mark.parametrize(
    ("columns", "finding"),
    [
        ({"total_tokens": [1000] * ROWS, "max_tokens": [9] * ROWS, "prompt": [KEY] * ROWS}, None),
        ({"output_tokens": [0] * 5 + [None], "status": ["ok"] * 5 + ["error"]}, None),
        ({"output_tokens": [0] * 5 + [None]}, "`output_tokens` is empty"),
        ({"total_tokens": [1000] * 5 + [2000]}, "`total_tokens` is not"),
        ({"usage": [{"thinking_tokens": 5}] * ROWS}, "`usage.thinking_tokens` has a count"),
        ({"cached_input": [0] * 5 + [900]}, "cached_input would be ignored"),
    ],
)
def test_only_a_finding_takes_a_log_out_of_place(folder, large, columns, finding):
    write(folder, **columns)
    if finding:
        assert finding in folder.issues()["calls/log.parquet"]
    else:
        assert (folder.issues(), folder.cached()) == ({}, {})
