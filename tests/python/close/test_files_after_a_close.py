"""What becomes of files after a close. Each story has its own team, so that one build tells all."""

import shutil
from decimal import Decimal

import pytest

# A story's files at the close of July, its files afterwards, and what July then costs.
# A call is `time amount [feature [id]]`, and a line of costs `day amount feature`.
THREE = "07-10T10:00 1, 07-20T10:00 2, 07-30T10:00 4"
# Two hosts ran one cron job. Only their calls of August show that the files are not one export.
HOSTS = {
    "a": "07-20T10:00 1, 08-05T10:00 2, 08-06T10:00 2, 08-08T10:00 2",
    "b": "07-20T10:00 1, 08-05T11:00 4, 08-06T11:00 4, 08-08T11:00 4",
}
CALLS = {
    "unchanged": ({"a": THREE}, {"a": THREE}, 7),
    "expired": ({"a": THREE}, {}, 7),
    "emptied": ({"a": THREE}, {"a": ""}, 7),
    "grown": ({"a": THREE}, {"a": f"{THREE}, 07-30T11:00 8, 08-02T10:00 16"}, 15),
    "renamed": ({"a": THREE}, {"b": THREE}, 7),
    "copied": ({"a": THREE}, {"a": THREE, "b": THREE}, 7),
    "exported again": ({"a": THREE}, {"b": f"08-02T10:00 16, {THREE}"}, 7),
    "exported in part": ({"a": THREE}, {"b": "07-10T10:00 1"}, 7),
    "rotated": ({"a": THREE}, {"a": "08-02T10:00 16"}, 7),
    "rotated to a new name": ({"a": THREE}, {"a": "08-02T10:00 16", "a.1": THREE}, 7),
    "rotated with a late call": ({"a": THREE}, {"a": "07-05T10:00 8, 07-20T11:00 16"}, 31),
    "rotated within a second": ({"a": THREE}, {"a": "07-30T10:00 8"}, 15),
    "rotated and numbered anew": (
        {"a": "07-10T10:00 1 x n1, 07-10T11:00 2 x n2"},
        {"a": "07-10T12:00 4 x n1"},
        7,
    ),
    "head cut": ({"a": THREE}, {"a": "07-30T10:00 4"}, 7),
    "head cut within a day": ({"a": "07-10 1, 07-10 1, 07-10 2"}, {"a": "07-10 1, 07-10 2"}, 4),
    "head cut out of order": (
        {"a": "07-10T10:05 1, 07-10T10:00 2, 07-10T10:09 4"},
        {"a": "07-10T10:00 2, 07-10T10:09 4"},
        7,
    ),
    "head cut after a late call": (
        {"a": "07-20T10:00 1, 07-30T10:00 2, 07-10T10:00 4"},
        {"a": "07-30T10:00 2, 07-10T10:00 4"},
        7,
    ),
    "newest first and cut": ({"a": "07-20 1, 07-10 2, 07-10 4"}, {"a": "07-20 1, 07-10 2"}, 7),
    "row deleted": ({"a": THREE}, {"a": "07-10T10:00 1, 07-30T10:00 4"}, 7),
    "last row deleted": ({"a": THREE}, {"a": "07-10T10:00 1, 07-20T10:00 2"}, 7),
    "name used again": ({"a": THREE}, {"a": "07-10T10:00 1, 08-01T10:00 8"}, 7),
    "corrected by id under a new name": (
        {"a": "07-10T10:00 4 x fixed", "b": "07-10T10:00 4 x fixed"},
        {"c": "07-10T10:00 2 x fixed"},
        2,
    ),
    "retagged under a new name": (
        {"a": "07-10T10:00:00.123456 4"},
        {"b": "07-10T10:00:00.123 4 y"},
        4,
    ),
    "one of two retagged": ({"a": "07-10 1 x, 07-10 1 y"}, {"b": "07-10 1 y, 07-10 1 z"}, 2),
    "another id": ({"a": "07-10T10:00 1 x first"}, {"a": "07-10T10:00 1 x second"}, 2),
    "first row corrected": ({"a": THREE}, {"a": THREE.replace(" 1,", " 8,")}, 14),
    "only row corrected": ({"a": "07-10T10:00 1 x"}, {"a": "07-10T10:00 8 y"}, 8),
    "all retagged and cut": ({"a": THREE}, {"a": "07-20T10:00 2 y, 07-30T10:00 4 y"}, 7),
    "ids added": ({"a": "07-10T10:00 1"}, {"a": "07-10T10:00 1 x added"}, 1),
    "time corrected": ({"a": "07-10T10:00 1 x moved"}, {"a": "07-10T18:00 1 x moved"}, 1),
    "renamed and corrected": ({"a": THREE}, {"b": THREE.replace(" 2,", " 8,")}, 13),
    "equal calls in part": ({"a": "07-10 1, 07-10 1"}, {"b": "07-10 1"}, 2),
    "overlapping exports": ({"a": THREE, "b": "07-30T10:00 4"}, {"b": "07-30T10:00 4"}, 7),
    "one of two copies grown": (
        {"a": "07-10T10:00 1", "b": "07-10T10:00 1"},
        {"b": "07-10T10:00 1, 07-10T11:00 2"},
        3,
    ),
    "hosts expired": (HOSTS, {}, 2),
    "one host expired": (HOSTS, {"b": HOSTS["b"]}, 2),
    "one host expired and one grown": (HOSTS, {"b": f"{HOSTS['b']}, 08-09T10:00 8"}, 2),
    "one host expired and one rotated": (HOSTS, {"b.1": f"{HOSTS['b']}, 08-09T10:00 8"}, 2),
    "two months": ({"a": "07-31T23:59 1, 08-01T00:00 2"}, {}, 1),
    "late file": ({"a": THREE}, {"a": THREE, "b": "07-20T10:00 8"}, 15),
}
LINES = "07-31 1 x, 07-31 2 y, 07-31 4 z"
COSTS = {
    "cost expired": ({"a": LINES}, {}, 7),
    "cost renamed": ({"a": LINES}, {"b": LINES}, 7),
    "cost renamed and grown": ({"a": LINES}, {"b": f"{LINES}, 08-31 8 x"}, 7),
    "cost renamed and corrected": ({"a": LINES}, {"b": LINES.replace(" 2 ", " 8 ")}, 13),
    "cost split": ({"a": LINES}, {"b": "07-31 1 x", "c": "07-31 2 y, 07-31 4 z"}, 7),
    "cost overwritten": ({"a": LINES}, {"a": "08-31 8 x"}, 7),
    "cost corrected": ({"a": "07-31 1 x"}, {"a": "07-31 8 x"}, 8),
    "cost deleted": ({"a": LINES}, {"a": "07-31 1 x, 07-31 4 z"}, 7),
    "cost corrected beside an expired one": ({"a": "07-15 1 x, 07-31 2 x"}, {"b": "07-31 8 x"}, 9),
    "cost added": ({"a": "07-31 1 x"}, {"b": "07-20 8 x"}, 9),
    "cost saved twice": ({"a": LINES, "b": LINES}, {"a": LINES}, 7),
}
STORIES = CALLS | COSTS
# What the user says of the files whose rows may be corrections.
LATE_FILES = {
    "calls/rotated within a second/a.csv": "adds",
    "calls/first row corrected/a.csv": "replaces",
    "calls/only row corrected/a.csv": "replaces",
    "calls/renamed and corrected/b.csv": "replaces",
    "calls/another id/a.csv": "adds",
    "costs/cost renamed and corrected/b.csv": "replaces",
    "costs/cost corrected/a.csv": "replaces",
    "costs/cost corrected beside an expired one/b.csv": "replaces",
    "costs/cost added/b.csv": "adds",
}
CALL_HEADER = "ts,model,team,input_tokens,output_tokens,feature,request_id"
BILL_HEADER = "date,provider,amount,currency"


