"""Slider stops, and the thinning of curves."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_curve, roc_curve

import prwidgets as prw
from prwidgets._render.chart import Axis
from prwidgets._render.curves import thinned
from prwidgets._render.panels.precision_recall import precision_recall_steps
from prwidgets._render.panels.roc import roc_line
from prwidgets._render.stops import stops_of


def typed_stops(ev):
    stops = stops_of(ev._snapshot)
    typed = [float(text) for text in stops.texts(stops.values)]
    assert typed == stops.values.tolist()
    return typed


@settings(max_examples=150)
@given(
    st.sampled_from([16, 32, 64]).flatmap(
        lambda width: st.lists(
            st.floats(0, 1, width=width) | st.floats(-6e4, 6e4, width=width),
            min_size=1,
            max_size=20,
        ).map(lambda scores: np.array(scores, dtype=f"f{width // 8}"))
    )
)
def test_few_scores_have_a_stop_at_every_operating_point(scores):
    ev = prw.Evaluation(np.arange(len(scores)) % 2, scores)
    with np.errstate(over="ignore"):
        reached = {int((scores >= threshold).sum()) for threshold in typed_stops(ev)}
    assert reached == {0} | {int((scores >= score).sum()) for score in scores}


def test_close_scores_are_split_by_a_short_number():
    stops = typed_stops(prw.Evaluation([0, 1, 1], [0.0066, 0.0068, 0.9]))
    assert [stop for stop in stops if 0.0066 < stop <= 0.0068] == [0.0067]


def test_the_slider_covers_any_scale():
    stops = typed_stops(prw.Evaluation([0, 1], [100, 200]))
    assert (stops[0], stops[-1]) == (100, 201)


@pytest.fixture(scope="module", params=[0.001, 0.3])
def many(request):
    random = np.random.default_rng(1)
    y = random.random(200_000) < request.param
    return y, 1 / (1 + np.exp(-8 * (random.normal(size=len(y)) + 2.5 * y - 1.5)))


def test_many_scores_get_few_stops_with_small_steps(many):
    ev = prw.Evaluation(*many)
    table = ev.metrics_at_thresholds(["recall", "flag_rate"], thresholds=typed_stops(ev))
    assert len(table) <= 1000
    assert table[["recall", "flag_rate"]].diff().abs().max(axis=None) < 0.02


def distance_to_line(points, line):
    starts, chords = line[:-1], np.diff(line)
    offsets = points[:, None] - starts
    along = np.clip((offsets / np.where(chords == 0, 1, chords)).real, 0, 1)
    return np.abs(offsets - along * chords).min(axis=1).max()


def test_thinned_curves_pass_within_a_pixel_of_every_exact_point(many):
    state = prw.Evaluation(*many)._snapshot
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
