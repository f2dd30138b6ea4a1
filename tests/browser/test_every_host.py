"""One drag and its check, written once for every host."""

import pytest
from playwright.sync_api import expect

import prwidgets as prw
from tests.browser.jupyter import IS_IDLE, Server, wait_until
from tests.browser.other_hosts import firefox, marimo_app
from tests.browser.page import SPAM, cell, counts, field, real_errors, slider, tab, violations
from tests.browser.test_hosts import work_the_explorer
from tests.docs.test_notebooks import PROJECT
from tests.support.docs import blocks
from tests.support.docs import page as manual_page

# Python writes down where it has been told that the threshold is.
REPORT = """
from pathlib import Path
ev.observe(lambda change: Path({!r}).write_text(repr(change.new)), "threshold")
"""
# marimo keeps each output in a shadow tree, which a plain query does not enter.
READ = """
const deep = (root, selector) => [
  ...root.querySelectorAll(selector),
  ...[...root.querySelectorAll("*")].filter((e) => e.shadowRoot)
    .flatMap((e) => deep(e.shadowRoot, selector)),
];
const [track] = deep(document, "input[type=range]");
const curve = deep(document, ".prw-chart")[1];
const dot = curve?.querySelector(".bqplot .dot, .prw-plot > svg[role=img] .prw-dot");
const frame = curve?.querySelector(".prw-plot");
// The widgets of an Explorer arrive one by one, in any order.
if (!track || !dot || !frame) return null;
const [place, plot] = [dot, frame].map((e) => e.getBoundingClientRect());
const text = (selector) => deep(document, selector)[0]?.textContent;
return {
  track: track.getBoundingClientRect().toJSON(),
  threshold: Number(track.ariaValueText),
  counts: ["tp", "fp", "fn", "tn"].map((cell) => text(`.prw-matrix [data-text=${cell}]`)),
  recall: text(".prw-readouts [data-text=value1]"),
  dot: ((place.x + place.width / 2 - plot.x) / plot.width) * 1.05 - 0.025,
};
"""


LOOP_IN_MARIMO = """_looped = prw.Evaluation([0, 1], [0.2, 0.9])
_slider = prw.ThresholdSlider(_looped)
for _step in range(96):
    _looped.threshold = _step / 100
assert _slider._is_provisional
_slider"""


def drag_and_check(run_script, drag, report):
    """Take the way to run a script in the page, and to drag between two points of the window."""
    ev = prw.Evaluation("label", "score", data=prw.datasets.spam(), pos_label="spam")

    def settled(is_reported):
        if not (shown := run_script(READ)):
            return None
        ev.threshold = shown["threshold"]
        return (
            shown["counts"] == [f"{count:,}" for count in vars(ev.counts).values()]
            and shown["recall"] == f"{ev.recall:.3f}"
            and abs(shown["dot"] - ev.recall) < 0.01
            and (not is_reported or (report.exists() and report.read_text() == repr(ev.threshold)))
            and shown
        )

    track = wait_until(lambda: settled(False), "the Explorer")["track"]
    assert ev.threshold == 0.5
    start, end = (round(track["x"] + share * track["width"]) for share in (0.5, 0.9))
    drag(start, end, round(track["y"] + track["height"] / 2))
    wait_until(lambda: settled(True), "the page and Python to agree")
    assert 0.85 < ev.threshold < 0.95


def in_chromium(page):
    def drag(start, end, y):
        page.mouse.move(start, y)
        page.mouse.down()
        page.mouse.move(end, y, steps=12)
        page.mouse.up()

    return lambda script: page.evaluate(f"() => {{ {script} }}"), drag


@pytest.fixture
def report(tmp_path):
    return tmp_path / "threshold"


@pytest.fixture
def source(report):
    return SPAM + REPORT.format(str(report)) + "prw.Explorer(ev)"


def test_jupyterlab(open_notebook, source, report):
    drag_and_check(*in_chromium(open_notebook([source]).page), report)


