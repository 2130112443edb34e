import json
import zipfile
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pytest

from llm_ledger.ingest.bills.readers import bills, costs
from llm_ledger.ingest.formats import csv_rows, json_tables
from llm_ledger.ingest.logs.readers import calls, outcomes
from llm_ledger.ingest.reader import Notice, Unreadable

HEADER = "ts,model,input_tokens,output_tokens,team\n"
GOOD = "2026-08-03T10:00:00Z,flat,1000,10,a\n"
RECORD = {"ts": "2026-08-03T10:00:00Z", "model": "flat", "input_tokens": 1000, "output_tokens": 10}


@pytest.fixture(params=["small file", "large file"])
def read(request, tmp_path, monkeypatch):
    """Large files take another way through the code, which must lead to the same rows."""
    if request.param == "large file":
        monkeypatch.setattr(csv_rows, "CHUNK_BYTES", 100)
        monkeypatch.setattr(json_tables, "LEAST_FOR_DUCKDB", 0)

    def read(content, *columns, module=calls, name="table"):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        batches = [item for item in module.READER.read(path) if not isinstance(item, Notice)]
        rows = [row for batch in batches for row in batch.to_pylist()]
        found = [tuple(map(row.get, columns)) for row in rows]
        return [cells[0] for cells in found] if len(columns) == 1 else found

    return read


def lines(*records):
    return "".join(json.dumps(RECORD | record) + "\n" for record in records)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffTS,Model,User ID,Input Tokens,Output Tokens\r\n"
        '2026/8/3 10:00,m,007,"1,200",3\r\n,,,,\r\n',
        "sep=;\nts;model;user;in_tokens;out_tokens\n03.08.2026 10:00:00;m;007;1.200;3\n",
        "August\n\nreq_time\tmodel_id\tuserId\tprompt_tokens\tcompletion_tokens\n"
        "2026-08-03 10:00\tm\t007\t1200.0\t3\n \t\t\t\t\nTotal\t\t\t1200\t3\n",
        'ts,prompt,model,user,input_tokens,output_tokens\r2026-08-03T10:00,"a\n""b""",m,007,1200,3',
        'ts, model, user, input_tokens, output_tokens, note\n2026-08-03T10:00, m, "007", 1200, 3\n',
        '{"data": [{"Timestamp": "2026-08-03 10:00", "model": "m", "user": "007",'
        ' "inputTokens": "1200", "output_tokens": 3.0, "extra": {"a": [1]}}]}',
    ],
)
def test_one_call_as_people_save_it(read, content):
    assert read(content, "logged_at", "clock", "user_id", "input_tokens", "output_tokens") == [
        (datetime(2026, 8, 3, 10), "local", "007", 1200, 3)
    ]


def test_each_bad_row_is_listed_by_its_number_and_the_others_are_read(read):
    content = (
        f"Title\n{HEADER}{GOOD}\nyesterday,flat,1,1,a\n,flat,1,1,a\n2026-08-03,flat,lots,1,a\n"
        f"{HEADER}2026-08-03,flat,1,1,a,b\n2026-08-03,flat,1\n{GOOD}2026-08-03,flat,1,1"
    )
    assert read(content, "source_row", "problem") == [
        (3, None),
        (5, "ts: 'yesterday' is not a time such as 2026-08-03T10:00:00Z"),
        (6, "ts: is empty"),
        (7, "input_tokens: 'lots' is not a whole number of at most 15 digits"),
        (9, "the row has 6 of the header's 5 fields: quote a value that holds the delimiter"),
        (10, "the row has 3 of the header's 5 fields: it is cut short"),
        (11, None),
        (12, "the row has 4 of the header's 5 fields: it is cut short"),
    ]


