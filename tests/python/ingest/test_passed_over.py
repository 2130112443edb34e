"""Every file is listed, and only what is known by its whole name goes unread."""

import zipfile

import pytest

from llm_ledger.ingest import walk
from llm_ledger.ingest.reader import Reader

LOG = '{"ts": "2026-08-03T10:00:00Z", "model": "flat", "input_tokens": 1, "output_tokens": 0}'
CLUTTER = [
    *("README.md", "readme.TXT", "ReadMe", "README.zh-CN.md", "README_de.txt", ".DS_Store"),
    *(".gitkeep", ".gitignore", ".gitattributes", ".env", "Thumbs.db", "desktop.ini", "Icon\r"),
    *("~$a.xlsx", ".~lock.a.csv#", "a.csv.lock", "._a.csv", "_SUCCESS", ".part-0.parquet.crc"),
    *(".a.csv.swp", ".a.csv.swo", ".#a.csv", "#a.csv#", ".a.csv.x7Kq2b", "a.csv:Zone.Identifier"),
]
CLUTTER_FOLDERS = [".git/", "__MACOSX/", ".ipynb_checkpoints/", ".Trash-1000/", ".stversions/"]
LOGS = [
    *("readme.csv", "readme_generator_2026-08.csv", "readme-bot/a.csv", "README.md.d/a.csv"),
    *("readme/a.csv", ".a.csv", ".calls.ndjson", ".a.csv.202608", ".a.csv.backup", ".old/a.csv"),
    *(".gitlab-bot/a.csv", "git/a.csv", "~$team/a.csv", "._team/a.csv", "_SUCCESS.csv", "a.crc"),
    *("closed/a.csv", ".env/a.csv", "thumbs.db.csv", ".cache/a.csv", "unlock"),
]


def passed_over(folder):
    return {row["source_file"]: row["passed_over"] for row in folder.load()}


@pytest.mark.parametrize("place", ["", "calls/", "calls/2026/.old/", "unknown/"])
def test_clutter_is_listed_with_what_it_is_and_raises_nothing(folder, place):
    for name in [*CLUTTER, *(f"{name}deep/a.csv" for name in CLUTTER_FOLDERS)]:
        folder.write(place + name, LOG)
    listed = passed_over(folder)
    assert set(listed) == {place + name for name in [*CLUTTER, *CLUTTER_FOLDERS]}
    assert all(listed.values())
    assert listed[f"{place}~$a.xlsx"] == "a lock file"
    assert folder.issues() == {}
    assert folder.query("from raw.r_calls") == []


def test_a_log_is_read_however_much_its_name_is_like_clutter(folder):
    for name in LOGS:
        folder.write(f"calls/{name}", LOG)
    assert passed_over(folder) == {f"calls/{name}": None for name in LOGS}
    assert folder.query("select count(distinct source_file) from raw.r_calls") == [(len(LOGS),)]


def test_a_zip_has_the_same_rule(folder):
    with zipfile.ZipFile(folder.path("calls/a.zip"), "w") as archive:
        for name in [*LOGS, *CLUTTER, *(f"{name}a.csv" for name in CLUTTER_FOLDERS)]:
            archive.writestr(name, LOG)
    assert [row["row_count"] for row in folder.load()] == [len(LOGS)]


def test_hidden_data_outside_the_known_folders_stops_the_build(folder):
    folder.write(".calls/a.csv", LOG)
    folder.write(".a.csv", LOG)
    folder.write("calls/.a.csv.icloud", "bplist00")
    assert set(folder.issues()) == {".calls/a.csv", ".a.csv", "calls/.a.csv.icloud"}


def test_closed_months_and_links_are_listed_as_no_input(folder):
    folder.write("calls/a.csv", LOG)
    [before] = folder.load()
    folder.write("closed/2026-07/calls/part.parquet", "PAR1")
    folder.path("calls/.#a.csv").symlink_to("someone@somewhere.1")
    folder.path("calls/up").symlink_to(folder.data)
    rows = {row["source_file"]: row for row in folder.load()}
    assert rows.pop("calls/a.csv") == before
    assert set(rows) == {"closed/2026-07/calls/part.parquet", "calls/.#a.csv", "calls/up/"}
    for row in rows.values():
        filled = {name for name, value in row.items() if value is not None}
        assert filled == {"source_file", "folder", "passed_over"}


def test_a_reader_names_its_side_files_by_their_path_in_its_folder(folder, monkeypatch):
    reader = Reader("calls", lambda path: [], side_file={"notes/a.txt": "a note"}.get)
    monkeypatch.setattr(walk, "_find_reader", lambda folder: reader)
    folder.write("Calls/notes/a.txt", "")
    folder.write("Calls/a.txt", "")
    assert passed_over(folder) == {"Calls/notes/a.txt": "a note", "Calls/a.txt": None}
