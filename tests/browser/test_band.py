"""A band's two handles, and the Explorer of periods."""

import pytest
from playwright.sync_api import expect

import prwidgets as prw
from tests.browser.page import BUSY, IMPORTS, SPAM, drag, tab, tab_to, violations

BAND = SPAM + "band = prw.ReviewBand(ev, low=0.2, high=0.9)\nprw.Explorer(band)"
PERIODS = """import prwidgets as prw
paid = prw.datasets.payments()
ev = prw.Evaluation("label", "score", data=paid, pos_label="fraud")
ev.decide("recall", at_least={"precision": 0.8})
prw.Explorer(prw.Comparison.from_periods(ev, "date", freq="M"))
"""


def handle(scope, name):
    return scope.get_by_role("slider", name=f"{name} threshold")


def fields(scope):
    return scope.locator(".prw-band").get_by_role("spinbutton")


def shown(scope):
    """Read the two thresholds, and the table a class at a time."""
    texts = scope.locator(".prw-zones .prw-cell b").all_inner_texts()
    ends = [float(each.input_value()) for each in fields(scope).all()]
    return ends, [int(text.replace(",", "")) for text in texts]


def counted(ev, low, high):
    return [low, high], prw.ReviewBand(ev, low=low, high=high).table.T.to_numpy().ravel().tolist()


def test_both_handles_move_by_keyboard_while_the_kernel_is_busy(open_notebook, spam, tmp_path):
    notebook = open_notebook([BAND])
    page = notebook.page
    notebook.start(BUSY.format(tmp_path / "go"))
    page.locator(".jp-Cell").first.focus()
    tab_to(page, handle(page, "Lower"))
    page.keyboard.press("PageUp")
    tab_to(page, handle(page, "Upper"))
    page.keyboard.press("PageDown")
    assert shown(page) == counted(spam, 0.3, 0.8)
    expect(page.locator("[data-waiting]:has(.prw-zones)")).to_have_count(0)
    (tmp_path / "go").touch()
    notebook.finish()
    notebook.wait_for("(band.low, band.high) == (0.3, 0.8)")


def test_the_handles_cannot_cross(open_notebook, spam):
    notebook = open_notebook([BAND])
    page = notebook.page
    drag(page.locator(".prw-surface").first, 0.2, 0.99)
    assert shown(page) == counted(spam, 0.9, 0.9)
    notebook.wait_for("band.low == band.high == 0.9")
    handle(page, "Lower").press("Home")
    drag(handle(page, "Upper"), 0.89, 0.5)
    (low, high), table = shown(page)
    assert 0.45 < high < 0.55
    assert table == counted(spam, low, high)[1]

    fields(page).first.fill("0.7")
    fields(page).first.press("Enter")
    expect(page.get_by_role("alert").first).to_contain_text("above the upper threshold")
    notebook.run("band.high = 0.1")
    expect(fields(page).last).to_have_value("0.10")
    page.get_by_role("button", name="Reset").click()
    notebook.wait_for("(band.low, band.high) == (0.2, 0.9)")


def test_both_handles_move_in_a_saved_page(offline, tmp_path, spam):
    prw.to_html(prw.ReviewBand(spam, low=0.2, high=0.9), path := tmp_path / "band.html")
    page = offline(path)
    handle(page, "Lower").press("PageUp")
    handle(page, "Upper").press("PageDown")
    assert shown(page) == counted(spam, 0.3, 0.8)
    assert (page.problems, violations(page, "html")) == ([], [])


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_in_a_band_or_in_periods(open_notebook, theme):
    viewport = {"width": 1280, "height": 4000}
    notebook = open_notebook([BAND, PERIODS], color_scheme=theme, viewport=viewport)
    expect(notebook.output(1)).to_contain_text("fails")
    assert violations(notebook.page) == []
    tab(notebook.output(), "Rows").click()
    expect(notebook.output()).to_contain_text("of 652 reviewed rows")
    assert violations(notebook.page) == []


def test_reset_brings_back_what_was_applied_to_periods_and_to_labels(open_notebook):
    cells = [
        f"{IMPORTS}from tests.support.handed_over import KINDS, weeks\n"
        "prw.Explorer(periods := weeks())",
        "decision, labels = (make() for make in KINDS['labels'])\nprw.Explorer(labels)",
    ]
    notebook = open_notebook(cells)
    notebook.run("periods.apply(KINDS['band'][0]()); labels.apply(decision)")
    for place, handle in enumerate(("Lower threshold", "Decision threshold of cat")):
        output = notebook.output(place)
        expect(output).to_contain_text("It fails in")
        output.get_by_role("slider", name=handle).press("ArrowRight")
        expect(output).to_contain_text("Press Reset")
        output.get_by_role("button", name="Reset to").click()
        expect(output).to_contain_text("It fails in")
