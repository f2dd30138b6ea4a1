"""The manual's dashboard, the table's tools and the classroom's views, worked in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.other_hosts import marimo_app
from tests.browser.page import BUSY, counts, drag, slider, tab, violations
from tests.support.docs import blocks, page

*SHARED, IN_JUPYTER, IN_MARIMO, ON_CHOICE_IN_MARIMO = (c for _, c in blocks(page("dashboards.md")))
# At every frame, notes the height of some elements together, and any chart that has no line.
WATCH = """([track, chart]) => {
  // An update replaces a panel's markup, but not the element that holds it.
  const elements = [track.closest(".prw").parentElement, chart];
  window.seen = { heights: new Set(), blankFrames: 0 };
  const look = () => {
    const boxes = elements.map((each) => each.getBoundingClientRect());
    seen.heights.add(Math.round(Math.max(...boxes.map((box) => box.bottom)) - boxes[0].top));
    const lines = [...elements.at(-1).querySelectorAll("path.line, svg[role=img] path")];
    const isDrawn = (line) => line.getAttribute("d")?.length > 80 && line.checkVisibility();
    if (!lines.some(isDrawn)) seen.blankFrames += 1;
    requestAnimationFrame(look);
  };
  look();
}"""
CLASSROOM = """import ipywidgets, prwidgets as prw
ev = prw.Evaluation.from_counts(tp=90, fp=10, fn=10, tn=90, pos_label="ill")
pips = prw.PipDiagram(ev, whole_crowd=True)
results = ipywidgets.HBox([prw.MetricReadout(ev, "precision"), pips])
# Notes the number of the stills that each view has last sent.
sent = {}
for view in results.children:
    def send(content, view=view, send=view.send):
        sent[view] = content.get("stills", {}).get("number", sent.get(view))
        send(content)
    view.send = send
ipywidgets.VBox([prw.PrevalenceSlider(ev), prw.ConfusionMatrix(ev, editable=True), results])
"""
WIDE_TABLE = """import numpy as np, pandas as pd, prwidgets as prw
random = np.random.default_rng(0)
cases = pd.DataFrame(random.integers(100, size=(300, 21))).add_prefix("measure ")
cases.insert(2, "note", [f"Order {n} was late. " * (1 + n % 25) + "The end." for n in range(300)])
cases["region"] = ["north", "south"] * 150
cases["truth"], cases["p"] = np.arange(300) < 9, random.random(300)
ev = prw.Evaluation("truth", "p", data=cases)
prw.Explorer(ev)
"""


@pytest.fixture(scope="module")
def expected():
    """The counts after each step, from the manual's own functions."""
    exec("\n".join(SHARED), made := {})
    found = []
    for model, channel in (("tree", "all"), ("tree", "web"), (None, "web")):
        if model is None:
            made["retrain"]()
        made["show"]("tree", channel)
        found.append(tuple(vars(made["ev"].counts).values()))
    assert len(set(found)) == 3
    return found


def work_the_dashboard(page, expected):
    page.locator(".prw-slider, .prw-chart").evaluate_all(WATCH)
    steps = (
        lambda: page.get_by_label("Model").select_option("tree"),
        lambda: page.get_by_label("Channel").select_option("web"),
        lambda: page.get_by_role("button", name="Deepen the tree").click(),
    )
    for step, (tp, fp, fn, tn) in zip(steps, expected, strict=True):
        step()
        expect(page.locator(".prw-cell b")).to_have_text([f"{n:,}" for n in (tp, fn, fp, tn)])
        expect(page.locator("[data-text=value0]")).to_have_text(f"{50 * tp - 10 * fp:,}")
        page.wait_for_timeout(300)
    heights, blank_frames = page.evaluate("[[...seen.heights], seen.blankFrames]")
    assert (heights[1:], blank_frames) == ([], 0), heights
    slider(page).first.press("End")
    expect(page.locator("[data-text=value0]")).to_have_text("0")


def test_the_manuals_dashboard_in_lab(open_notebook, expected):
    notebook = open_notebook(["\n".join(SHARED), IN_JUPYTER])
    work_the_dashboard(notebook.page, expected)


def test_the_manuals_dashboard_in_marimo(browser, tmp_path, expected):
    made = "curve, matrix, prw, readout, retrain, show, slider"
    cells = [
        ("", "\n".join(SHARED), made),
        (made, IN_MARIMO, "button, channel, model_menu"),
        ("button, channel, model_menu, retrain, show", ON_CHOICE_IN_MARIMO, ""),
    ]
    viewport = {"width": 1280, "height": 1200}
    with marimo_app(tmp_path, cells) as address, browser.new_context(viewport=viewport) as context:
        context.route(lambda url: url.startswith("https:"), lambda route: route.abort())
        (page := context.new_page()).goto(address)
        expect(page.locator(".prw")).to_have_count(4, timeout=60_000)
        work_the_dashboard(page, expected)


