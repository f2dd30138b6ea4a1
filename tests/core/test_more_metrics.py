"""The counts, lift, log loss, KS and the equal error rate, and metrics of one's own."""

import json
import math
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq
from scipy.stats import ks_2samp
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

import prwidgets as prw
from tests.support.widgets import every_tab, words

# Scores in tenths tie often. The last two rows give each class one row at least.
ROWS = st.lists(st.tuples(st.booleans(), st.integers(0, 10), st.integers(1, 5)), max_size=30).map(
    lambda rows: np.array([*rows, (0, 3, 1), (1, 6, 2)]).T
)
PROFIT = prw.Metric("profit", lambda c: 5 * c.tp - 2 * c.fp)
OWN_F1 = prw.Metric("own F1", lambda c: 2 * c.tp / (2 * c.tp + c.fp + c.fn))
WASTE = prw.Metric("waste", lambda c: c.fp / (c.tp + c.fp), higher_is_better=False)


@given(ROWS, st.booleans())
def test_they_equal_scikit_learn_and_scipy_under_ties_and_weights(rows, is_weighted):
    y, scores, weights = rows[0], rows[1] / 10, rows[2] if is_weighted else None
    ev = prw.Evaluation(y, scores, sample_weight=weights)
    tn, fp, fn, tp = metrics.confusion_matrix(y, scores >= 0.5, sample_weight=weights).ravel()
    fpr, tpr, thresholds = metrics.roc_curve(
        y, scores, sample_weight=weights, drop_intermediate=False
    )
    copies = np.repeat(np.arange(len(y)), 1 if weights is None else weights)
    # Along the ROC curve, fpr + tpr only rises. It is 1 where the two error rates are equal.
    at = brentq(lambda t: np.interp(t, np.arange(len(fpr)), fpr + tpr) - 1, 0, len(fpr))
    expected = {
        **{"tp": tp, "fp": fp, "fn": fn, "tn": tn},
        "lift": tp / (tp + fp) / np.average(y, weights=weights),
        "log_loss": metrics.log_loss(y, scores, sample_weight=weights),
        "ks": ks_2samp(*(scores[copies][y[copies] == c] for c in (0, 1)), method="asymp").statistic,
        "eer": np.interp(at, np.arange(len(fpr)), fpr),
    }
    assert ev.metrics(list(expected)).to_dict() == pytest.approx(expected, abs=1e-9)
    gaps = np.abs(fpr - (1 - tpr))
    assert ev.best_threshold("eer") == thresholds[np.isclose(gaps, gaps.min())].max()


@given(ROWS, st.sampled_from([0.01, 0.7]))
def test_log_loss_and_lift_follow_the_base_rate(rows, rate):
    y, scores = rows[0], rows[1] / 10
    ev = prw.Evaluation(y, scores)
    ev.prevalence = rate
    weights = np.where(y, rate / y.mean(), (1 - rate) / (1 - y.mean()))
    names = ["log_loss", "lift", "ks", "eer"]
    expected = prw.Evaluation(y, scores, sample_weight=weights).metrics(names)
    pd.testing.assert_series_equal(ev.metrics(names), expected)


def test_a_limit_on_a_count_is_met_and_described(spam):
    spam.decide("tp", at_most={"fp": 10})
    table = spam.metrics_at_thresholds("recall")
    assert spam.counts.tp == table["tp"][table["fp"] <= 10].max()
    assert "The most true positives, with " in str(prw.Explorer(spam)._record())


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("recal", "recall"),
        ("false_negativ_rate", "false_negative_rate"),
        ("false_postive", "false_positives"),
        ("fnrr", "fnr"),
        ("auroc_", "auroc"),
        *((typed, None) for typed in ("fmr", "fnmr", "fdr", "fbr", "tnp", "false_alarm_rate")),
        *((typed, None) for typed in ("false_rejection_rate", "false_omission_rate", "lr")),
    ],
)
def test_a_suggestion_never_names_the_opposite_error(lemons, typed, suggested):
    with pytest.raises(ValueError, match="There is no metric") as caught:
        lemons.metrics(typed)
    assert ("Did you mean" in str(caught.value)) == (suggested is not None)
    assert suggested is None or f"Did you mean {suggested!r}" in str(caught.value)


def test_ones_own_f1_is_the_built_in_one_everywhere(spam):
    groups = prw.Comparison.from_groups(spam, np.arange(4601) % 3, shared_threshold=False)
    weighted = prw.Evaluation([0, 1, 1, 0], [0.6, 0.7, 0.2, 0.1], sample_weight=[1, 2, 3, 4])
    for ask in (
        lambda name: spam.metrics(name),
        lambda name: weighted.metrics(name),
        lambda name: spam.metrics_at_thresholds(name),
        lambda name: spam.best_threshold(name),
        lambda name: spam.best_threshold("recall", at_least={name: 0.85}),
        lambda name: spam.threshold_stability(name, n_resamples=3),
        lambda name: groups.metrics(name),
        lambda name: groups.metrics(name, average="micro"),
        lambda name: list(groups.decide(name).thresholds.values()),
    ):
        np.testing.assert_allclose(ask(OWN_F1), ask("f1"))
    np.testing.assert_allclose(groups.intervals(OWN_F1), groups.intervals("f1"), atol=0.003)
    own, built_in = (groups.difference(0, 1, name) for name in (OWN_F1, "f1"))
    assert (own.low, own.high) == pytest.approx((built_in.low, built_in.high), abs=0.003)


