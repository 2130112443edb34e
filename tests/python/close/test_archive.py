"""format_1/ holds two closes of made-up calls, which every release must open as they are."""

import hashlib
import shutil
from decimal import Decimal
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
import pytest

from llm_ledger.close import publish
from llm_ledger.close.archive import Damaged, read_closes
from llm_ledger.close.checksums import Checksums
from llm_ledger.explain import explain
from llm_ledger.ingest import one_file

KEPT = Path(__file__).with_name("format_1")
FILES = sorted(path.relative_to(KEPT).as_posix() for path in KEPT.rglob("[!.]*") if path.is_file())
DAMAGE = {
    "edited": lambda path: path.write_bytes(path.read_bytes().replace(b"a", b"b", 1) + b" "),
    "missing": Path.unlink,
    "half written": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
}


@pytest.fixture
def closed(tmp_path):
    return shutil.copytree(KEPT, tmp_path / "closed")


def damage_in(closed):
    with pytest.raises(Damaged) as raised:
        read_closes(closed, Checksums({}))
    return raised.value


def test_format_1_opens_with_no_log_and_restates_a_new_price(books):
    shutil.copytree(KEPT, books.closed)
    books.price(900)
    books.vars["llm_reconciliation_tolerance"] = 0.1
    books.build()
    assert books.restatements() == [
        ("08", "07", "b", 7),
        ("09", "07", "a", -10),
        ("09", "07", "b", Decimal("-5.7")),
        ("09", "08", "a", -2),
    ]
    assert books.query("select sum(amount) from rpt_llm__chargeback where is_closed") == [(182,)]
    assert books.query("select billed_cost from rpt_llm__reconciliation where status = 'ok'") == [
        (19,)
    ]

    call = explain(books.database, request_id="first")
    assert "calls/july.csv row" in call and "(from closed/)  counted" in call
    september = explain(books.database, team="b", month="2026-09")
    assert "56.3 own + 0 shared = 56.3, posted as" in september
    assert "2026-09  restatement  -5.7" in september
    assert "Reason: the bill is late" in explain(books.database, team="b", month="2026-07")

    (books.closed / "2026-07/journal.parquet").write_bytes(b"")
    printed = books.build("-s", "raw_llm__closes int_llm__late_issues+", fails=True)
    assert "closed/2026-07/journal.parquet: It has been changed" in printed


@pytest.mark.parametrize("damage", DAMAGE)
def test_every_damaged_file_is_named(closed, damage):
    assert len(FILES) > 40
    for name in FILES:
        DAMAGE[damage](closed / name)
        assert damage_in(closed).name == name
        shutil.copy(KEPT / name, closed / name)


@pytest.mark.parametrize("month", ["2026-07", "2026-08"])
def test_a_missing_close_is_named(closed, month):
    shutil.rmtree(closed / month)
    assert damage_in(closed).name == f"{month}/SHA256SUMS"


def test_a_close_that_is_taken_out_of_the_index_too_breaks_the_chain(closed):
    shutil.rmtree(closed / "2026-07")
    (closed / "index.csv").write_text("close,seal\n")
    assert "It follows 2026-07" in damage_in(closed).detail


@pytest.mark.parametrize("resave", [bytes.strip, lambda text: text.replace(b"\n", b"\r\n")])
def test_an_index_that_an_editor_has_saved_still_opens(closed, resave):
    (closed / "index.csv").write_bytes(resave((closed / "index.csv").read_bytes()))
    assert len(read_closes(closed, Checksums({}))) == 2


def test_a_newer_format_is_refused(closed):
    (closed / "2026-08/close.json").write_text('{"format_version": 2}')
    assert "Upgrade" in damage_in(closed).detail


def test_no_character_of_the_archives_path_is_a_pattern(tmp_path):
    odd = shutil.copytree(KEPT, tmp_path / """it's "a" [1]?*#%20""" / "closed")
    # What the path would match as well, as a pattern.
    shutil.copytree(KEPT, tmp_path / """it's "a" [1]xx#%20""" / "closed")
    with duckdb.connect() as session:
        counts = []
        for folder in (KEPT, odd):
            publish.load(session, str(folder), False, "memory", "main", {})
            counts += session.sql("select count(*) from raw_llm__closed_calls").fetchall()[0]
    assert counts[0] == counts[1] > 0


def test_leftovers_and_clutter_are_ignored_but_a_stray_log_is_not(closed):
    for name in ("2026-09/tmp_SHA256SUMS", "2026-09/journal.parquet", "tmp_index.csv", ".DS_Store"):
        (closed / name).parent.mkdir(exist_ok=True)
        (closed / name).write_text("half")
    assert [close.name for close in read_closes(closed, Checksums({}))] == ["2026-07", "2026-08"]
    (closed / "calls.csv").write_text("ts")
    assert damage_in(closed).name == "calls.csv"


def test_a_checksum_is_remembered_only_while_the_file_is_untouched(closed, monkeypatch):
    monkeypatch.setattr("llm_ledger.close.checksums._SETTLED_NS", 0)
    path = closed / "index.csv"
    first = Checksums({})
    first.of(path)
    later = Checksums(dict.fromkeys(first.found, "remembered"))
    assert later.of(path) == "remembered"
    path.write_bytes(b"other")
    assert later.of(path) == hashlib.sha256(b"other").hexdigest()


def test_a_key_that_an_earlier_release_sealed_whole_is_cut_short_and_matched(books, monkeypatch):
    key = "sk-proj-madeUP0123456789madeUP-WXYZ"
    log = f"ts,model,api_key,input_tokens,output_tokens\n2026-07-03T10:00Z,flat,{key},1000,0"
    books.write("calls/july.csv", log)
    with monkeypatch.context() as earlier:
        earlier.setattr(one_file, "screened", lambda batch: (batch, {}))
        books.build()
        books.close("2026-07")
    [sealed] = books.closed.glob("*/calls/*.parquet")
    assert pq.read_table(sealed)["api_key"].to_pylist() == [key]

    books.forget()
    (books.data / "calls/july.csv").unlink()
    books.seed("llm_owners", f"match_on,value,team\napi_key,{key},search")
    books.build()
    [(team, shown)] = books.query("select team, api_key from fct_llm__calls")
    assert team == "search" and shown.startswith("sk-proj...WXYZ#")


def test_a_model_that_costs_nothing_needs_no_bill(books):
    books.price(0)
    books.write("calls/july.csv", "ts,model,input_tokens,output_tokens\n2026-07-03,flat,1000,0")
    books.build()
    books.close("2026-07", reason="")
    assert (books.closed / "2026-07/SHA256SUMS").exists()
