"""Bands, gaps and shares in the views, when rows have weights or clusters."""

import numpy as np
import pytest

import prwidgets as prw
from prwidgets._core.metrics.table import find_metric
from prwidgets._stats.answers import answer_intervals
from prwidgets._stats.calibration import calibration
from prwidgets._stats.gaps import largest_gaps
from tests.support.widgets import words

RANDOM = np.random.default_rng(0)
SCORES = RANDOM.random(3000)
LABELS, TOWNS = RANDOM.random(3000) < SCORES, RANDOM.integers(0, 3, 3000)


@pytest.fixture(params=["weights", "copies"])
def twins(request):
    """Plain rows, and the same evidence made to look five times as large. Each has its groups."""
    plain = prw.Evaluation(LABELS, SCORES)
    if request.param == "weights":
        rows, options = np.arange(3000), {"sample_weight": np.full(3000, 5)}
    else:
        rows = np.arange(3000).repeat(5)
        options = {"cluster": rows}
    inflated = prw.Evaluation(LABELS[rows], SCORES[rows], **options)
    return [(plain, TOWNS), (inflated, TOWNS[rows])]


def test_the_calibration_band_is_no_narrower(twins):
    plain, inflated = (calibration(ev._state.data, 10, "uniform", None) for ev, _ in twins)
    assert np.array(inflated.interval) == pytest.approx(np.array(plain.interval), abs=0.012)


def test_the_range_of_a_gap_is_no_narrower(twins):
    def gap_range(ev, towns):
        groups = [group._state for group in prw.Comparison.from_groups(ev, towns).values()]
        return np.ravel(largest_gaps([find_metric("recall")], groups, None)[0].interval)

    assert gap_range(*twins[1]) == pytest.approx(gap_range(*twins[0]), abs=0.005)


def test_the_readout_and_the_curve_have_ranges(twins):
    ev, _ = twins[1]
    low, high = ev.intervals("recall").iloc[0][["low", "high"]]
    assert f"{low:.3f} to {high:.3f}" in words(prw.MetricReadout(ev))
    assert "95% intervals" in words(prw.ThresholdCurve(ev, confidence_level=0.95))


def test_many_classes_with_even_weights_get_wilsons_ranges():
    scores = np.random.default_rng(1).dirichlet([1, 1, 1], 3000) + 0.3 * np.eye(3)[TOWNS]
    plain, weighted = (
        answer_intervals(
            prw.MulticlassEvaluation(TOWNS, scores, sample_weight=w)._state.data, np.array([0.7])
        )
        for w in (None, np.full(3000, 5))
    )
    assert np.array(weighted) == pytest.approx(np.array(plain), abs=1e-5)
