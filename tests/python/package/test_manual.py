"""The manual's links lead somewhere, and its examples on the sample do what it says."""

import re
import shlex

import pytest
from ledger import ROOT

from llm_ledger.cli import main

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "sample" / "README.md"])


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def commands(page, program):
    """The arguments of each of the page's commands that runs the program."""
    for block in blocks(page, "sh"):
        yield from map(shlex.split, block.split(f".venv/bin/{program} ")[1:])


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_has_its_file_and_heading(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_questions_of_the_marts_page_are_answered(sample):
    breakdown, sessions = (sample.dbt(*command) for command in commands("docs/marts.md", "dbt"))
    assert "| marketing" in breakdown and "| session_id" in sessions


def test_explain_prints_what_the_audit_page_shows(sample, capsys):
    for command in commands("docs/audit.md", "llm-ledger"):
        assert main([*command, "--database", str(sample.database)]) == 0
    shown = "".join(blocks("docs/audit.md", "text")).splitlines()
    assert set(shown) - set(capsys.readouterr().out.splitlines()) == {"  ..."}


def test_the_audit_pages_query_gives_the_teams_own_cost(sample):
    [query] = blocks("docs/audit.md", "sql")
    own_cost = sum(cost for *_, cost in sample.query(query))
    assert f"Own cost: {own_cost.normalize()}\n" in "".join(blocks("docs/audit.md", "text"))
