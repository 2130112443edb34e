"""No secret and no prompt is kept, whether it comes in a file or in a table. All are made up."""

import csv
from hashlib import sha256

import duckdb
import pyarrow as pa
import pytest
from ledger import Ledger

from llm_ledger.ingest import privacy
from llm_ledger.ingest.formats.values import BadValue

KEY = "sk-proj-madeUP0123456789madeUP-WXYZ"
HASH = sha256(KEY.encode()).hexdigest()
CUT = f"sk-proj...WXYZ#{HASH[:12]}"
HEX = "00112233445566778899aabbccddeeff"
ASKED = "please summarise the oboe contract"
KEPT = "as it is"
UUID = "0a1b2c3d-1111-2222-3333-444455556666"
RANDOM = "Zq7madeUP4kT9xW2bN8vC1mL5"
BARE_KEYS = [f"ms-{UUID}", UUID.upper(), f"sk-{RANDOM[:15]}", f"{RANDOM}/{RANDOM}"]
STARTS = [
    *(
        "sk-",
        "csk_",
        "xai-",
        "gsk_",
        "pplx-",
        "hf_",
        "r8_",
        "fw_",
        "nvapi-",
        "tgp_",
        "ghp_",
        "AIza",
    ),
    *("AQ.", "ABSK", "bedrock-api-key-", "eyJ", "ya29.", "jina_", "tvly-", "lsv2_", "bce-v3/"),
    *("github_pat_", "xoxb-", "bearer ", "Basic ", "TOKEN=", "https://a.test/v1?api-key="),
]
MARKED_KEYS = [
    *(start + RANDOM for start in STARTS),
    *("AKIAMADEUP7EXAMPLE12", f"{HEX}.{RANDOM[:16]}", f"dapi{HEX}", f"sk-lf-{UUID}"),
    "https://ann:madeUP@a.test",
    "pa-" + "x" * 43,
]
TEXTS = [
    ("api_key", KEY, CUT),
    ("api_key", f" {KEY}\n", CUT),
    ("api_key", HASH, f"{HASH[:7]}...{HASH[-4:]}#{HASH[:12]}"),
    ("api_key", HEX, f"0011223...eeff#{sha256(HEX.encode()).hexdigest()[:12]}"),
    ("api_key", CUT, KEPT),
    ("api_key", "search-team-production-key", KEPT),
    ("api_key", "my test key for staging", KEPT),
    ("api_key", "gpt4o-EU1-searchService-prod", KEPT),
    *(("api_key", key, privacy.cut_short(key)) for key in BARE_KEYS),
    *(("model", key, privacy.cut_short(key)) for key in MARKED_KEYS),
    ("model", "ft:gpt-4o:sk-corp-support-bot-prod-v2:x:9aBcDeFg", KEPT),
    ("request_id", f"{HEX}.{HEX[:16]}", KEPT),
    ("user_id", "ana maria de souza", KEPT),
    ("user_id", "Research and development team", KEPT),
    ("user_id", "tell me about oboes", None),
    ("session_id", "nightly batch job runner", KEPT),
    ("session_id", "x" * 1000, KEPT),
    ("user_id", "x" * 1001, None),
    ("session_id", "合同" * 40, None),
    ("feature", "Research & Innovation / Europe - Middle East & Africa / Data Platform", KEPT),
    ("user_id", KEY, CUT),
    ("user_id", HEX, KEPT),
    ("user_id", "Juan Carlos de la Cruz", KEPT),
    ("user_id", ASKED, None),
    ("user_id", "Dear oboe,\nhello", None),
    ("user_id", "Is It Raining?", None),
    ("session_id", "请总结这份合同，谢谢你", None),
    ("request_id", "resp_" + "x" * 300, KEPT),
    ("feature", "x" * 201, None),
    ("feature", "task-that-has-a-longName-0123456789", KEPT),
    ("feature", "summarise the weekly report", KEPT),
    ("feature", f"{ASKED}, and then tell me what it says about reeds", None),
    ("team", "sk-customer-support-bratislava", KEPT),
    ("team", "Search\nPlatform", KEPT),
    ("team", "Office of the Head of Data and AI for Europe and the Middle East", KEPT),
    ("team", f"Hello,\n{ASKED}", None),
    ("model", "xai-grok-4-fast-non-reasoning-latest", KEPT),
    ("status", f"The request failed:\n{ASKED}", "(text)"),
]
COLUMNS = sorted({column for column, _, _ in TEXTS})


def expected(text, kept):
    return text if kept is KEPT else kept


@pytest.mark.parametrize(("column", "text", "kept"), TEXTS)
def test_a_files_text(column, text, kept):
    batch, dropped = privacy.screened(pa.record_batch({column: ["short", text, None, text]}))
    assert batch[column].to_pylist() == ["short", expected(text, kept), None, expected(text, kept)]
    assert dropped == ({column: 2} if kept in (None, "(text)") else {})


