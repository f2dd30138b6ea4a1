"""The thinning of curves."""

import numpy as np
from sklearn.metrics import precision_recall_curve, roc_curve

import prwidgets as prw
from prwidgets._render.charts.chart import Axis
from prwidgets._render.charts.curves import thinned
from prwidgets._render.evaluation.charts.precision_recall import precision_recall_steps
from prwidgets._render.evaluation.charts.roc import roc_line


def distance_to_line(points, line):
    starts, chords = line[:-1], np.diff(line)
    offsets = points[:, None] - starts
    along = np.clip((offsets / np.where(chords == 0, 1, chords)).real, 0, 1)
    return np.abs(offsets - along * chords).min(axis=1).max()


def test_thinned_curves_pass_within_a_pixel_of_every_exact_point(many):
    state = prw.Evaluation(*many)._state
    precision, recall, _ = precision_recall_curve(*many, drop_intermediate=True)
    fpr, tpr, _ = roc_curve(*many)
    for (x, y), exact in (
        (precision_recall_steps(state), recall[:-1] + 1j * precision[:-1]),
        (roc_line(state), fpr + 1j * tpr),
    ):
        assert len(x) < 600
        assert distance_to_line(exact, x + 1j * y) < 1 / 400


def test_rounding_in_the_last_digit_does_not_change_a_thinned_curve():
    random, axis = np.random.default_rng(0), Axis.spanning("Share", 0, 1)
    is_hit = random.random(3000) < 0.5
    x, y = np.cumsum(~is_hit) / 1600, np.cumsum(is_hit) / 1600
    nudged = [side * (1 + random.normal(0, 1e-15, len(side))) for side in (x, y)]
    np.testing.assert_allclose(thinned(*nudged, axis, axis), thinned(x, y, axis, axis))
