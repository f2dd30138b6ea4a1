"""A finger does what the mouse does, and can still scroll the page."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import LogisticRegression

import prwidgets as prw
from prwidgets._render.charts.chart_panel import ChartPanel
from prwidgets._render.evaluation.charts.boundary import BoundaryPanel
from prwidgets._render.periods.timeline import TimelinePanel
from tests.browser.page import SPAM, expect_agreement, field, point_in, slider, tab
from tests.support import models, refits
from tests.support.every_view import VIEWS
from tests.support.models import lemons
from tests.support.widgets import every_tab, open_tab, panels, press

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
PLACES = (
    "(chart) => [...chart.querySelectorAll('.prw-plot svg [data-bind]')].map((m) => m.outerHTML)"
)


def stroke(page, *points):
    """Put a finger down at the first point, take it through the others, and lift it."""
    session = page.context.new_cdp_session(page)
    for place, (x, y) in enumerate(points):
        kind = "touchMove" if place else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    # A finger that lifts at speed flings, and the browser takes the next tap only to stop that.
    page.wait_for_timeout(150 if len(points) > 1 else 0)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def line(start, end, steps=5):
    return [
        tuple(a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        for step in range(steps + 1)
    ]


def work_by_touch(chart):
    """Tap and then drag a chart. Each must move it, and show what the mouse reads there."""
    page, surface = chart.page, chart.locator("[data-surface]")
    values = chart.locator("[data-text=pointed]")
    surface.evaluate("(surface) => surface.scrollIntoView({ block: 'center' })")
    first, second = point_in(surface, 0.85, 0.35), point_in(surface, 0.15, 0.45)
    for points in ([first], line(first, second)):
        before = chart.evaluate(PLACES)
        stroke(page, *points)
        expect(values).to_be_visible()
        expect(values).not_to_contain_text("Point to")
        assert chart.evaluate(PLACES) != before
        if len(points) == 1:
            touched = values.inner_text()
            page.mouse.move(*first)
            expect(chart.locator(".prw-ghost")).to_be_visible()
            expect(values).to_have_text(touched)
            page.mouse.move(0, 0)
        else:
            assert values.inner_text() != touched


def with_own_curves():
    return prw.ThresholdCurve(models.models(), "recall")


def with_costs():
    (ev := lemons()).costs = prw.Costs(fp=1, fn=9)
    return prw.Explorer(ev)


def with_a_slices_curves():
    people = prw.datasets.adult()[:3000]
    ev = prw.Evaluation("label", "score", data=people, pos_label="high")
    view = prw.SliceTable(ev, columns=["marital_status"])
    press(panels(view)[0], "curves", "0")
    return view


def with_folds():
    features, labels = refits.draw(np.random.default_rng(0), 300)
    explorer = prw.Explorer(prw.Evaluation.from_cv(LogisticRegression(), features, labels))
    return open_tab(explorer, "Folds")


CHARTS = {"evaluation": with_costs, "folds": with_folds, "a slice": with_a_slices_curves} | {
    name: VIEWS[name] for name in ("FScoreMap", "band")
}
CHARTS |= {name: VIEWS[name] for name in ("models", "groups", "labels", "classes")}
CHARTS |= {"ranking": VIEWS["ranking"], "curves of models": with_own_curves}
CHARTS["detection"] = lambda: prw.Explorer(prw.DetectionEvaluation(**prw.datasets.lemon_scene()))


@pytest.mark.parametrize("name", CHARTS)
def test_every_chart_of_a_saved_page(offline, tmp_path, name):
    prw.to_html(CHARTS[name](), path := tmp_path / "page.html", rows=True)
    page, worked = offline(path, **PHONE), 0
    charts = page.locator(".prw-chart:has([data-surface])")
    for chart in charts.all():
        tabs = chart.locator("xpath=ancestor::*[contains(concat(@class, ' '), 'prw-tab ')]/h3")
        if tabs.count():
            tab(page, tabs.first.text_content()).tap()
        # The charts of a page share their controls, so each starts from the saved positions.
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        work_by_touch(chart)
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        worked += 1
    assert (worked > 0, page.problems) == (True, [])


def test_no_kind_of_chart_is_left_out():
    def kinds(parent):
        children = parent.__subclasses__()
        return {kind for child in children for kind in kinds(child)} if children else {parent}

    tried = set()
    for make in CHARTS.values():
        if isinstance(view := make(), prw.Explorer):
            every_tab(view)
        for part in (panel._node for panel in panels(view)):
            saved = part.panel.saved(part.model, part.state, with_rows=False)
            tried |= {type(part.panel), type(saved.panel)}
        view.close()
    # The mouse does nothing on these either, as no place on them stands for a threshold.
    assert kinds(ChartPanel) - tried == {BoundaryPanel, *kinds(TimelinePanel)}


def test_a_finger_scrolls_the_page_over_a_chart(offline, tmp_path):
    prw.to_html(lemons(), path := tmp_path / "page.html")
    page = offline(path, **PHONE)
    x, y = point_in(page.locator("[data-surface]").first, 0.8)
    top = page.evaluate("scrollY")
    stroke(page, *line((x, y), (x + 4, y - 150)))
    page.wait_for_function("(top) => scrollY > top + 50", arg=top)
    expect(field(page)).to_have_value("0.50")
    expect(page.locator(".prw-tip")).to_be_hidden()


def test_a_finger_scrolls_a_list_of_groups_and_moves_one_only_sideways(offline, tmp_path):
    prw.to_html(models.KINDS["own groups"](), path := tmp_path / "page.html")
    page = offline(path, **PHONE)
    track = page.locator(".prw-spark").nth(1)
    typed = page.get_by_role("spinbutton", name="Typed threshold").nth(1)
    track.evaluate("(track) => track.scrollIntoView({ block: 'center' })")
    before, top, (x, y) = typed.input_value(), page.evaluate("scrollY"), point_in(track, 0.9)
    stroke(page, *line((x, y), (x, y - 150)))
    page.wait_for_function("(top) => scrollY > top + 50", arg=top)
    expect(typed).to_have_value(before)
    stroke(page, *line(point_in(track, 0.5), point_in(track, 0.9)))
    expect(typed).not_to_have_value(before)


def test_a_knob_at_the_end_of_the_axis_can_be_grabbed_by_its_outer_half(offline, tmp_path):
    prw.to_html(prw.ReviewBand(lemons(), low=1, high=1), path := tmp_path / "page.html")
    page = offline(path, **PHONE)
    surface = page.locator("[data-surface]").first
    surface.evaluate("(surface) => surface.scrollIntoView({ block: 'center' })")
    x, y = point_in(surface, 1, 0.1)
    stroke(page, *line((x + 3, y), (x - 100, y)))
    expect(page.get_by_role("spinbutton").first).not_to_have_value("1.00")


def test_in_a_notebook(open_notebook):
    band = "band = prw.ReviewBand(ev, low=0.2, high=0.9)\nprw.ThresholdSlider(band)"
    notebook = open_notebook([SPAM + "prw.Explorer(ev)", band], has_touch=True)
    page, explorer = notebook.page, notebook.output()
    for title, places in (("Curves", (0, 1, 2, 3)), ("Decide", (1, 2))):
        tab(explorer, title).tap()
        expect(explorer.locator(".prw-wait")).to_have_count(0)
        notebook.wait_for_charts()
        for place in places:
            notebook.run("ev.threshold = 0.5")
            expect(field(explorer)).to_have_value("0.50")
            work_by_touch(explorer.locator(".prw-chart:visible").nth(place))
            assert expect_agreement(notebook, explorer) != 0.5

    notebook.run("ev.threshold = 0.5")
    expect(field(explorer)).to_have_value("0.50")
    stroke(page, *line(point_in(slider(explorer), 0.5), point_in(slider(explorer), 0.8)))
    assert expect_agreement(notebook, explorer) > 0.75
    track = notebook.output(1).locator(".prw-handles")
    stroke(page, *line(point_in(track, 0.2), point_in(track, 0.5)))
    notebook.wait_for("abs(band.low - 0.5) < 0.02 and band.high == 0.9")
    explorer.get_by_role("group", name="Recall", exact=True).tap()
    expect(explorer.locator(".prw-cell[data-role=numerator]")).to_contain_text("true positives")
