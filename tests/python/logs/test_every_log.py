"""What holds for every format that `benchmarks/readers.py` writes."""

import gzip
import json
import random
import runpy
from pathlib import Path

import pyarrow.parquet as pq
import pytest

FORMATS = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "readers.py"))
PROMPT, ANSWER = "the-private-prompt", "the-private-answer"
CALLS = list(FORMATS["made_up_calls"](12, 0, PROMPT, ANSWER))
COMPARED = ("logged_at", "input_tokens", "cached_tokens", "output_tokens")
EXPECTED = sorted(
    (call.at.replace(tzinfo=None), call.fresh + call.cached, call.cached, call.output)
    for call in CALLS
)


@pytest.fixture(params=FORMATS["SOURCES"])
def source(request):
    return request.param


def records_of(source, calls=CALLS):
    return [record for call in calls for record in FORMATS["SOURCES"][source](call)]


@pytest.fixture
def read(source, load_logs, tmp_path_factory):
    def read(*files, zipped=False):
        contents = {}
        for number, records in enumerate(files):
            stem = tmp_path_factory.mktemp("written") / str(number)
            path = FORMATS["write"](stem, records, as_csv=source == "openrouter")
            name, content = f"{source}/{path.name}", path.read_bytes()
            contents |= {f"{name}.gz": gzip.compress(content)} if zipped else {name: content}
        return load_logs(contents)

    return read


def test_each_call_is_read_with_no_finding(source, read):
    loaded = read(records_of(source))
    assert (sorted(loaded.columns(*COMPARED)), loaded.findings) == (EXPECTED, [])


def test_order_splits_and_gzip_change_nothing(source, read):
    records = records_of(source)
    random.Random(0).shuffle(records)
    loaded = read(records[::3], records[1::3], records[2::3], zipped=True)
    assert (sorted(loaded.columns(*COMPARED)), loaded.findings) == (EXPECTED, [])


@pytest.mark.parametrize("wrong", ["-7", '"many"', "1.5"])
def test_a_wrong_count_rejects_its_own_row_alone(source, read, wrong):
    marked = json.dumps(records_of(source, [CALLS[0]._replace(output=987654)]))
    spoilt = json.loads(marked.replace('"987654"', wrong).replace(": 987654", f": {wrong}"))
    loaded = read(spoilt + records_of(source, CALLS[1:]))
    # The ledger's SQL rejects a negative count that a reader lets through.
    assert any(call["problem"] or call["output_tokens"] < 0 for call in loaded.calls)
    whole = set(loaded.columns(*COMPARED)) & set(EXPECTED)
    assert len(whole) == len(CALLS) - 1


def each_value_replaced(value, wrong):
    """Copies of a record, with each of its values in turn replaced."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from ({**value, key: new} for new in (wrong, *each_value_replaced(inner, wrong)))
    elif isinstance(value, list):
        for place, inner in enumerate(value):
            for new in (wrong, *each_value_replaced(inner, wrong)):
                yield [*value[:place], new, *value[place + 1 :]]


def test_no_value_of_another_type_stops_a_reader(source, read):
    spoilt = [
        changed
        for record in records_of(source, CALLS[:1])
        for wrong in (None, True, -1, "", "x", [], [1], [{}], {}, {"a": 1})
        for changed in each_value_replaced(record, wrong)
    ]
    loaded = read(records_of(source, CALLS[1:]) + spoilt)
    assert "unread_file" not in loaded.kinds, loaded.findings
    assert len(set(loaded.columns(*COMPARED)) & set(EXPECTED)) >= len(CALLS) - 1


def test_no_prompt_or_answer_is_kept(source, read, tmp_path):
    records = records_of(source)
    loaded = read(records, [{"unknown": PROMPT}, *records])
    stored = [path for path in tmp_path.rglob("*.parquet") if "data" not in path.parts]
    assert stored
    kept = repr([loaded, *(pq.read_table(path).to_pylist() for path in stored)])
    assert "the-private" not in kept
