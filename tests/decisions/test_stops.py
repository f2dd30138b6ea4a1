"""Where a slider can rest."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import prwidgets as prw


def typed_stops(ev):
    stops = ev._state.stops()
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
    stops = typed_stops(prw.Evaluation([0, 1], [100, 199.5]))
    assert (stops[0], stops[-1]) == (100, 200)


def test_many_scores_get_few_stops_with_small_steps(many):
    ev = prw.Evaluation(*many)
    table = ev.metrics_at_thresholds(["recall", "flag_rate"], thresholds=typed_stops(ev))
    assert len(table) <= 1000
    assert table[["recall", "flag_rate"]].diff().abs().max(axis=None) < 0.02
