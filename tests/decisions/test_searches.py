"""Every search against brute force, under ties, weights and either direction."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import prwidgets as prw
from tests.support import bands, monitoring, oracle

BAND_GOALS = [
    ("reviewed", {"precision": 0.8, "recall": 0.8}, {}),
    ("review_rate", {"npv": 0.9}, {"fpr": 0.1}),
    ("total_cost", {}, {}),
    ("total_cost", {}, {"reviewed": 4}),
    ("cost", {"precision": 0.7}, {"review_rate": 0.25}),
    ("recall", {"precision": 0.75}, {"reviewed": 3}),
    ("precision", {"recall": 0.9}, {"reviewed": 6}),
    ("npv", {}, {"reviewed": 0, "flagged": 9}),
    ("flagged", {"recall": 1}, {"reviewed": 5}),
]
each_way = pytest.mark.parametrize(
    ("direction", "is_weighted"), [(">=", False), (">=", True), ("<=", False), ("<=", True)]
)


def table_for(seed, direction):
    table = bands.small_table(seed)
    return table.assign(s=-table["s"]) if direction == "<=" else table


@each_way
@pytest.mark.parametrize("seed", range(8))
def test_a_band_is_the_best_of_all_pairs(seed, direction, is_weighted):
    table = table_for(seed, direction)
    band = prw.ReviewBand(bands.evaluate(table, direction, is_weighted), low=0, high=0)
    candidates = bands.every_band(table, direction, is_weighted)
    for aim, at_least, at_most in BAND_GOALS:
        before = band.low, band.high
        if (best := bands.best_of(candidates, aim, at_least, at_most)) is None:
            with pytest.raises(prw.UnreachableTarget):
                band.decide(aim, at_least=at_least, at_most=at_most)
            assert (band.low, band.high) == before
            continue
        decision = band.decide(aim, at_least=at_least, at_most=at_most)
        there = bands.band_metrics(table, band.low, band.high, direction, is_weighted)
        assert [there[name] for name in (aim, "reviewed", "flagged")] == pytest.approx(best)
        assert band.metrics(there).to_dict() == pytest.approx(there, nan_ok=True)
        zones = [bands.zone_of(score, band.low, band.high, direction) for score in table["s"]]
        assert decision.predict(table["s"]).tolist() == zones
        for zone in ("pass", "review", "flag"):
            assert band.rows(zone).index.tolist() == [i for i, z in enumerate(zones) if z == zone]


@each_way
@pytest.mark.parametrize("seed", range(8))
def test_a_threshold_under_costs_by_row_is_the_best_of_all(seed, direction, is_weighted):
    table = table_for(seed, direction)
    ev = bands.evaluate(table, direction, is_weighted)
    thresholds = [*table["s"], -math.inf, math.inf]
    candidates = [bands.band_metrics(table, t, t, direction, is_weighted) for t in thresholds]
    goals = [
        ("total_cost", {}, {}),
        ("cost", {"recall": 0.7}, {}),
        ("recall", {}, {"total_cost": 60}),
    ]
    for aim, at_least, at_most in goals:
        if (best := bands.best_of(candidates, aim, at_least, at_most)) is None:
            with pytest.raises(prw.UnreachableTarget):
                ev.decide(aim, at_least=at_least, at_most=at_most)
            continue
        score = ev.best_threshold(aim, at_least=at_least, at_most=at_most)
        ev.decide(aim, at_least=at_least, at_most=at_most)
        for threshold in (score, ev.threshold):
            there = bands.band_metrics(table, threshold, threshold, direction, is_weighted)
            assert [there[aim], 0, there["flagged"]] == pytest.approx(best)
        assert ev.metrics(aim).item() == pytest.approx(best[0])


@given(oracle.problems(), st.sampled_from([">=", "<="]))
def test_decide_flags_the_rows_of_the_best_score_with_no_more_digits(problem, direction):
    y, scores, weights, _ = problem
    ev = prw.Evaluation(y, scores, sample_weight=weights, direction=direction)
    ev.threshold = score = ev.best_threshold("accuracy")
    counts = ev.counts
    decision = ev.decide("accuracy")
    assert (ev.counts, ev.decision) == (counts, decision)
    assert len(repr(ev.threshold)) <= max(len(repr(score)), 4)
    sign = -1 if direction == "<=" else 1
    assert counts == prw.Counts(
        **dict(
            zip(
                vars(counts),
                oracle.count(y, sign * scores, sign * ev.threshold, weights),
                strict=True,
            )
        )
    )
    flagged = decision.predict(scores) == 1
    assert np.average(flagged, weights=weights) == pytest.approx(ev.metrics("flag_rate").item())


@pytest.mark.parametrize(
    ("negative", "positive", "expected"),
    [
        (0.4999, 0.5001, 0.5),
        (0.6481, 0.7313, 0.7),
        (0.71234, 0.71236, 0.71235),
        (3, 4, 4),
        (-3.7, 12.5, 0),
        (1234, 2810, 2000),
        (np.float32(0.69999), np.float32(0.7), 0.699995),
        (-1e308, 1e308, 0),
        (1e-9, 3.1e-9, 2e-9),
    ],
)
def test_the_shortest_decimal(negative, positive, expected):
    scores = np.array([negative, positive])
    assert prw.Evaluation([0, 1], scores).decide("f1").thresholds == {"threshold": expected}
    low = prw.Evaluation([0, 1], -scores, direction="<=")
    assert repr(low.decide("f1").thresholds["threshold"]) == repr(0.0 - expected)


def test_a_short_decimal_flags_no_more_of_the_unlabelled_rows():
    scores = np.concatenate(
        [np.full(200, 0.01), np.linspace(0.1, 0.8712, 300), np.full(200, 0.8765)]
    )
    labels = np.array([0] * 200 + [None] * 300 + [1] * 200)
    with pytest.warns(UserWarning, match="no label"):
        ev = prw.Evaluation(labels, scores, missing="drop")
    ev.decide("recall", at_least={"precision": 0.9}, confidence_level=0.95)
    assert ev.threshold == 0.874


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ({"metric": "f1"}, "three outcomes, so it has no f1"),
        ({"metric": "total_cost"}, "needs costs"),
        ({"metric": "recall", "at_least": {"reviewed": 5}}, "limit the reviews from above"),
        ({"metric": "recall", "at_most": {"reviewed": 0.1}}, "set the limit on review_rate"),
        ({"metric": "reviewed", "confidence_level": 0.9}, "needs a constraint"),
        (
            {
                "metric": "recall",
                "at_least": {"precision": 1, "recall": 1},
                "at_most": {"reviewed": 2},
            },
            r"need at least \d+ reviews",
        ),
    ],
)
def test_a_goal_that_a_band_cannot_have(lemons, goal, message):
    band = prw.ReviewBand(lemons, low=0.2, high=0.7)
    with pytest.raises(ValueError, match=message):
        band.decide(**goal)
    assert (band.low, band.high) == (0.2, 0.7)


@pytest.mark.slow
def test_a_bands_guarantee_holds_for_both_limits_together():
    assert monitoring.band_misses(300, 0.95) <= 0.05 < 0.5 < monitoring.band_misses(100, None)
