"""The commands that need no build."""

import shutil

import pytest
import yaml
from ledger import ROOT

from llm_ledger.cli import main
from llm_ledger.scaffold.project import link_ledger
from llm_ledger.scaffold.seeds import refresh_book


@pytest.fixture
def books(tmp_path):
    assert main(["init", str(tmp_path / "books")]) == 0
    return tmp_path / "books"


def test_init_makes_every_seed_and_data_folder(books):
    shipped = {path.name for path in (ROOT / "seeds" / "yours").glob("*.csv")}
    assert {path.name for path in (books / "seeds").glob("*.csv")} == shipped
    folders = {path.name for path in (books / "data").iterdir()}
    assert folders > {"calls", "bills", "costs", "outcomes", "litellm", "openai_bills"}


def test_the_vars_that_init_offers_are_the_ledgers(books):
    text = (books / "dbt_project.yml").read_text("utf-8").replace("# llm_", "llm_")
    declared = yaml.safe_load((ROOT / "dbt_project.yml").read_bytes())["vars"]
    assert yaml.safe_load(text)["vars"].keys() <= declared.keys()


def test_init_again_adds_what_is_missing_and_changes_nothing(books):
    (books / "seeds" / "llm_budgets.csv").write_text("mine")
    (books / "seeds" / "llm_owners.csv").unlink()
    (books / "seeds" / "moved").mkdir()
    shutil.move(books / "seeds" / "llm_exclusions.csv", books / "seeds" / "moved")
    ignored = (books / ".gitignore").read_text()
    assert main(["init", str(books)]) == 0
    assert (books / "seeds" / "llm_budgets.csv").read_text() == "mine"
    assert (books / "seeds" / "llm_owners.csv").exists()
    assert not (books / "seeds" / "llm_exclusions.csv").exists()
    assert (books / ".gitignore").read_text() == ignored


def test_init_adds_to_a_gitignore(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    assert main(["init", str(tmp_path)]) == 0
    assert {"mine", "/data/"} <= set((tmp_path / ".gitignore").read_text().splitlines())


def test_init_refuses_another_dbt_project(tmp_path, capsys):
    (tmp_path / "dbt_project.yml").write_text("name: shop")
    assert main(["init", str(tmp_path)]) == 2
    assert "already has a dbt_project.yml" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["dbt_project.yml"]


def test_links_to_an_installation_that_has_gone_are_renewed(books):
    shutil.rmtree(books / "dbt_packages")
    (books / ".llm_ledger").unlink()
    (books / ".llm_ledger").symlink_to(books / "old venv")
    link_ledger(books)
    assert (books / ".llm_ledger").resolve() == ROOT
    assert (books / "dbt_packages" / "llm_ledger").resolve() == ROOT


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (["build"], "llm-ledger init books"),
        (["build", "--project-dir", "typo"], "there is no folder typo"),
        (["pages", "nowhere"], "export_marts"),
        (["close", "2026-08", "--args", "{month: 2026-09}"], "close 2026-08 --reason"),
        (["close", "2026-08", "--args={reason: late}"], "close 2026-08 --reason"),
    ],
)
def test_a_command_that_cannot_run_exits_with_2(tmp_path, monkeypatch, capsys, command, says):
    monkeypatch.chdir(tmp_path)
    assert main(command) == 2
    assert says in capsys.readouterr().err


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    version = yaml.safe_load((ROOT / "dbt_project.yml").read_bytes())["version"]
    assert capsys.readouterr().out == f"llm-ledger {version}\n"


def test_a_hosts_price_book_is_refreshed_among_its_own_seeds(books):
    def refresh(folder):
        with (folder / "llm_list_prices.csv").open("a") as prices:
            prices.write("new\n")
        return "a change"

    for _ in range(2):
        assert refresh_book(books, refresh) == (books / "seeds" / "llm_book", "a change")
    shipped = (ROOT / "seeds" / "book" / "llm_list_prices.csv").read_bytes()
    assert (books / "seeds/llm_book/llm_list_prices.csv").read_bytes() == shipped + b"new\nnew\n"


def test_a_refresh_that_fails_leaves_no_copy_to_hide_the_shipped_book(books):
    def refresh(folder):
        raise ValueError("too old")

    with pytest.raises(ValueError, match="too old"):
        refresh_book(books, refresh)
    assert not (books / "seeds" / "llm_book").exists()
