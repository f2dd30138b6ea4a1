"""Intervals against published values, SciPy, a quadratic DeLong and known truth."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit, logit
from scipy.stats import binomtest, bootstrap, norm
from sklearn.metrics import average_precision_score

import prwidgets as prw
from tests.support import oracle
from tests.support.populations import Population


def ends(ev, name, **options):
    return ev.intervals(name, **options).loc[name, ["low", "high"]].tolist()


@pytest.mark.parametrize(
    ("hits", "trials", "wilson", "exact"),
    [
        (81, 263, [0.2553, 0.3662], [0.2527, 0.3676]),
        (15, 148, [0.0624, 0.1605], [0.0578, 0.1617]),
        (0, 20, [0, 0.1611], [0, 0.1684]),
        (1, 29, [0.0061, 0.1718], [0.0009, 0.1776]),
    ],
)
def test_newcombes_examples(hits, trials, wilson, exact):
    ev = prw.Evaluation.from_counts(tp=hits, fp=trials - hits, fn=5, tn=5)
    assert np.round(ends(ev, "precision"), 4).tolist() == wilson
    assert np.round(ends(ev, "precision", method="exact"), 4).tolist() == exact


@given(
    st.integers(0, 500),
    st.integers(1, 500),
    st.sampled_from(["wilson", "exact"]),
    st.floats(0.5, 0.999),
)
def test_proportions_equal_scipy(tn, fp, method, level):
    ev = prw.Evaluation.from_counts(tp=1, fp=fp, fn=1, tn=tn)
    expected = binomtest(fp, fp + tn).proportion_ci(level, method)
    assert ends(ev, "fpr", method=method, confidence_level=level) == pytest.approx(expected)


@settings(max_examples=25)
@given(oracle.problems())
def test_every_interval_holds_its_estimate(problem):
    y, scores, weights, threshold = problem
    ev = prw.Evaluation(y, scores, sample_weight=weights, threshold=threshold)
    table = ev.intervals(["precision", "recall", "f1", "mcc", "flagged"])
    assert table.isna().eq(table["estimate"].isna(), axis=0).all(axis=None)
    assert table.dropna().eval("low <= estimate <= high and low < high").all()


def test_delong_equals_the_quadratic_computation_under_ties():
    y, scores = Population(0.3, 1, grain=0.5).draw(np.random.default_rng(0), 200)
    wins = (np.sign(scores[y][:, None] - scores[~y]) + 1) / 2
    variance = wins.mean(1).var(ddof=1) / y.sum() + wins.mean(0).var(ddof=1) / (~y).sum()
    area = wins.mean()
    on_logit = expit(norm.interval(0.95, logit(area), variance**0.5 / (area * (1 - area))))
    angles = norm.interval(0.95, np.arcsin(area**0.5), (variance / (4 * area * (1 - area))) ** 0.5)
    expected = [on_logit[0], np.sin(angles[1]) ** 2]
    assert ends(prw.Evaluation(y, scores), "roc_auc") == pytest.approx(expected)


def test_the_base_rate_has_wilsons_interval_at_any_threshold(spam):
    expected = binomtest(1813, 4601).proportion_ci(method="wilson")
    for spam.threshold in (0.1, 0.9):
        assert ends(spam, "base_rate") == pytest.approx(expected)
    with pytest.raises(ValueError, match="same at every threshold"):
        spam.best_threshold("base_rate")
    spam.prevalence = 0.02
    assert spam.intervals("base_rate").iloc[0].tolist() == pytest.approx([0.02] * 3)


def test_a_few_perfect_rows_do_not_pass_for_certainty():
    table = prw.Evaluation([1, 1, 1, 0, 0, 0], [6, 5, 4, 3, 2, 1], threshold=4).intervals(
        ["precision", "f1", "mcc", "roc_auc", "average_precision"]
    )
    assert (table["estimate"] == 1).all()
    assert (table["low"] < 0.7).all()


def test_the_bootstrap_of_rows_is_close_to_scipys():
    y, scores = Population(0.3, 1.5).draw(np.random.default_rng(0), 600)
    theirs = bootstrap(
        (y, scores), average_precision_score, paired=True, n_resamples=600, method="percentile",
        random_state=0,
    )  # fmt: skip
    ours = ends(prw.Evaluation(y, scores), "average_precision")
    assert ours == pytest.approx(theirs.confidence_interval, abs=0.015)


def test_the_seed_decides_the_bootstrap(lemons):
    names = ["f1", "brier"]
    pd.testing.assert_frame_equal(lemons.intervals(names), lemons.intervals(names))
    assert (lemons.intervals(names)["low"] != lemons.intervals(names, random_state=1)["low"]).all()
    assert ends(lemons, "f1") == lemons.intervals(["mcc", "f1"]).iloc[1, 1:].tolist()


def test_the_size_of_the_weights_does_not_narrow_an_interval(lemons):
    fruit = prw.datasets.lemons()
    heavy = prw.Evaluation(
        "label", "score", data=fruit, pos_label="lemon", sample_weight=[1e6] * 40
    )
    assert ends(heavy, "precision") == pytest.approx(ends(lemons, "precision"), abs=0.03)
    with pytest.raises(ValueError, match="whole counts"):
        heavy.intervals(method="exact")


def test_intervals_come_from_the_real_counts_at_any_prevalence(spam):
    recall = ends(spam, "recall")
    spam.prevalence = 0.001
    assert ends(spam, "recall") == recall


@pytest.mark.parametrize(("name", "prevalence"), [("f1", None), ("mcc", None), ("precision", 0.02)])
@pytest.mark.bulk
def test_bootstrap_intervals_cover_the_truth(name, prevalence):
    shares = np.array(Population(0.3, 1.5).cells(0.8))
    truth = shares * ([0.02 / 0.3, 0.98 / 0.7] * 2 if prevalence else 1)
    truth, covered = oracle.textbook(*truth)[name], []
    for tp, fp, fn, tn in np.random.default_rng(0).multinomial(150, shares, size=500):
        ev = prw.Evaluation.from_counts(tp=tp, fp=fp, fn=fn, tn=tn)
        ev.prevalence = prevalence
        low, high = ends(ev, name)
        covered.append(low <= truth <= high)
    assert 0.92 < np.mean(covered) < 0.98
