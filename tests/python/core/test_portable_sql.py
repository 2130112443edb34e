"""The SQL keeps to what every engine takes, and the Jinja to what dbt documents."""

import hashlib
import re

from ledger import ROOT

FILES = sorted(
    path
    for folder in ("models", "macros", "analyses", "tests/dbt")
    for path in (ROOT / folder).rglob("*.sql")
)
# DuckDB, Postgres, Spark, Snowflake or BigQuery refuses each, or means something else by it.
NOT_PORTABLE = re.compile(
    r"\bqualify\b|\b(group|order) by all\b|\b(anti|semi) join\b|\bfilter \(where|::|\(values\b"
    r"|\bwindow \w+ as\b|\s(union|except)\s(?!all|distinct)|\binterval\b|\bby name\b"
    r"|\bas (string|varchar|text|double|decimal\()(?=[)\d])"
    r"|\b(try_cast|first|min_by|any_value|bool_or|bool_and|date_trunc|last_day|concat_ws|split_part"
    r"|regexp_extract|regexp_matches|instr|position|levenshtein)\("
)
PRIVATE = re.compile(r"builtins\.|context\.|adapter\.config|\.manifest\b|\.root_path")
COMMENT = re.compile(r"\{#.*?#\}|--[^\n]*", re.DOTALL)
# What the incremental models' SQL is made of, besides the models themselves.
KEPT_MACROS = "calls dates money numbers privacy text engines/duckdb engines/postgres engines/spark"


def code(path):
    return COMMENT.sub("", path.read_text("utf-8"))


def test_the_sql_outside_the_engines_files_is_portable():
    found = [
        (path.name, match[0])
        for path in FILES
        if path.parent.name != "engines"
        for match in NOT_PORTABLE.finditer(code(path))
    ]
    assert found == []


def test_no_model_takes_a_remainder_with_a_percent_sign():
    sql = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|'[^']*'", re.DOTALL)
    models = [path for path in FILES if path.is_relative_to(ROOT / "models")]
    assert [path.name for path in models if "%" in sql.sub("", code(path))] == []


def test_nothing_uses_dbts_private_parts():
    assert [path.name for path in FILES if PRIVATE.search(code(path))] == []


def test_a_change_to_a_macro_has_the_kept_days_computed_again():
    """dbt shows a build no checksum of the macros, so the project keeps one."""
    paths = sorted(ROOT / f"macros/{name}.sql" for name in KEPT_MACROS.split())
    checksum = hashlib.sha256("".join(map(code, paths)).encode()).hexdigest()[:12]
    assert f"'macros {checksum}'" in (ROOT / "macros/kept_days.sql").read_text("utf-8"), checksum
