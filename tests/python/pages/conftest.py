import shutil

import duckdb
import pytest
from playwright.sync_api import sync_playwright

from llm_ledger.pages.books import RELATIONS


@pytest.fixture
def marts(sample):
    """The sample's marts, read back from their Parquet copies, for a test to change."""
    with duckdb.connect() as connection:
        for name in RELATIONS:
            connection.read_parquet(f"{sample.output}/marts/{name}.parquet").create(name)
        yield connection


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()


@pytest.fixture
def visit(browser):
    """Open a file in Chromium. The test fails if a page asks for anything or reports an error."""
    asked, opened, errors = [], [], []
    listeners = {
        "request": lambda request: asked.append(request.url),
        "console": lambda message: errors.append(message.text),
        "pageerror": lambda error: errors.append(error),
    }
    for event, listener in listeners.items():
        browser.on(event, listener)

    def open_page(path, width=1000):
        opened.append(path.as_uri())
        browser.set_viewport_size({"width": width, "height": 800})
        browser.goto(path.as_uri())
        return browser

    yield open_page
    for event, listener in listeners.items():
        browser.remove_listener(event, listener)
    assert (asked, errors) == (opened, [])
