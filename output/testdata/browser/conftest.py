"""The tests of report.html. TestTheReportInBrowsers writes the reports, and runs these once for each browser."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest
from page import Page


@pytest.fixture(scope="session")
def browser(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Page]:
    page = Page(os.environ["TEST_BROWSER"], Path(os.environ["TEST_REPORTS"]), tmp_path_factory.mktemp("downloads"))
    yield page
    page.driver.quit()


@pytest.fixture
def page(browser: Page) -> Iterator[Page]:
    """A test fails if the page throws, writes to the console, or loads anything."""
    browser.errors.clear()
    yield browser
    assert browser.run("return performance.getEntriesByType('resource').map((entry) => entry.name)") == []
    assert browser.errors == []
