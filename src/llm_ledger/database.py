"""What to do about a database file that DuckDB cannot use."""

import re

_START_ANEW = (
    "Move it and any .wal file beside it away, and build again: the ledger's tables are all"
    " rebuilt from your data."
)
_PROBLEMS = {
    r'lock on file "(.+?)": Conflicting lock is held in (.+? \(PID \d+\))': (
        "the database {0} is locked by {1}. Close that program, or wait for it to end, and try"
        " again. BI tools can read the Parquet copies in output/marts instead."
    ),
    r'lock on file "(.+?)"|open file "(.+?)": The process cannot access': (
        "the database {0} is locked by another program. Close it, or wait for it to end, and try"
        " again."
    ),
    r'Cannot open file "([^"]*\.wal\?[^"]*)": No such file': (
        "DuckDB cannot write {0}, because of the ? in the database's path. Add"
        " `plugins: [{{module: llm_ledger.plugin}}]` to the target in profiles.yml."
    ),
    r'(?:Cannot open|Could not (?:write|read from)) file "(.+?\.(?:duck)?db(?:\.wal)?)": (.+)': (
        "the database {0} cannot be used: {1}. Put that right, or set LLM_LEDGER_DB to another"
        " file."
    ),
    r'"(.+?)" exists, but it is not a valid DuckDB|enough bytes from file "(.+?\.(?:duck)?db)"': (
        "the database {0} is damaged, or is not DuckDB's. " + _START_ANEW
    ),
    "Corrupt database file|Failure while replaying WAL": (
        "the database file, llm_ledger.duckdb unless you named another, is damaged. " + _START_ANEW
    ),
    # The plugin has put it in these words already.
    r"(?m)^ *(the database .+)": "{0}",
}


def database_problem(error: str) -> str | None:
    """One line for an error of DuckDB's that is about the database file."""
    for pattern, advice in _PROBLEMS.items():
        if found := re.search(pattern, error):
            return advice.format(*filter(None, found.groups()))
    return None
