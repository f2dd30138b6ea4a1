"""WCAG 2.1 AA, as far as a program can check it."""

import ipywidgets
import pytest
from playwright.sync_api import expect

import prwidgets as prw
from tests.browser.page import SPAM, cell, expect_agreement, field, slider, tab_to, violations

VIEWS = [
    name
    for name in prw.__all__
    if isinstance(view := getattr(prw, name), type)
    and issubclass(view, ipywidgets.Widget)
    # An evaluation is not enough for these. Their own tests run axe.
    and view not in (prw.DecisionBoundary, prw.FScoreMap, prw.ImageBoxes, prw.Uploader)
]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_in_any_view(open_notebook, theme):
    cells = [SPAM, *(f"prw.{name}(ev)" for name in VIEWS)]
    cells.append(
        "display({'text/html': prw.Explorer(ev)._repr_mimebundle_()[0]['text/html']}, raw=True)"
    )
    notebook = open_notebook(cells, color_scheme=theme, viewport={"width": 1280, "height": 7000})
    page = notebook.page
    expect(notebook.output(len(VIEWS))).to_be_visible()
    notebook.wait_for_charts()
    expect(page.locator("body")).to_have_attribute(
        "data-jp-theme-light", str(theme == "light").lower()
    )
    assert violations(page) == []
    cell(page, "true positives").first.click()
    expect(page.get_by_role("tab", name="Rows", exact=True)).to_have_attribute(
        "aria-selected", "true"
    )
    page.get_by_role("group", name="Precision").first.hover()
    assert violations(page) == []


def test_by_keyboard_alone(open_notebook):
    notebook = open_notebook([SPAM + "prw.Explorer(ev)"])
    page, keys = notebook.page, notebook.page.keyboard
    page.locator(".jp-Cell").first.focus()
    tab_to(page, slider(page))
    keys.press("PageUp")
    expect(page.get_by_role("status").filter(has_text="At 0.60: precision")).to_be_attached()
    tab_to(page, field(page))
    keys.type("0.9")
    keys.press("Enter")
    assert expect_agreement(notebook, page) == 0.9

    tab_to(page, cell(page, "false positives"))
    keys.press("Enter")
    expect(cell(page, "false positives")).to_have_attribute("aria-pressed", "true")
    rows = page.get_by_role("group", name="Table of rows")
    expect(rows).to_be_visible()
    tab_to(page, rows)
    worst = notebook.value("ev.rows('fp').sort_values('score').index.tolist()")[::-1]
    expect(rows.get_by_role("row").nth(1)).to_contain_text([f"{worst[0]}"])
    expect(rows.get_by_role("row").nth(1)).to_contain_text("ham")

    tab_to(page, page.get_by_role("button", name="Next"), "Shift+Tab")
    keys.press("Space")
    expect(rows.get_by_role("rowheader").first).to_have_text(str(worst[10]))
    tab_to(page, page.get_by_role("tab", name="Rows", exact=True), "Shift+Tab")
    keys.press("End")
    expect(page.get_by_role("table", name="Classification report")).to_be_visible()


def test_charts_have_text_and_keys_and_nothing_is_animated(open_notebook):
    notebook = open_notebook([SPAM + "prw.Explorer(ev)"], reduced_motion="reduce")
    page = notebook.page
    for text in ("Histogram of scores", "Average precision is 0.975", "ROC curve", "Line chart"):
        expect(page.get_by_role("img", name=text)).to_be_attached()
    expect(page.locator(".bqplot.figure:not([aria-hidden])")).to_have_count(0)
    page.get_by_role("slider", name="ROC curve").press("PageDown")
    assert page.locator(".prw-explorer").evaluate("e => e.getAnimations({subtree: true})") == []
    assert expect_agreement(notebook, page) == 0.4
