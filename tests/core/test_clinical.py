"""Likelihood ratios, the odds ratio and net benefit, against other libraries."""

import bqplot
import numpy as np
import pytest
from scipy.stats import contingency
from sklearn.metrics import class_likelihood_ratios

import prwidgets as prw
from tests.support import monitoring

MAIL = prw.datasets.spam()
THRESHOLDS = [0.05, 0.2, 0.35, 0.6, 0.9]
# From dcurves 1.1.7, which cannot be installed beside pandas 3.
NET_BENEFITS = {
    "all": [0.3621523925, 0.242555966094, 0.067761189039, -0.514888067811, -5.059552271245],
    "baseline_score": [
        0.377252084787,
        0.353184090415,
        0.335796565964,
        0.293414475114,
        0.143881764834,
    ],
    "score": [0.38104988618, 0.367800478157, 0.354722217578, 0.329058900239, 0.252988480765],
}


def evaluate(column, **options):
    return prw.Evaluation("label", column, data=MAIL, pos_label="spam", **options)


@pytest.mark.parametrize("weights", [None, MAIL["longest_capitals"]], ids=["rows", "weights"])
@pytest.mark.parametrize("threshold", THRESHOLDS)
def test_likelihood_ratios_are_scikit_learns(threshold, weights):
    expected = class_likelihood_ratios(
        MAIL["label"] == "spam", MAIL["score"] >= threshold, sample_weight=weights
    )
    ev = evaluate("score", threshold=threshold, sample_weight=weights)
    for ev.prevalence in (None, 0.01):
        found = ev.metrics(["LR+", "LR−", "diagnostic_odds_ratio"]).tolist()
        assert found == pytest.approx([*expected, expected[0] / expected[1]])


def test_their_intervals_are_the_log_methods():
    table = prw.Evaluation.from_counts(tp=81, fp=58, fn=4, tn=92).intervals(
        ["lr+", "lr-", "diagnostic_odds_ratio"]
    )
    expected = [
        contingency.relative_risk(81, 85, 58, 150).confidence_interval(),
        contingency.relative_risk(4, 85, 92, 150).confidence_interval(),
        contingency.odds_ratio([[81, 4], [58, 92]], kind="sample").confidence_interval(),
    ]
    assert table[["low", "high"]].to_numpy() == pytest.approx(np.array(expected))


def test_an_empty_cell_gives_undefined_or_a_range_from_0():
    table = prw.Evaluation.from_counts(tp=20, fp=0, fn=0, tn=30).intervals(["lr+", "lr-"])
    assert table.loc["lr+"].isna().all()
    assert table.loc["lr-", "low"] == 0 < 0.1 < table.loc["lr-", "high"] < 0.2


@pytest.mark.slow
def test_their_intervals_cover_in_a_small_study():
    assert monitoring.ratio_coverage(400, 20, 40, 0.8, 0.2).min() >= 0.92


@pytest.mark.parametrize("column", ["score", "baseline_score"])
def test_net_benefit_is_dcurves(column):
    found = evaluate(column).metrics_at_thresholds("net_benefit", thresholds=THRESHOLDS)
    assert found["net_benefit"].tolist() == pytest.approx(NET_BENEFITS[column], abs=1e-11)


@pytest.mark.parametrize("columns", [["score"], ["score", "baseline_score"]], ids=len)
def test_a_decision_curve_draws_those_numbers(columns):
    model = prw.Comparison({column: evaluate(column) for column in columns})
    view = prw.ThresholdCurve(model if len(columns) > 1 else model["score"], "net_benefit")
    treat_all, treat_none, *curves = (m for m in view.figure.marks if type(m) is bqplot.Lines)
    assert treat_none.y.tolist() == [0, 0]
    assert np.interp(THRESHOLDS[:3], treat_all.x, treat_all.y) == pytest.approx(
        NET_BENEFITS["all"][:3], abs=1e-3
    )
    for column, curve in zip(columns, curves, strict=True):
        assert np.interp(THRESHOLDS, curve.x, curve.y) == pytest.approx(
            NET_BENEFITS[column], abs=0.004
        )


def test_a_decision_curve_falls_between_two_scores():
    ev = prw.Evaluation([0, 0, 0, 1] * 5 + [0, 1, 1, 1] * 5, [0.2] * 20 + [0.8] * 20)
    curve = [
        m for m in prw.ThresholdCurve(ev, "net_benefit").figure.marks if type(m) is bqplot.Lines
    ][-1]
    assert np.interp(0.5, curve.x, curve.y) == pytest.approx((15 - 5) / 40, abs=0.005)
