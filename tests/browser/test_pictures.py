"""Pointing, pressing and dragging in the pictures."""

import pytest
from playwright.sync_api import expect

from tests.browser.page import (
    LEMONS,
    SPAM,
    cell,
    counts,
    drag,
    expect_agreement,
    field,
    point_in,
    slider,
    type_threshold,
)


def surface(page, kind):
    return page.get_by_role("slider", name=f"Operating point on the {kind}")


def test_pictures_set_the_threshold(open_notebook):
    notebook = open_notebook([LEMONS + "prw.Explorer(ev)"], has_touch=True)
    page = notebook.page

    drag(surface(page, "histogram"), 0.5, 0.2)
    assert expect_agreement(notebook, page) == 0.2

    touch = page.context.new_cdp_session(page)
    for kind, along in (("touchStart", 0.2), ("touchMove", 0.4), ("touchMove", 0.7)):
        x, y = point_in(surface(page, "histogram"), along)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(field(page)).to_have_value("0.70")
    assert expect_agreement(notebook, page) == 0.7

    # The axes of the curves run from -0.025 to 1.025.
    page.mouse.move(*point_in(surface(page, "precision-recall"), 0.325 / 1.05, 0.025 / 1.05))
    expect(page.get_by_text("At 0.85: precision 1.000, recall 0.300")).to_be_visible()
    assert notebook.value("ev.threshold") == 0.7
    page.mouse.down()
    page.mouse.up()
    assert expect_agreement(notebook, page) == 0.85

    page.mouse.click(*point_in(surface(page, "ROC"), 0.425 / 1.05, 0.225 / 1.05))
    expect_agreement(notebook, page)
    assert counts(page) == (16, 8, 4, 12)

    page.mouse.click(*point_in(surface(page, "curve of"), 0.9))
    assert expect_agreement(notebook, page) == pytest.approx(0.9, abs=0.011)


def test_a_metric_lights_up_its_cells_and_pips(open_notebook):
    views = ["MetricReadout", "ConfusionMatrix", "PipDiagram"]
    page = open_notebook([LEMONS, *(f"prw.{view}(ev)" for view in views)]).page

    def roles():
        return page.locator(".prw-cell").evaluate_all("all => all.map((c) => c.dataset.role)")

    page.get_by_role("group", name="Precision").hover()
    assert roles() == ["numerator", "rest", "denominator", "rest"]
    expect(page.locator("path[data-outcome=fn]")).to_have_css("opacity", "0.12")
    expect(page.locator("path[data-outcome=tp]")).to_have_css("opacity", "1")
    page.mouse.move(0, 0)
    assert roles() == [None] * 4
    page.get_by_role("group", name="Precision").press("Tab")
    assert roles() == ["numerator", "denominator", "rest", "rest"]


def test_nothing_shifts_during_a_drag(open_notebook):
    page = open_notebook([SPAM + "prw.Explorer(ev)"]).page
    boxes = """all => all.map((e) => JSON.stringify(e.getBoundingClientRect()))"""
    parts = page.locator(".prw-cell, .prw-readout, .prw-plot, .prw-regions, .prw input")
    slider(page).focus()
    before = parts.evaluate_all(boxes)
    for key in ("Home", "End", "ArrowLeft", "ArrowLeft", "ArrowLeft"):
        slider(page).press(key)
        assert parts.evaluate_all(boxes) == before


def test_the_number_field(open_notebook):
    notebook = open_notebook([LEMONS + "prw.Explorer(ev)"])
    page = notebook.page
    type_threshold(page, "")
    expect(page.get_by_role("alert").filter(has_text="Type a number")).to_be_visible()
    assert expect_agreement(notebook, page) == 0.5
    type_threshold(page, "-7")
    assert expect_agreement(notebook, page) == -7
    field(page).press("ArrowUp")
    assert expect_agreement(notebook, page) == 0
    field(page).fill("0.333")
    field(page).press("Tab")
    assert expect_agreement(notebook, page) == 0.333
    notebook.run("ev.threshold = float('inf')")
    expect(field(page)).to_have_value("inf")
    slider(page).press("ArrowLeft")
    assert expect_agreement(notebook, page) == 1


def test_text_is_shown_as_typed(open_notebook):
    names = ["<img src=x onerror=alert(1)>", "$5 to $10"]
    notebook = open_notebook(
        [
            f"import prwidgets as prw\nnames = {names}\n"
            "ev = prw.Evaluation(names, [0.9, 0.6], pos_label=names[0], name=names[1])\n"
            "explorer = prw.Explorer(ev)\nexplorer",
            "display({'text/html': explorer._repr_mimebundle_()[0]['text/html']}, raw=True)",
        ]
    )
    page = notebook.page
    cell(page, "false positive").click()
    expect(page.get_by_role("cell", name=names[1])).to_be_visible()
    for name in names:
        expect(page.get_by_role("rowheader", name=f"really {name}")).to_have_count(2)
    expect(page.locator(".prw img, .prw mjx-container")).to_have_count(0)
    notebook.run("explorer.close()")
    expect(page.locator(".prw-surface")).to_have_count(0)
