"""A table gives what the same rows give in a file, or says why not."""

import duckdb
import pytest
from ledger import Ledger
from table_cells import CELLS, TABLES

from llm_ledger.readers import bills, calls, costs, outcomes
from llm_ledger.shapes import SHAPES

LAYOUTS = {"calls": calls, "bills": bills, "costs": costs, "outcomes": outcomes}


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    tables = {f"llm_{shape}_relation": f"{shape}_table" for shape in SHAPES}
    ledger = Ledger(tmp_path_factory.mktemp("tables"), **tables)
    with duckdb.connect(ledger.database) as database:
        for shape, rows in TABLES.items():
            database.execute(f"create table {shape}_table as {rows}")
    ledger.dbt("run", "--select", "raw")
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
    assert table == files


@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_takes_the_other_names_of_the_files(ledger, shape):
    model = ledger.project / "models" / "raw" / "tables" / f"raw_llm__table_{shape}.sql"
    for other, name in LAYOUTS[shape].LAYOUT.other_names.items():
        # A table's nested usage object is refused, not read.
        if not name.endswith("_details"):
            assert f"'{other}': '{name}'" in model.read_text("utf-8")


def test_row_keys_are_unique_and_clear_of_those_of_files(ledger):
    keys = [key for (key,) in ledger.query("select row_key from raw_llm__table_calls")]
    assert len(set(keys)) == len(keys)
    assert min(keys) >= 2**60 and max(keys) < 2**61
