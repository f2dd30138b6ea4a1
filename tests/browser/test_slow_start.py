"""After Run All on a slow computer, everything works, and the page agrees with Python."""

import threading
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import Server
from tests.browser.page import IMPORTS, drag, point_in
from tests.support.every_view import VIEWS

SETUP = f"""{IMPORTS}
from tests.support.every_view import VIEWS
from tests.support.widgets import panels, tables
views = {{}}

def frames(name):
    return [panel._frame["slots"] for panel in panels(views[name])]

def narrations(name):
    played = [table for panel in panels(views[name]) for table in tables(panel)]
    return {{text for table in played for text in table.get("narration", ())}}
"""
# This runs while the page is still starting the views.
LATER_CELL = """for view in views.values():
    if hasattr(type(view._model), "threshold") or hasattr(type(view._model), "thresholds"):
        models.move(view._model)"""
SHOWN = """(output) => [...output.querySelectorAll(".prw")].map((panel) => {
  const slots = [...panel.querySelectorAll("[data-text]:not([data-text=pointed])")];
  const isWaiting = panel.parentElement.hasAttribute("data-waiting");
  return isWaiting ? null : slots.map((slot) => [slot.dataset.text, slot.textContent]);
})"""
ALONG = "({ value, min, max }) => (value - min) / (max - min)"


@pytest.fixture
def patient_lab():
    """Jupyter drops a page that is 90 seconds behind, along with the outputs on their way to it.

    No widget can mend that, and a notebook of this length gets that far behind.
    """
    with Server(options=["--ServerApp.websocket_ping_timeout=900"]) as server:
        yield server


@contextmanager
def ten_times_slower(browser):
    """Throttle the browser's pages by letting their processes run for a tenth of the time.

    Chromium's own throttling spins for the other nine tenths, which starves the other tests.
    """
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages = [psutil.Process(each["id"]) for each in processes if each["type"] == "renderer"]
    assert pages
    is_over = threading.Event()

    def tell_pages(action):
        for page in pages:
            with suppress(psutil.NoSuchProcess):
                action(page)

    def throttle():
        while not is_over.is_set():
            tell_pages(psutil.Process.suspend)
            time.sleep(0.09)
            tell_pages(psutil.Process.resume)
            time.sleep(0.01)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def wait_for_agreement(notebook, name, output):
    """Wait until every text of every panel is the one that Python has worked out."""

    def agreed():
        frames, shown = notebook.value(f"eval(repr(frames({name!r})))"), output.evaluate(SHOWN)
        return (
            len(frames) == len(shown)
            and None not in shown
            and all(f[slot] == text for f, s in zip(frames, shown, strict=True) for slot, text in s)
            and frames
        )

    return notebook.until(agreed, f"{name} to agree with Python")


def test_every_view_works_after_a_slow_start(browser, patient_lab):
    cells = [SETUP, *(f"views[{n!r}] = VIEWS[{n!r}]()\nviews[{n!r}]" for n in VIEWS), LATER_CELL]
    throttling = ExitStack()

    def slow_down(page):
        throttling.enter_context(ten_times_slower(browser))
        page.set_default_timeout(600_000)

    with throttling, patient_lab.notebook(browser, cells, before_running=slow_down) as notebook:
        page = notebook.page
        count = notebook.value("sum(len(panels(view)) for view in views.values())")
        started = "(count) => document.querySelectorAll('.prw').length === count"
        page.wait_for_function(started, arg=count, polling=1000)
        throttling.close()
        # This shows that the page was slow enough for anywidget to give up on some views.
        assert any("Failed to initialize" in error for error in notebook.errors)
        page.set_default_timeout(60_000)

        sliders = charts = 0
        for place, name in enumerate(VIEWS):
            output = notebook.output(place)
            before = wait_for_agreement(notebook, name, output)
            for slider in output.locator("input[type=range]").all():
                along = slider.evaluate(ALONG)
                drag(slider, min(max(along, 0.02), 0.98), along + (0.25 if along < 0.5 else -0.25))
                notebook.wait_for(f"frames({name!r}) != {before!r}")
                before = wait_for_agreement(notebook, name, output)
                assert abs(slider.evaluate(ALONG) - along) > 0.02, name
                sliders += 1
            for chart in output.locator(".prw:has(> * > * > [data-surface])").all():
                page.mouse.move(*point_in(chart.locator("[data-surface]"), 0.4))
                expect(chart.locator(".prw-ghost")).to_be_visible()
                pointed = chart.locator("[data-text=pointed]").inner_text()
                assert notebook.value(f"{pointed!r} in narrations({name!r})"), name
                charts += 1
        assert min(sliders, charts) > 20

        question = notebook.output(len(VIEWS) - 1)
        question.get_by_role("textbox").fill("0.001")
        question.get_by_role("button", name="Check").click()
        expect(question).to_contain_text("try 1")
