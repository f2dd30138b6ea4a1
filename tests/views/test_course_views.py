"""The decision boundary and the map of F scores."""

import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

import prwidgets as prw
from prwidgets._render.palette import OUTCOME_COLOURS
from tests.support.widgets import drag, panels, press


@pytest.fixture
def ring():
    """Positives in a ring, so that the flagged region has a hole."""
    X = pd.DataFrame(np.random.default_rng(0).uniform(-2, 2, (400, 2)), columns=["a", "b"])
    y = np.where(np.abs(np.hypot(X["a"], X["b"]) - 1.2) < 0.4, "in", "out")
    model = SVC(gamma=1).fit(X, y)
    return prw.Evaluation.from_estimator(model, X, y, pos_label="in"), model, X


def winding(mark, points):
    """How often the mark's outlines wind around each point."""
    offsets = (mark.x + 1j * mark.y) - (points @ [1, 1j])[:, None]
    with np.errstate(invalid="ignore"):
        return np.round(np.nansum(np.angle(offsets[:, 1:] / offsets[:, :-1]), axis=1) / (2 * np.pi))


@pytest.mark.parametrize("threshold", [-np.inf, -0.6, 0, 0.8, 50])
def test_the_region_holds_what_the_model_flags(ring, threshold):
    ev, model, X = ring
    view = prw.DecisionBoundary(ev, model)
    ev.threshold = threshold
    scores = -model.decision_function(X)
    is_clear = np.abs(scores - threshold) > 0.03
    region, *scatters = view.figure.marks
    assert ((winding(region, X.to_numpy()) != 0) == (scores >= threshold))[is_clear].all()
    by_colour = {mark.colors[0]: mark for mark in scatters}
    for outcome, colour in OUTCOME_COLOURS.items():
        assert sorted(by_colour[colour].x) == sorted(ev.rows(outcome)["a"])
        assert by_colour[colour].fill == (outcome in ("tp", "fn"))


def test_a_boundary_needs_the_right_model_and_two_features(ring, lemons):
    ev, model, X = ring
    with pytest.raises(ValueError, match="does not give this evaluation's scores"):
        prw.DecisionBoundary(ev, model, X[::-1])
    with pytest.raises(ValueError, match="two features"):
        prw.DecisionBoundary(lemons, model)


def test_the_map_follows_python_a_drag_and_its_sliders():
    view = prw.FScoreMap(precision=0, recall=0)
    assert repr(view).endswith("F1 0.000)")
    chart, sliders, _ = panels(view)
    drag(chart, "0.9,0.3")
    assert (view.precision, view.recall) == (0.9, 0.3)
    press(sliders, "form", {"beta": "4"})
    view.recall = 0.25
    assert repr(view).endswith(f"F2 {5 * 0.9 * 0.25 / (4 * 0.9 + 0.25):.3f})")
    with pytest.raises(ValueError, match="from 0 to 1"):
        view.precision = 90