def test_a_team_named_total_is_no_total_row(read):
    assert read(HEADER + "2026-08-03,flat,lots,1,Total\n", "team") == ["Total"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("ts,model,tokens\n", "no column for input_tokens, output_tokens"),
        ('{"ts": 1785751200, "model": "m", "input_tokens": 1}', "no column for output_tokens"),
        (HEADER.replace("team", "tokens_from_cache") + GOOD, "tokens_from_cache would be ignored"),
        (lines(*[{}] * 600, {"cacheTokens": 1}), "cache_tokens would be ignored"),
        (HEADER.replace("team", "Model") + GOOD, "two columns named model"),
        (HEADER + GOOD.replace(",a", ',"a') + GOOD, "row 2 has a quote"),
        ((HEADER + GOOD.replace(",a", ",智能客服")).encode("gbk"), "not UTF-8"),
        (b"PAR1 and no more", "Parquet file is damaged"),
        (b"PK\x03\x04 and no more", "no xlsx workbook"),
        (b"%PDF-1.7", "not CSV or JSON"),
    ],
    ids=lambda value: value if len(value) < 45 and isinstance(value, str) else "",
)
def test_a_file_that_would_be_misread_is_refused(read, content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(content, "model")


@pytest.mark.parametrize("row", ["x" * 100_000, '"' + "x\n" * 50_000 + '"'], ids=["line", "lines"])
def test_a_csv_row_past_the_limit_is_refused(read, monkeypatch, row):
    monkeypatch.setattr(csv_rows, "CHUNK_BYTES", 100)
    monkeypatch.setattr(csv_rows, "MAX_ROW_BYTES", 1000)
    with pytest.raises(Unreadable, match="a row is larger"):
        read(HEADER + GOOD * 3000 + row, "model")


def test_a_date_is_settled_by_the_last_row_of_its_column(read):
    early = "03/08/2026 10:00,flat,1,1,a\n" * 3000
    assert "'03/08/2026 10:00' reads two ways" in read(HEADER + early[:28], "problem")[0]
    for last, month in (("25/08/2026", 8), ("08/25/2026", 3)):
        moments = read(f"{HEADER}{early}{last} 10:00,flat,1,1,a\n", "logged_at")
        assert (moments[0].month, moments[-1].month) == (month, 8)


def test_keys_and_values_that_first_appear_late_are_read(read, monkeypatch):
    monkeypatch.setattr(json_tables, "BLOCK_ROWS", 1000)
    late = [{"team": 'a "b"', "user": 7.0}, {"Team": "c", "user": "7.0"}, {"user": {"id": 1}}]
    content = lines(*[{}] * 6000, *late) + '{"ts": "2026-08'
    found = read(content, "source_row", "team", "user_id", "problem")
    assert [row[0] for row in found] == list(range(1, 6005))
    assert [row[1:] for row in found[-4:]] == [
        ('a "b"', "7", None),
        ("c", "7.0", None),
        (None, None, "user: a nested value is not text"),
        (None, None, "the record is not valid JSON, or is cut short"),
    ]


def test_json_values_keep_their_meaning(read):
    content = lines(
        {"team": "é\n", "request_id": 2**70, "ts": 1785751200.5, "cached_tokens": float("nan")},
        {"team": None, "request_id": 7, "ts": 1785751200, "cached_tokens": 5},
    )
    assert read(content, "team", "request_id", "logged_at", "cached_tokens") == [
        ("é\n", str(2**70), datetime(2026, 8, 3, 10, 0, 0, 500000), None),
        (None, "7", datetime(2026, 8, 3, 10), 5),
    ]


def test_flags_and_other_names_mean_the_same_in_a_file_and_in_a_wrapper(read):
    records = [
        {"cache_hit": True, "need_write": True, "user": "name", "user_id": "id"},
        {"cache_hit": "no", "need_write": "yes", "user": "name", "user_id": ""},
        {"cache_hit": True, "response_cache": "gateway_hit", "charged_cost": 1},
        {"cache_hit": False},
    ]
    names = ("response_cache", "user_id", "charged_cost")
    expected = [("hit", "id", None), ("write", "name", None), ("gateway_hit", None, None)]
    expected.append((None, None, None))
    assert read(lines(*records), *names) == expected
    assert [tuple(map(calls.generic_fields(record).get, names)) for record in records] == expected


def test_cached_tokens_inside_a_logged_usage_object_are_read(read):
    records = [
        {"prompt_tokens_details": {"cached_tokens": 900, "audio_tokens": 0}},
        {"input_tokens_details": '{"cached_tokens": 800}'},
        {"prompt_tokens_details": {"cached_tokens": 900}, "cached_tokens": 700},
        {"prompt_tokens_details": None},
    ]
    expected = [900, 800, 700, None]
    assert read(lines(*records), "cached_tokens") == expected
    assert [calls.generic_fields(record).get("cached_tokens") for record in records] == expected


def test_every_visible_sheet_with_the_header_is_read(read, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes"])
    for title, moment in [("a", date(2026, 8, 3)), ("b", datetime(2026, 8, 3)), ("old", 46237)]:
        sheet = workbook.create_sheet(title)
        sheet.append(HEADER.strip().split(","))
        sheet.append([moment, "flat", 1000, 10, 7])
    workbook["old"].sheet_state = "hidden"
    workbook.save(tmp_path / "table")
    assert read(None, "source_row", "clock", "team") == [(2, "date", "7"), (4, "local", "7")]


def test_the_files_in_a_zip_are_read_as_one(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "logs.zip", "w") as archive:
        archive.writestr("a.csv", HEADER + GOOD)
        archive.writestr("b.jsonl", lines({"team": "b"}))
        archive.writestr("__MACOSX/._a.csv", "junk")
    assert read(None, "source_row", "team", name="logs.zip") == [(2, "a"), (3, "b")]


def test_bills_are_by_day_or_by_month(read):
    content = "date,month,provider,amount,currency\n2026-08-03,,a,$1.50,usd\n,2026/07,a,-2,usd\n"
    assert read(content, "period", "period_start", "amount", module=bills) == [
        ("day", date(2026, 8, 3), Decimal("1.5")),
        ("month", date(2026, 7, 1), Decimal(-2)),
    ]
    assert read(content + ",,a,1,usd\n,2026-06,a,,usd\n", "problem", module=bills)[2:] == [
        "date or month: is empty",
        "amount: is empty",
    ]


def test_an_amount_in_json_is_exact(read):
    amount = "123456789.123456789012"
    content = f'{{"month": "2026-08", "provider": "a", "amount": {amount}, "currency": "USD"}}'
    assert read(content, "amount", module=bills) == [Decimal(amount)]


def test_an_amount_is_settled_by_its_column_or_refused(read):
    content = "date;feature;amount;currency\n03.08.2026;gpu;1.200;EUR\n"
    assert "'1.200' reads two ways" in read(content, "problem", module=costs)[0]
    for other, amount in (("0,5", "1200"), ("0.5", "1.2")):
        found = read(f"{content}04.08.2026;gpu;{other};EUR\n", "cost_date", "amount", module=costs)
        assert found[0] == (date(2026, 8, 3), Decimal(amount))


def test_outcomes(read):
    content = "Session ID,Success\n007,yes\nb,FALSE\nc,\nd,maybe\n"
    assert read(content, "session_id", "success", "problem", module=outcomes) == [
        ("007", True, None),
        ("b", False, None),
        ("c", None, None),
        ("d", None, "success: 'maybe' is not yes or no"),
    ]


def test_odd_rows_keep_their_places_among_plain_ones(read):
    start = "2026-08-03T10:00:00Z,flat,1000,10"
    odd = [start, f"{start},b,,", " , ,\u3000", f'{start}, "c, d"', f"{start},e,f", f'{start},5" g']
    content = HEADER + GOOD * 3000 + "\n".join(odd) + f'\n{start},"h\ni"\n' + GOOD
    too_wide = "the row has 6 of the header's 5 fields: quote a value that holds the delimiter"
    assert read(content, "source_row", "team", "problem")[3000:] == [
        (3002, None, None),
        (3003, "b", None),
        (3005, "c, d", None),
        (3006, None, too_wide),
        (3007, '5" g', None),
        (3008, "h\ni", None),
        (3009, "a", None),
    ]