def test_a_table_is_screened_as_a_file_is(tmp_path):
    others = dict.fromkeys(("llm_bills_relation", "llm_outcomes_relation"), "keys")
    ledger = Ledger(tmp_path, llm_calls_relation="logged", **others)
    rows = pa.Table.from_pylist(
        [
            dict.fromkeys(COLUMNS) | {column: text, "input_tokens": number, "output_tokens": KEY}
            for number, (column, text, _) in enumerate(TEXTS)
        ]
    )
    with duckdb.connect(ledger.database) as database:
        database.register("rows", rows)
        database.execute("create table logged as select *, date '2026-08-03' as ts from rows")
        database.execute(
            "create table keys as select $1 as provider, $1 as model, $1 as currency, 1 as amount,"
            " $1 as timezone, $1 as session_id, true as success, date '2026-08-03' as date",
            [KEY],
        )
    ledger.dbt("run", "--select", "path:models/raw/tables", "int_llm__table_issues")
    bills = ledger.query("select provider, model, currency, problem from raw_llm__table_bills")
    assert bills == [
        (CUT, CUT, CUT, "timezone is a long text, not a time zone such as UTC or Asia/Shanghai")
    ]
    assert ledger.query("select session_id from raw_llm__table_outcomes") == [(CUT,)]
    assert ledger.query(
        "select sum(row_count) from int_llm__table_issues where kind = 'dropped_text'"
    ) == [(sum(kept in (None, "(text)") for _, _, kept in TEXTS),)]
    for number, (column, text, kept) in enumerate(TEXTS):
        [(stored, problem)] = ledger.query(
            f"select {column}, problem from raw_llm__table_calls where input_tokens = {number}"
        )
        assert stored == expected(text, kept)
        assert problem.startswith("output_tokens is") and "madeUP" not in problem


@pytest.mark.parametrize("value", [KEY, HEX, ASKED])
def test_a_message_quotes_no_key_and_no_prompt(value):
    assert str(BadValue(value, "is no count")) == f"a text of {len(value)} characters is no count"


def test_a_message_loses_only_its_secrets():
    message = f"the columns cache_creation_input_tokens and {KEY} would be ignored"
    assert privacy.without_secrets(message) == message.replace(KEY, CUT)


@pytest.fixture(scope="module")
def closed(tmp_path_factory):
    ledger = Ledger(tmp_path_factory.mktemp("secrets"), llm_max_rejected_rows=1)
    other, left_out = (KEY.replace("0123", digits) for digits in ("3210", "9999"))
    ledger.seed("llm_owners", f"match_on,value,team\napi_key,{KEY},search\napi_key,{HEX},ads")
    ledger.seed("llm_exclusions", f"match_on,value,reason\napi_key,{left_out},a test key")
    keys = [KEY, HASH, HEX, other, left_out, sha256(left_out.encode()).hexdigest()]
    (ledger.data / "calls").mkdir()
    with (ledger.data / "calls/log.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["ts", "model", "api_key", "user", "input_tokens", "output_tokens"])
        for number, key in enumerate(keys):
            rows.writerow(["2026-07-03T10:00Z", "claude-haiku-4-5", key, ASKED, 10**6 << number, 0])
        rows.writerow(["2026-07-03T10:00Z", "claude-haiku-4-5", "", "", HEX, 0])
    ledger.printed = ledger.dbt("build") + ledger.dbt(
        "run-operation", "close_month", "--args", "{month: 2026-07, reason: no bill}"
    )
    return ledger


def test_a_seed_that_names_a_whole_key_matches_it_and_its_hash_and_no_other(closed):
    by_team = closed.query("select team, sum(cost) from fct_llm__calls group by 1 order by 2")
    assert by_team == [("search", 3), ("ads", 4), (None, 8)]


def test_nothing_that_a_build_and_a_close_write_holds_a_key_or_a_prompt(closed):
    folders = [closed.output, closed.data / "closed", closed.project / "target"]
    folders += [closed.project / "logs", closed.database.with_suffix(".duckdb.cache")]
    files = [closed.database, *(f for folder in folders for f in folder.rglob("*") if f.is_file())]
    contents = {"the console": closed.printed.encode()}
    for file in files:
        is_parquet = file.suffix == ".parquet"
        rows = duckdb.read_parquet(str(file)).fetchall() if is_parquet else None
        contents[file] = str(rows).encode() if is_parquet else file.read_bytes()
    private = [b"madeUP", HEX[8:26].encode(), b"oboe"]
    assert [name for name, held in contents.items() if any(text in held for text in private)] == []
    assert closed.query("select row_count from rpt_llm__data_issues where kind = 'dropped_text'")