def test_a_class_edits_the_matrix_and_drags_the_base_rate(open_notebook):
    notebook = open_notebook([CLASSROOM])
    page = notebook.page
    precision = page.locator("[data-text=value0]:visible")
    typed = page.get_by_role("spinbutton", name="False positives")
    typed.fill("8")
    typed.press("Enter")
    expect(precision).to_have_text("0.918")
    typed.press("ArrowUp")
    page.get_by_role("button", name="One more of the false positives").click()
    expect(typed).to_have_value("10")
    expect(precision).to_have_text("0.900")
    assert violations(page) == []

    # Once the stills have come, the base rate needs the kernel no more than a threshold does.
    track = page.get_by_role("slider", name="Base rate")
    notebook.wait_for("all(sent.get(v) == v._frame['stills'] for v in results.children)")
    notebook.start(BUSY.format("free"))
    drag(track, 0.9, 0.605)
    expect(track).to_have_attribute("aria-valuetext", "1%, 1 in 100")
    expect(precision).to_have_text("0.083")
    track.press("ArrowRight")
    expect(precision).to_have_text("0.121")
    assert violations(page) == []
    (notebook.server.root / "free").touch()
    notebook.finish()
    notebook.wait_for("ev.prevalence == 0.015")
    expect(page.locator(".prw-still")).to_have_count(0)
    expect(precision).to_have_text("0.121")
    (notebook.server.root / "free").unlink()

    rate = page.get_by_role("spinbutton", name="Base rate")
    for text, result in (("150", "Type a percentage"), ("2,5", "1 in 40")):
        rate.fill(text)
        rate.press("Enter")
        expect(page.locator(".prw-base-rate")).to_contain_text(result)
    page.get_by_role("button", name="Use the data's own").click()
    expect(precision).to_have_text("0.900")

    note = page.locator(".prw-matrix th").last
    before = float(note.evaluate("(cell) => parseFloat(getComputedStyle(cell).fontSize)"))
    notebook.command("application:toggle-presentation-mode")
    after = float(note.evaluate("(cell) => parseFloat(getComputedStyle(cell).fontSize)"))
    notebook.command("application:toggle-presentation-mode")
    assert after > 1.2 * before


def test_rows_are_searched_filtered_sorted_and_downloaded(open_notebook):
    notebook = open_notebook([WIDE_TABLE], viewport={"width": 1366, "height": 1400})
    page = notebook.page
    tab(page, "Rows").click()
    extent = page.locator(".prw-rows [data-text=extent]")
    page.get_by_label("Search the rows").press_sequentially("order 1")
    page.get_by_label("Add a filter").select_option("region")
    page.get_by_role("button", name="north").click()
    count = notebook.value(
        "len(ev.rows('fp').query('note.str.contains(\"Order 1\") and region == \"north\"'))"
    )
    expect(extent).to_contain_text(f"of {count} that match, among {counts(page)[1]}")
    assert notebook.value(f"len({page.locator('.prw-rows code').inner_text()})") == count

    title = page.get_by_role("button", name="measure 0")
    title.press("Enter")
    expect(page.locator("[aria-sort=ascending]")).to_have_text("measure 0")
    expect(title).to_be_focused()
    (opener := page.locator(".prw-rows summary").first).press("Enter")
    expect(opener.locator("..")).to_contain_text("The end.", use_inner_text=True)
    assert page.locator("td.prw-long").first.bounding_box()["width"] > 300
    assert violations(page) == []

    scroller = page.locator(".prw-rows .prw-scroll")
    scroller.evaluate("(element) => { element.scrollLeft = 5000 }")
    label, score = (page.locator("td.prw-pinned").nth(at).bounding_box() for at in (0, 1))
    assert label["x"] == pytest.approx(scroller.bounding_box()["x"], abs=1)
    assert score["x"] == pytest.approx(label["x"] + label["width"], abs=1)

    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").click()
    assert len(re.findall("The end", download.value.path().read_text("utf-8"))) == count

    # An update leaves the tab, the search and the caret where they were.
    page.get_by_label("Search the rows").focus()
    notebook.run("ev.update(data=cases[:100])")
    expect(extent).to_contain_text(f"among {notebook.value('ev.counts.fp')} false")
    page.keyboard.press("Backspace")
    expect(page.get_by_label("Search the rows")).to_have_value("order ")