def test_firefox(lab, source, report):
    from selenium.webdriver import ActionChains

    def drag(start, end, y):
        actions = ActionChains(driver)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(start, y).pointer_down()
        pointer.move_to_location((start + end) // 2, y).move_to_location(end, y).pointer_up()
        actions.perform()

    with firefox() as driver:
        driver.get(lab.address_of(lab.write_notebook([source])))
        wait_until(lambda: driver.execute_script(f"return ({IS_IDLE})()"), "the kernel")
        driver.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
        drag_and_check(driver.execute_script, drag, report)
        kernel = "return jupyterapp.shell.currentWidget.sessionContext.session.kernel.id"
        lab.stop_kernel(driver.execute_script(kernel))

        spam = prw.Evaluation("label", "score", data=prw.datasets.spam(), pos_label="spam")
        prw.to_html(spam, path := report.with_name("page.html"))
        driver.get(path.as_uri())
        answer = "return document.querySelector('[data-text=plain_headline]').textContent"
        assert wait_until(lambda: driver.execute_script(answer), "the page") == "score ≥ 0.294"


def test_marimo(browser, tmp_path, source, report):
    (following,) = (code for _, code in blocks(manual_page("hosts.md")) if "mo.state" in code)
    cells = [
        ("", source, "ev, prw"),
        ("ev, prw", "import marimo\nmarimo.hstack([prw.PipDiagram(ev), prw.RocCurve(ev)])", ""),
        ("prw", LOOP_IN_MARIMO, ""),
        ("ev", following, "get_threshold"),
        ("get_threshold", "f'The cell has {get_threshold():.2f}'", ""),
        ("ev, prw", "prw.exercises.Quiz(ev).choose_metric('Miss none.', best='recall')", ""),
    ]
    viewport = {"width": 1280, "height": 1600}
    with marimo_app(tmp_path, cells) as address, browser.new_context(viewport=viewport) as context:
        context.route(lambda url: url.startswith("https:"), lambda route: route.abort())
        (page := context.new_page()).goto(address)
        drag_and_check(*in_chromium(page), report)
        expect(page.get_by_text(f"The cell has {float(report.read_text()):.2f}")).to_be_visible()
        alone = page.get_by_role("slider", name="ROC").last
        expect(alone).to_have_attribute(
            "aria-valuenow", slider(page).first.input_value().ljust(4, "0")
        )
        cell(page, "false negatives").click()
        expect(page.locator(".prw-rows tbody tr")).to_have_count(10)
        tab(page, "Decide").click()
        page.get_by_role("button", name="Apply").last.click()
        expect(page.get_by_role("button", name="Applied")).to_be_visible()
        tab(page, "Curves").click()
        expect(page.locator(".prw-cards")).to_be_hidden()
        page.get_by_role("radio", name="Recall").check()
        page.get_by_role("button", name="Check").click()
        expect(page.get_by_text("Right.")).to_be_visible()

        expect(field(page).last).to_have_value("0.95")
        page.set_viewport_size({"width": 380, "height": 1600})
        for view in (page.locator(".prw-pips").last, page.locator(".prw-chart").last):
            box = view.bounding_box()
            assert 300 < box["x"] + box["width"] <= 380


def test_notebook_7(browser, source, report):
    with Server("notebook") as server, server.notebook(browser, [source]) as notebook:
        work_the_rest(notebook, report)


def test_voila_and_its_app(browser, source, report, tmp_path):
    (command,) = (code for _, code in blocks(manual_page("app.md")))
    _, app, *options = command.split()
    with Server("voila", options=options) as server:
        with server.notebook(browser, [source]) as notebook:
            work_the_rest(notebook, report)
        with server.notebook(browser, PROJECT / app) as notebook:
            bring_a_file(notebook.page, tmp_path)
        assert "Culling kernels with idle durations > 1800" in (server.home / "log").read_text()


def work_the_rest(notebook, report):
    drag_and_check(*in_chromium(notebook.page), report)
    notebook.page.get_by_role("button", name="Reset").click()
    work_the_explorer(notebook)
    assert real_errors(notebook) == []


def bring_a_file(page, folder):
    # It is larger than one message may be.
    table = prw.datasets.spam().assign(note="é" * 2500)[["label", "score", "note"]]
    table.to_csv(folder / "März.csv", sep=";", decimal=",", index=False, encoding="cp1252")
    page.locator("input[type=file]").set_input_files(folder / "März.csv")
    alert = page.locator(".prw-upload [role=alert]")

    def choose(name, text):
        page.get_by_role("combobox", name=name, exact=True).select_option(label=text)

    expect(alert).to_contain_text("Change Encoding")
    choose("Encoding", "Western (Windows-1252)")
    expect(alert).to_contain_text("Change Separator")
    for name, text in {"Separator": "semicolon", "Label": "label", "Score": "score"}.items():
        choose(name, text)
    choose("Positive class", "spam")
    expect(alert).to_contain_text("Change Decimal mark")
    choose("Decimal mark", "comma, as in 0,5")
    assert counts(page) == (1661, 100, 152, 2688)
    assert violations(page, ".prw-upload") == []
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert "Decision record: März.csv" in download.value.path().read_text(encoding="utf-8")
    page.get_by_role("button", name="Try a spam filter").click()
    expect(page.locator(".prw-heading")).to_contain_text("spam.csv · 4,601 rows · 1,813 spam")