def write_stories(books, when):
    for team, story in STORIES.items():
        for name, rows in story[when].items():
            cells = [row.split() for row in rows.split(", ") if row]
            cells = [row + ["x", ""][len(row) - 2 :] for row in cells]
            if team in CALLS:
                lines = [
                    f"2026-{at},{team},{team},{amount}000,0,{feature},{request_id}"
                    for at, amount, feature, request_id in cells
                ]
                books.write(f"calls/{team}/{name}.csv", "\n".join([CALL_HEADER, *lines]))
            else:
                lines = [
                    f"2026-{at},{cost},USD,{team} {what},{team}" for at, cost, what, _ in cells
                ]
                text = "\n".join(["date,amount,currency,feature,team", *lines])
                books.write(f"costs/{team}/{name}.csv", text)


def remove_inputs(books):
    for folder in ("calls", "costs", "bills"):
        shutil.rmtree(books.data / folder)


def look(books):
    return {
        "july": dict(
            books.query("""
                select team, sum(cost) from fct_llm__costs
                where cost_date < '2026-08-01' group by all
            """)
        ),
        "journal": books.journal(),
        "restatements": books.restatements(),
        "billed": books.query("""
            select provider, strftime(month_start, '%m'), billed_cost from rpt_llm__reconciliation
            where billed_cost is not null order by all
        """),
        "issues": books.query("select kind, source_file from rpt_llm__data_issues order by all"),
        "august": books.query("select team from fct_llm__calls where call_date >= '2026-08-01'"),
    }


