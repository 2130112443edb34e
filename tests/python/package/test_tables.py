"""A table gives what the same rows give in a file, or says why not."""

import duckdb
import jinja2
import pytest
from ledger import Ledger
from table_cells import CELLS, TABLES

from llm_ledger.ingest.bills.readers import bills, costs
from llm_ledger.ingest.logs.readers import calls, outcomes
from llm_ledger.ingest.logs.usage import count_names
from llm_ledger.schema import SHAPES

LAYOUTS = {"calls": calls, "bills": bills, "costs": costs, "outcomes": outcomes}
# On a call of one input and two output tokens.
IGNORED = {
    "cached_input int": "900",
    "usage struct(cachedContentTokenCount int)": "row(900)",
    "thinking_tokens text": "'1,200'",
    "total_tokens double": "4",
    "total_token_count int": "3",
    "max_tokens int": "500",
    "from_cache int": "1",
    "metadata json": """'{"cached_tokens": 0}'""",
}


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    tables = {f"llm_{shape}_relation": f"{shape}_table" for shape in SHAPES}
    ledger = Ledger(tmp_path_factory.mktemp("tables"), **tables)
    with duckdb.connect(ledger.database) as database:
        for shape, rows in TABLES.items():
            database.execute(f"create table {shape}_table as {rows}")
        for column, value in IGNORED.items():
            database.execute(f"alter table calls_table add column {column}")
            database.execute(
                f"update calls_table set {column.split()[0]} = {value}"
                " where scene = 'time' and calls = 0"
            )
    ledger.dbt("run", "--select", "raw", "int_llm__table_issues")
    return ledger


@pytest.mark.parametrize(("shape", "query", "expected"), CELLS, ids=[cells[1] for cells in CELLS])
def test_cells(ledger, shape, query, expected):
    assert ledger.query(query.format(table=f"raw_llm__table_{shape}")) == expected


@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_has_the_columns_of_the_files(ledger, shape):
    files, table = (
        sorted(column[:2] for column in ledger.query(f"describe {name}"))
        for name in (f"raw_llm__{shape}", f"raw_llm__table_{shape}")
    )
    assert set(files) <= set(table)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_takes_the_other_names_of_the_files(ledger, shape):
    model = ledger.project / "models" / "raw" / "tables" / f"raw_llm__table_{shape}.sql"
    text = model.read_text("utf-8") + (ledger.project / "macros/tables.sql").read_text("utf-8")
    for other, name in LAYOUTS[shape].LAYOUT.other_names.items():
        # A table's nested usage object is refused, not read.
        if not name.endswith("_details"):
            assert f"'{other}': '{name}'" in text


def test_row_keys_are_unique_and_clear_of_those_of_files(ledger):
    keys = [key for (key,) in ledger.query("select row_key from raw_llm__table_calls")]
    assert len(set(keys)) == len(keys)
    assert min(keys) >= 2**60 and max(keys) < 2**61


def test_a_table_knows_counts_by_the_same_names_as_a_file(ledger):
    returned = []
    source = (ledger.project / "macros/table_usage.sql").read_text("utf-8")
    environment = jinja2.Environment(extensions=["jinja2.ext.do"])
    macros = environment.from_string(source, {"return": returned.append}).module
    macros.llm_count_patterns()
    macros.llm_count_repeats()
    assert returned[0] == count_names.PATTERNS
    assert list(returned[1].items()) == list(count_names.REPEATS.items())


def test_a_table_reports_the_counts_that_are_ignored_or_missing(ledger):
    issues = ledger.query("select detail, kind, row_count from int_llm__table_issues")
    assert {detail.split()[0].strip("`"): tuple(rest) for detail, *rest in issues} == {
        "cached_input": ("unread_file", 1),
        "usage.cached_tokens": ("unread_file", 1),
        "thinking_tokens": ("assumed_usage", 1),
        "total_tokens": ("assumed_usage", 1),
        "input_tokens": ("assumed_usage", 2),
        "output_tokens": ("assumed_usage", 1),
    }


def test_a_later_copy_keeps_the_unchanged_days_and_equals_a_fresh_one(tmp_path):
    ledger = Ledger(tmp_path, llm_calls_relation="logged")
    copy = "select * from raw_llm__table_calls order by row_key"

    def copied(change, *options):
        with duckdb.connect(ledger.database) as database:
            database.execute(change)
        ledger.dbt("run", "--select", "+raw_llm__table_calls", *options)
        return ledger.query(copy)

    copied("""
        create table logged as
        select date '2026-08-01' + i::int // 2 as ts, 'm' as model,
            i as input_tokens, 1 as output_tokens
        from range(60) as rows (i)
    """)
    later = copied("""
        update raw_llm__table_calls set deployment = 'kept' where input_tokens = 0;
        delete from logged where input_tokens = 30;
        update logged set output_tokens = 2 where input_tokens = 50;
        insert into logged
        values ('2026-08-20', 'm', 1, 1), (null, 'm', 1, 1), ('1970-01-01', 'm', 1, 1)
    """)
    assert sum("kept" in row for row in later) == 1
    unmarked = [tuple(None if cell == "kept" else cell for cell in row) for row in later]
    assert unmarked == copied("select 1", "--full-refresh")
