"""Pictures and numbers stay readable with rare classes, few scores and outliers."""

import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from prwidgets._render.text.numerals import range_text, share_text, signed_text
from tests.support import drawn
from tests.support.widgets import words


def rare(share=0.001, size=100_000):
    random = np.random.default_rng(0)
    y = random.random(size) < share
    return prw.Evaluation(y, 1 / (1 + np.exp(6 - 5 * y - random.normal(size=size))), threshold=0.1)


def test_a_rare_class_gets_pips_to_scale():
    view = prw.PipDiagram(prw.Evaluation.from_counts(tp=1242, fp=117, fn=1325, tn=289098))
    for picture in drawn.everywhere(view):
        assert picture.pips == {"tp": 25, "fp": 2, "fn": 26, "tn": 148}
        assert "about 50 rows. Most true negatives are left out." in picture.text


@pytest.mark.parametrize(("threshold", "flagged"), [(10, 1), (5.2, 5), (0, 11), (11, 0)])
def test_each_whole_score_is_one_bar_of_one_colour(threshold, flagged):
    ev = prw.Evaluation([0, 1] * 11, [*range(11)] * 2, threshold=threshold)
    assert ev._state.stops().values.tolist() == list(range(12))
    for picture in drawn.everywhere(prw.ScoreHistogram(ev)):
        for outcome, stretches in picture.bars.items():
            bars = stretches[np.abs(stretches[:, 2] - 0.5) > 0.01]
            assert len(bars) == (flagged if outcome in ("tp", "fp") else 11 - flagged)


def test_the_levels_of_a_forest_are_its_stops():
    votes = (np.arange(110) % 11 / 10).astype(np.float32)
    stops = prw.Evaluation(votes > 0.45, votes)._state.stops().values
    assert stops.tolist() == [level / 10 for level in range(12)]


@pytest.mark.parametrize("in_engine", [False, True])
@pytest.mark.parametrize(("far", "count"), [(-400, 1), (-999, 250)])
def test_outliers_are_noted_and_leave_the_axis_to_the_rest(far, count, in_engine):
    random = np.random.default_rng(0)
    table = pd.DataFrame({"y": np.arange(5000) >= 4000, "s": random.normal(size=5000)})
    table["s"] += table["y"]
    table.loc[: count - 1, "s"] = far
    data = pytest.importorskip("duckdb").from_df(table) if in_engine else table
    ev = prw.Evaluation("y", "s", data=data)
    for view in (prw.ScoreHistogram(ev), prw.ThresholdCurve(ev)):
        assert -10 <= view.figure.axes[0].scale.min < -3
        assert f"as low as −{-far}: {count} negative row" in words(view)
    ev.threshold = ev._state.stops().values[0]
    assert ev.counts.tn == 0


def test_a_rare_class_that_scores_far_from_the_rest_is_no_outlier():
    scores = np.append(np.linspace(0, 0.001, 10_000), np.linspace(0.9, 1, 5))
    assert "Off the axis" not in words(prw.ScoreHistogram(prw.Evaluation(scores > 0.5, scores)))


def test_a_threshold_beyond_the_scores_is_not_drawn_among_them():
    scores = np.linspace(0, 0.3, 200)
    ev = prw.Evaluation(scores > 0.2, scores)
    for view in (prw.ScoreHistogram(ev), prw.ThresholdCurve(ev)):
        assert "threshold 0.500 is off the axis →" in drawn.figure(view).text
        assert drawn.page(view).cursors == []
    assert 'data-on-track="false"' in prw.ThresholdSlider(ev)._markup


def test_the_lowest_cost_can_be_seen_when_positives_are_rare():
    ev = rare()
    ev.costs = prw.Costs(fp=1, fn=9)
    view = prw.ThresholdCurve(ev, ["cost"])
    costs, top = ev.metrics_at_thresholds("cost")["cost"], view.figure.axes[1].scale.max
    assert (9 * ev.counts.fn + 9 * ev.counts.tp) / 100_000 - costs.min() > 0.2 * top
    assert f"lowest {costs.min():.2g}, near" in words(view)
    assert "runs off the chart, as far as 0.999" in words(view)
    heights = view.figure.marks[0].y
    assert not np.any((heights[1:] == top) & (heights[:-1] == top)), "it runs along the top"


def test_small_rates_keep_their_digits():
    ev = prw.Evaluation.from_counts(tp=80, fp=40, fn=20, tn=99_860)
    text = words(prw.MetricReadout(ev, ["fpr", "specificity"], confidence_level=0.95))
    assert "0.00040 0.00029 to 0.00055" in text
    assert "0.99960 0.999 to 0.99971" in text
    assert range_text(0.34481, 0.34493) == "0.3448 to 0.3449"
    assert [signed_text(x) for x in (0.00021, -0.00021, 1e-17)] == [
        "+0.00021",
        "−0.00021",
        "+0.000",
    ]
    assert [share_text(x) for x in (0.00014, 0.99986)] == ["0.014%", "99.986%"]


def test_the_curve_holds_all_the_area_that_it_names():
    ev = prw.Evaluation([1, 1, 0, 1, 0, 0], [3, 3, 3, 2, 2, 1])
    curve = prw.PrecisionRecallCurve(ev, iso_f1=False).figure.marks[1]
    assert np.trapezoid(curve.y, curve.x) == pytest.approx(ev.metrics("average_precision").item())


def test_a_short_list_has_no_results_that_it_lacks():
    ev = prw.RankingEvaluation([1, 0, 1, 0], [9, 7, 4, 1], n_relevant=4)
    text = words(prw.Explorer(ev))
    assert "2 relevant 2 not relevant 2 relevant, but missed" in text
    assert "2 of the top 10 are relevant, counting the empty places" in text


def test_an_engine_beside_a_far_outlier_draws_the_rest_as_memory_does():
    random = np.random.default_rng(0)
    y = random.random(50_000) < 0.01
    table = pd.DataFrame({"y": y, "s": 700 + 10 * (random.normal(size=len(y)) + 2 * y)})
    table.loc[:2, "s"] = -999_999
    lazy = pytest.importorskip("polars").from_pandas(table).lazy()
    ev = prw.Evaluation("y", "s", data=lazy, threshold=720)
    ev._state.data.sweep._recount = lambda cuts: pytest.fail(f"{len(cuts)} more queries")
    view = prw.ScoreHistogram(ev)
    assert 640 <= view.figure.axes[0].scale.min < view.figure.axes[0].scale.max <= 760
    assert len(np.unique(view.figure.marks[0].x)) > 20
    assert "place in this list" in words(prw.RowTable(ev))


def test_a_bar_that_holds_most_of_both_classes_is_explained():
    random = np.random.default_rng(0)
    y = random.random(20_000) < 0.05
    scores = np.exp(4 * (random.normal(size=len(y)) + 2 * y))
    scores[:2] = 1e15
    ev = prw.Evaluation(y, scores, threshold=1000)
    ev.prevalence = 0.0001
    text = words(prw.ScoreHistogram(ev))
    assert "Most of both classes are in one bar, from 0 to" in text
    assert "rows in the real data." in text
