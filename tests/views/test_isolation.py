"""A view works only when it can be seen, and its failure is its own."""

import pickle

import pytest

import prwidgets as prw
from prwidgets._render.evaluation.charts.roc import RocPanel
from prwidgets._render.evaluation.matrix import MatrixPanel
from prwidgets._render.evaluation.rows import OutcomeRowsPanel
from tests.support.models import groups
from tests.support.widgets import open_tab, panels, press, preview, words


def fail(*_):
    raise RuntimeError("out of order")


@pytest.mark.breaks_a_view
def test_a_view_that_fails_stops_neither_the_others_nor_the_observers(lemons, monkeypatch):
    first, broken, last = (
        prw.PipDiagram(lemons),
        prw.ConfusionMatrix(lemons),
        prw.PipDiagram(lemons),
    )
    seen = []
    lemons.observe(lambda change: seen.append(change.new), "threshold")
    with monkeypatch.context() as patch:
        patch.setattr(MatrixPanel, "slots_by_position", fail)
        lemons.threshold = 0.9
    assert seen == [0.9]
    assert [view._frame["slots"]["tp"] for view in (first, last)] == ["3", "3"]
    assert "out of order" in broken._fault
    assert first._fault == last._fault == ""
    lemons.threshold = 0.5
    assert (broken._fault, broken._frame["slots"]["tp"]) == ("", "16")


@pytest.mark.breaks_a_view
def test_a_tab_that_cannot_be_built_says_so_and_can_be_tried_again(lemons, monkeypatch):
    explorer = prw.Explorer(lemons)
    with monkeypatch.context() as patch:
        patch.setattr(OutcomeRowsPanel, "listing", fail)
        lemons.selection = "fn"
        assert "out of order" in panels(explorer)[-1]._markup
    open_tab(explorer, "Rows")
    assert "1 to 4 of 4 false negatives" in words(explorer)
    assert not any("out of order" in panel._markup for panel in panels(explorer))


def test_a_hidden_tab_does_no_work_and_catches_up(lemons, monkeypatch):
    explorer = prw.Explorer(lemons)
    open_tab(explorer, "Report")
    with monkeypatch.context() as patch:
        patch.setattr(RocPanel, "slots_by_position", fail)
        lemons.threshold = 0.9
    roc = panels(open_tab(explorer, "Curves"))[1]
    assert roc._frame["slots"]["narration"].startswith("At 0.90: recall 0.150")


def test_a_page_a_tab_or_a_form_redraws_no_other_view(lemons, monkeypatch):
    explorer, table = prw.Explorer(lemons), prw.RowTable(lemons, page_size=2)
    monkeypatch.setattr(MatrixPanel, "slots_by_position", fail)
    press(table, "page", "1")
    goal, *_ = panels(open_tab(explorer, "Decide"))
    press(goal, "form", {"bound0": "0.5"})
    assert table._frame["slots"]["extent"].startswith("3 to 4")
    assert goal._frame["slots"]["bound0"] == "0.5"


def test_a_groups_own_base_rate_means_the_same_everywhere():
    split = groups()
    curve, explorer = prw.PrecisionRecallCurve(split), prw.Explorer(split)
    difference = open_tab(explorer, "Difference")
    split["A0"].prevalence = 0.01
    precision = split["A0"].precision
    assert curve.figure.marks[3].y.tolist() == [precision]
    assert preview(curve) == preview(prw.PrecisionRecallCurve(split))
    assert "Expected at a base rate of 1%" in words(curve)
    assert split.metrics().loc["A0", "precision"] == precision
    assert "not on equal terms: the base rate" in difference._frame["slots"]["terms"]
    with pytest.warns(UserWarning, match="not on equal terms"):
        split.difference("A0", "A1", "precision")
    assert pickle.loads(pickle.dumps(split)).metrics().equals(split.metrics())
