import gzip
import json
from decimal import Decimal

import msgspec
import pytest

from llm_ledger.ingest.formats import records
from llm_ledger.ingest.formats.records import RowProblem, json_records
from llm_ledger.ingest.reader import Unreadable

RECORDS = [{"a": 1, "text": 'a } and a \\" ['}, {"a": 2, "text": "客服", "inner": [{"b": []}]}]
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "log"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(json_records(path, **options))

    return read


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(LINES),
        "\ufeff" + "\r\n\r\n".join(LINES) + "\r\n",
        "".join(LINES),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        gzip.compress(("\ufeff" + json.dumps(RECORDS)).encode(), mtime=0),
    ],
    ids=["lines", "windows", "no line ends", "array", "pretty", "documents", "gzip"],
)
def test_every_layout_gives_the_same_records(read, content):
    assert [record for _, record in read(content)] == RECORDS


def test_an_array_is_read_across_chunks(read):
    many = [{"a": number, "text": "}" * 100_000} for number in range(100)]
    assert [record for _, record in read(json.dumps(many))] == many


def test_a_broken_line_is_a_problem_that_quotes_nothing(read):
    found = read('{"a": 1,\n{"a": 1}\n\n{"a": "secret\n"secret"\n{"a": 2}\n')
    assert [number for number, record in found if isinstance(record, RowProblem)] == [1, 4, 5]
    assert found[-1] == (6, {"a": 2})
    assert "secret" not in repr(found)


@pytest.mark.parametrize("content", ['[{"a": 1}, {"a"', '[{"a": 1},\n'])
def test_an_array_that_is_cut_short_says_so(read, content):
    assert read(content) == [
        (1, {"a": 1}),
        (2, RowProblem("the record is not valid JSON, or is cut short")),
    ]


def test_what_loggers_write_beyond_the_standard_is_read(read):
    assert read('{"a": NaN, "b": "NaN \\ud83d", "c": "\\ud83d\\ude00", "d": Infinity}') == [
        (1, {"a": None, "b": "NaN \ufffd", "c": "😀", "d": "Infinity"})
    ]


def test_a_type_skips_other_fields_and_fractions_can_be_exact(read):
    class Usage(msgspec.Struct):
        a: int

    assert read(LINES[0], type=Usage) == [(1, Usage(1))]
    long = "0.12345678901234567890123"
    assert read(f'{{"a": {long}}}', exact=True) == [(1, {"a": Decimal(long)})]


@pytest.mark.parametrize("wrap", ["{}", "[{}]"])
def test_limits(read, monkeypatch, wrap):
    def nested(depth):
        return wrap.format('{"a":' * depth + "1" + "}" * depth)

    assert not isinstance(read(nested(records.MAX_DEPTH))[0][1], RowProblem)
    with pytest.raises(Unreadable, match="nested more than 500"):
        read(nested(100_000))
    monkeypatch.setattr(records, "MAX_ROW_BYTES", 1000)
    with pytest.raises(Unreadable, match="a row is larger"):
        read(wrap.format(json.dumps({"a": "x" * 5_000_000})))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LINES[1].encode("gbk"), "UTF-8"),
        (LINES[1].encode("utf-16"), "UTF-8"),
        (gzip.compress(LINES[0].encode(), mtime=0)[:-10], "gzip is damaged"),
    ],
)
def test_a_file_that_cannot_be_decoded_is_refused(read, content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(content)
