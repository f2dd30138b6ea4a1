"""The list of labels or groups: what it draws, and its search, order, pages and tabs."""

import numpy as np
import pytest
from bs4 import BeautifulSoup

import prwidgets as prw
from prwidgets._export.figures import figure
from prwidgets._export.page import page
from tests.support import drawn
from tests.support.models import labels, own_groups
from tests.support.widgets import drag, find, open_tab, panels, press, tables, words


def listed(view):
    soup = BeautifulSoup(find(view, "open")._markup, "html.parser")
    return [name.get_text().removeprefix("Open ") for name in soup.select("button.prw-link")]


@pytest.mark.parametrize("seed", range(5))
def test_each_row_draws_its_own_counts(seed):
    random = np.random.default_rng(seed)
    y = random.random((300, 3)) < 0.5
    scores, cuts = (random.random(y.shape) + 0.3 * y) / 1.3, random.uniform(0.3, 0.7, 3)
    view = prw.ThresholdSlider(prw.MultilabelEvaluation(y, scores, threshold=dict(enumerate(cuts))))
    flags = scores >= cuts
    cells = {"tp": y & flags, "fp": ~y & flags, "fn": y & ~flags, "tn": ~y & ~flags}
    counts = {outcome: cell.sum(axis=0) for outcome, cell in cells.items()}
    for markup in (view._markup, page(view._node, None, may_list_rows=False)):
        for at, row in enumerate(
            BeautifulSoup(markup, "html.parser").select("[role=row]:has(input)")
        ):
            areas = {
                outcome: np.sum((right - left) * np.abs(height - 0.5))
                for outcome, bars in drawn.bars_in(row).items()
                for left, right, height in [bars.T]
            }
            for outcome, area in areas.items():
                assert 300 * area / sum(areas.values()) == pytest.approx(counts[outcome][at], abs=1)
            shown = [int(each.get_text()) for each in row.select(".prw-counts [data-text]")]
            assert shown == [counts[outcome][at] for outcome in ("tp", "fp", "fn")]
            precision = float(row.select_one("circle")["cx"].rstrip("%")) / 100
            assert precision == pytest.approx(shown[0] / (shown[0] + shown[1]), abs=1e-4)
    texts = [text.get_text() for text in BeautifulSoup(figure(view._node), "html.parser")("text")]
    assert " ".join(str(counts[outcome][2]) for outcome in ("tp", "fp", "fn")) in " ".join(texts)


def test_search_sort_page_and_open():
    ev = labels(count=30)
    view = prw.Explorer(ev)
    rows, finder = find(view, "open"), next(p for p in panels(view) if "search" in p._markup)
    press(finder, "form", {"order": "recall"})
    order = ev.metrics("recall", average=None)["recall"].sort_values(kind="stable").index.tolist()
    assert listed(view) == order[:8]
    late_move = rows._wiring["controls"][0]["channel"]
    press(rows, "page", "1")
    press(rows, "move", "0.9", channel=late_move, revision=0)
    drag(rows, "0.2", control=1)
    assert listed(view) == order[8:16]
    curves = next(panel for panel in panels(view) if "average precision" in panel._markup)
    assert [label in curves._markup for label in (f"{order[8]} 0.", f"{order[0]} 0.")] == [
        True,
        False,
    ]
    assert {label for label, at in ev.thresholds.items() if at != 0.5} == {order[9]}
    press(finder, "form", {"search": " TAG29"})
    press(rows, "open", "0")
    assert "Flag as tag29 when score" in words(view)
    press(finder, "form", {"search": "nothing"})
    assert (rows._frame["slots"]["extent"], tables(rows)) == ("No labels that match", [])


def test_the_decide_tab_applies_a_pooled_goal():
    groups = own_groups()
    goal = find(open_tab(prw.Explorer(groups), "Decide"), "apply")
    press(goal, "form", {"scope": "micro"})
    press(goal, "apply", "plain")
    assert groups.decision == own_groups().decide("f1", average="micro")
    slots = goal._frame["slots"]
    assert (slots["plain_button"], f"{groups.pooled.f1:.3f}" in slots["plain_numbers"]) == (
        "Applied",
        True,
    )
