import os
from contextlib import ExitStack

import pytest

from tests.browser.jupyter import Server, chromium, find_chromium
from tests.browser.page import real_errors, wait_until_live


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        reason = "Chromium is not on PATH: install it, or set CHROMIUM to its path"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser):
    with Server("lab", has_warm_kernels=hasattr(os, "fork")) as server:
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


@pytest.fixture
def offline(browser):
    """Open a file, and note every error, dialog and request beyond the disk in `page.problems`."""
    with ExitStack() as stack:

        def offline(path, **options):
            page = stack.enter_context(browser.new_context(**options)).new_page()
            page.problems = problems = []
            page.route(lambda url: not url.startswith("file:"), lambda route: route.abort())
            page.on("request", lambda r: r.url.startswith("file:") or problems.append(r.url))
            page.on("console", lambda log: log.type == "error" and problems.append(log.text))
            page.on("pageerror", lambda error: problems.append(error))
            page.on("dialog", lambda dialog: problems.append(dialog.dismiss()))
            page.goto(path.as_uri())
            if options.get("java_script_enabled", True):
                wait_until_live(page)
            return page

        yield offline
