import os
from contextlib import ExitStack

import pytest

from tests.browser.jupyter import Server, chromium, find_chromium
from tests.browser.page import real_errors


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        reason = "Chromium is not on PATH: install it, or set CHROMIUM to its path"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser):
    with Server("lab") as server:
        yield server


@pytest.fixture
def open_notebook(browser, lab):
    """Run cells in JupyterLab, and fail the test if the page logs an error."""
    opened = []
    with ExitStack() as stack:

        def open_notebook(cells, server=lab, **options):
            opened.append(stack.enter_context(server.notebook(browser, cells, **options)))
            opened[-1].wait_for_charts()
            return opened[-1]

        yield open_notebook
        assert [error for notebook in opened for error in real_errors(notebook)] == []