def test_it_is_shown_and_saved(spam, tmp_path):
    spam.decide(PROFIT, at_most={WASTE: 0.1})
    profit = 5 * spam.counts.tp - 2 * spam.counts.fp
    readout = prw.MetricReadout(spam, [PROFIT, "recall"], formula=True, confidence_level=0.95)
    assert f"profit {profit:,}" in words(readout)
    assert "profit by threshold" in words(prw.ThresholdCurve(spam, PROFIT))
    assert "waste" in words(prw.ThresholdCurve(spam, ["recall", WASTE]))
    for model in (spam, pickle.loads(pickle.dumps(spam))):
        every_tab(prw.Explorer(model))
        prw.to_html(model, tmp_path / "page.html")
        assert "The highest profit, with waste at most 0.1" in (tmp_path / "page.html").read_text()


def test_a_saved_decision_holds_its_name_and_says_that_it_cannot_be_checked(spam, tmp_path):
    decision = spam.decide(PROFIT, at_most={WASTE: 0.2}, at_least={"recall": 0.5})
    assert list(decision.check(spam).table["status"]) == ["holds", "holds"]
    decision.save(path := tmp_path / "rule.json")
    assert json.loads(path.read_text())["goal"]["at_most"] == {"waste": 0.2}
    loaded = prw.Decision.load(path)
    check = loaded.check(spam)
    assert (loaded, list(check.table["status"])) == (decision, ["holds", "undecided"])
    assert "Only its name was saved" in str(check)
    spam.apply(loaded)
    assert "Only its name was saved" in words(prw.Explorer(spam))


def test_a_limit_on_ones_own_sum_is_scaled_to_other_rows():
    mail = prw.datasets.spam()
    whole, half = (
        prw.Evaluation("label", "score", data=rows, pos_label="spam") for rows in (mail, mail[::2])
    )
    check = whole.decide("precision", at_least={PROFIT: 6000}).check(half)
    assert check.table["limit"].item() == pytest.approx(3000, abs=1)


def test_it_scores_a_search_in_other_processes_too():
    X = np.random.default_rng(0).normal(size=(80, 2))
    y = X[:, 0] + X[:, 1] ** 2 > 1
    own, built_in = (
        cross_val_score(LogisticRegression(), X, y, scoring=prw.make_scorer(name), cv=2)
        for name in (OWN_F1, "f1")
    )
    np.testing.assert_allclose(own, built_in)
    copied = pickle.loads(pickle.dumps(prw.Metric("size", len, higher_is_better=False)))
    assert (copied.name, copied.function, copied.higher_is_better) == ("size", len, False)


def test_matches_take_it_unless_it_needs_true_negatives():
    ev = prw.Evaluation.from_matches([True, False, True], [0.9, 0.8, 0.3], n_relevant=10)
    assert ev.metrics(OWN_F1).item() == ev.f1
    with pytest.raises(ValueError, match="needs true negatives"):
        ev.metrics(prw.Metric("right", lambda c: c.tp + c.tn))


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda c: math.sqrt(c.tp), "raised TypeError.*numpy.sqrt"),
        (lambda c: c.precision, "raised AttributeError.*tp, fp, fn and tn"),
        (lambda c: c.tp.sum(), "returned a float64"),
        (lambda c: (c.tp, c.fp), "returned a tuple"),
        (lambda c: c.tp[1:], r"returned an array of shape \(3,\)"),
        (lambda c: None, "returned None"),
    ],
)
def test_a_faulty_function_gets_a_clear_error(lemons, function, message):
    for use in (lemons.metrics, lemons.decide, lambda own: prw.MetricReadout(lemons, own)):
        with pytest.raises(ValueError, match=f"metric 'mine' {message}"):
            use(prw.Metric("mine", function))
    assert lemons.threshold == 0.5


def test_names_cannot_clash_and_counts_cannot_be_changed(lemons):
    with pytest.raises(ValueError, match="built-in"):
        prw.Metric("F2", len)
    with pytest.raises(ValueError, match="Two metrics are called 'profit'"):
        lemons.metrics([PROFIT, prw.Metric("profit", lambda c: c.tp)])

    def doubled(counts):
        counts.tp *= 2
        return counts.tp

    assert lemons.metrics([prw.Metric("doubled", doubled), "tp"]).tolist() == [32, 16]