@pytest.fixture(scope="module")
def seen(parsed_books):
    books = parsed_books
    books.reset()
    books.vars |= {"llm_max_rejected_rows": 1, "llm_reconciliation_floor": 1000}
    # Rows pair whatever file they are in, so each story has its own name for the model.
    aliases = [f"{team},acme,flat" for team in CALLS]
    books.seed("llm_alias_overrides", "\n".join(["alias,provider,model", *aliases]))
    write_stories(books, 0)
    # The copy that knows the team is logged after midnight.
    books.write("calls/gateway.csv", f"{CALL_HEADER}\n2026-07-31T23:59,flat,,1000,1000,,twice")
    books.write("calls/app.csv", f"{CALL_HEADER}\n2026-08-01T00:01,flat,tagged,1000,0,,twice")
    books.write("calls/bad.csv", f"{CALL_HEADER}\n2026-07-10,flat,bad,-5,0,,")
    books.write("bills/early.csv", f"{BILL_HEADER}\n2026-07-30,gone,1,USD\n2026-07-31,gone,1,USD")
    books.write("bills/full.csv", f"{BILL_HEADER}\n2026-07-31,gone,2,USD\n2026-08-01,gone,4,USD")
    books.write("bills/first.csv", f"{BILL_HEADER}\n2026-07-31,reissued,1,USD")
    books.write("bills/old/bill.csv", f"{BILL_HEADER}\n2026-07-31,moved,1,USD")
    books.write("bills/reused.csv", f"{BILL_HEADER}\n2026-06-30,acme,1,USD")
    books.build()
    books.close("2026-07")
    at_close = look(books)

    remove_inputs(books)
    write_stories(books, 1)
    books.write("bills/second.csv", f"{BILL_HEADER}\n2026-07-31,reissued,8,USD")
    books.write("bills/new/b.csv", f"{BILL_HEADER}\n2026-07-31,moved,1,USD\n2026-08-01,moved,2,USD")
    books.write("bills/reused.csv", f"{BILL_HEADER}\n2026-08-31,acme,2,USD")
    books.build(fails=True)
    asked = books.query(
        "select source_file, detail from rpt_llm__data_issues where severity = 'error'"
    )
    books.seed(
        "llm_late_files", "\n".join(["source_file,treatment", *map(",".join, LATE_FILES.items())])
    )
    books.build()
    changed = look(books) | {"asked": dict(asked)}
    books.close("2026-08")

    remove_inputs(books)
    books.forget()
    books.build()
    return at_close, changed, look(books)


@pytest.mark.parametrize("team", STORIES)
def test_each_row_counts_once(seen, team):
    at_close, changed, _ = seen
    cost = STORIES[team][2]
    assert changed["july"][team] == cost
    restated = [amount for *_, name, amount in changed["restatements"] if name == team]
    assert sum(restated) == cost - at_close["july"][team]


def test_only_a_row_that_may_be_a_correction_stops_the_build_and_names_both(seen):
    asked = seen[1]["asked"]
    assert asked.keys() == LATE_FILES.keys()
    message = asked["costs/cost added/b.csv"]
    assert "Row 2 (cost added x, USD 8, 2026-07-20) may correct row 2" in message
    assert "of costs/cost added/a.csv (USD 1, 2026-07-31)" in message
    assert "costs/cost added/b.csv,<adds or replaces>" in message


def test_rows_that_add_to_a_closed_month_are_reported_as_late(seen):
    late = {file.split("/")[1] for kind, file in seen[1]["issues"] if kind == "late_rows"}
    assert late == {
        *("grown", "rotated with a late call", "rotated within a second", "late file"),
        *("rotated and numbered anew", "another id", "cost added", "one of two copies grown"),
    }


def test_the_next_close_keeps_late_and_corrected_rows(seen):
    _, changed, bare = seen
    assert bare["july"] == changed["july"]
    assert bare["journal"] == changed["journal"]
    assert bare["billed"] == changed["billed"]


def test_a_tag_that_only_a_duplicate_had_is_kept(seen):
    assert [books["july"]["tagged"] for books in seen] == [Decimal(2)] * 3


def test_open_days_and_rejected_rows_are_not_archived(seen):
    at_close, changed, _ = seen
    assert ("two months",) in at_close["august"]
    assert ("two months",) not in changed["august"]
    assert ("rejected_row", "calls/bad.csv") in at_close["issues"]
    assert ("rejected_row", "calls/bad.csv") not in changed["issues"]


def test_bills_are_kept_until_a_new_one_covers_their_days(seen):
    assert seen[1]["billed"] == [
        ("acme", "06", 1),
        ("acme", "08", 2),
        ("gone", "07", 3),
        ("moved", "07", 1),
        ("moved", "08", 2),
        ("reissued", "07", 8),
    ]
