"""Several labels a row, against scikit-learn."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import prwidgets as prw

AVERAGES = ("micro", "macro", "weighted", "samples")
pytestmark = pytest.mark.filterwarnings("ignore:.*(leaves out|ill-defined|No positive|ROC AUC is)")


def simulated(seed, rows=40, is_weighted=False):
    """Four labels with tied scores. The last has no positives."""
    random = np.random.default_rng(seed)
    y = random.random((rows, 4)) < [0.5, 0.3, 0.1, 0]
    scores = np.round(0.3 * y + 0.7 * random.random(y.shape), 1)
    return y, scores, random.integers(0, 4, rows) / 2 + np.eye(rows)[0] if is_weighted else None


@given(st.integers(0, 10_000), st.booleans(), st.sampled_from([0, 1, np.nan]))
def test_every_average_is_scikit_learns(seed, is_weighted, fill):
    y, scores, weights = simulated(seed, is_weighted=is_weighted)
    ev = prw.MultilabelEvaluation(y, scores, sample_weight=weights, threshold={0: 0.3, 2: 0.8})
    flags, report = scores >= [0.3, 0.5, 0.8, 0.5], ev.report(zero_division=fill)
    for how in AVERAGES:
        options = {"average": how, "sample_weight": weights}
        wanted = metrics.precision_recall_fscore_support(y, flags, zero_division=fill, **options)
        found = ev.metrics(average=how, zero_division=fill)
        np.testing.assert_allclose(found, wanted[:3])
        np.testing.assert_allclose(report.loc[f"{how} avg"].iloc[:3], found)
        area = ev.metrics("average_precision", average=how, zero_division=0).item()
        assert area == pytest.approx(metrics.average_precision_score(y, scores, **options))
    assert report["threshold"].iloc[:4].tolist() == [0.3, 0.5, 0.8, 0.5]
    np.testing.assert_allclose(
        report["support"].iloc[:4], (1 if weights is None else weights) * y.T @ np.ones(40)
    )


@pytest.mark.parametrize("how", AVERAGES)
def test_roc_auc_is_scikit_learns(how):
    y, scores, weights = simulated(1, rows=200, is_weighted=True)
    y[:, 3] = ~y[:, 0]
    found = prw.MultilabelEvaluation(y, scores, sample_weight=weights).metrics("auc", average=how)
    wanted = metrics.roc_auc_score(y, scores, average=how, sample_weight=weights)
    assert found.item() == pytest.approx(wanted)


@pytest.mark.filterwarnings("error")
def test_an_average_says_what_it_leaves_out():
    ev = prw.MultilabelEvaluation(*simulated(0)[:2])
    with pytest.warns(UserWarning, match="Of 4 labels.*1 for recall"):
        assert ev.metrics("recall").attrs == {"left_out": {"recall": 1}}
    assert ev.metrics("recall", average="weighted").attrs == {}


def test_a_gap_leaves_a_row_out_of_that_label_only():
    y = pd.DataFrame({"a": [1, 0, None, 1], "b": [1, 1, 0, 0]}, index=list("wxyz"))
    scores = [[0.9, 0.9], [0.8, np.nan], [0.9, 0.9], [0.1, 0.1]]
    with pytest.raises(ValueError, match=r"missing for 'a' in 1 row \(row 'y'\)"):
        prw.MultilabelEvaluation(y, scores)
    ev = prw.MultilabelEvaluation(y, scores, missing="drop")
    assert ev["a"].counts == prw.Counts(tp=1, fp=1, fn=1, tn=0)
    assert ev["b"].counts == prw.Counts(tp=1, fp=1, fn=0, tn=1)
    assert ev["b"].rows("fp").index.tolist() == ["y"]
    assert ev.metrics("accuracy", average="samples").item() == (1 + 0 + 0 + 0.5) / 4
    with pytest.warns(UserWarning, match="leaves out 2 rows"):
        assert ev.any_label().counts == prw.Counts(tp=1, fp=0, fn=1, tn=0)


def test_any_label_keeps_weights_and_clusters():
    y, scores, weights = simulated(2, rows=400, is_weighted=True)
    options = {"sample_weight": weights, "cluster": np.arange(400) // 4}
    ev = prw.MultilabelEvaluation(y, scores, threshold=0.7, **options)
    wanted = prw.Evaluation.from_labels(y.any(axis=1), (scores >= 0.7).any(axis=1), **options)
    pd.testing.assert_frame_equal(ev.any_label().intervals(), wanted.intervals())


def test_thresholds_change_together_or_not_at_all():
    ev, seen = prw.MultilabelEvaluation(*simulated(0)[:2], labels=list("abcd")), []
    ev["a"].observe(lambda change: seen.append(ev["b"].threshold), "threshold")
    ev.thresholds = 0.2
    ev.thresholds = pd.Series({"c": 0.9})
    for wrong, error in (({"a": 0.1, "e": 1}, KeyError), ({"a": 0.1, "b": np.nan}, ValueError)):
        with pytest.raises(error):
            ev.thresholds = wrong
    with pytest.raises(TypeError, match=r"Assign to \.thresholds itself"):
        ev.thresholds["a"] = 0.1
    assert (ev.thresholds, seen) == ({"a": 0.2, "b": 0.2, "c": 0.9, "d": 0.2}, [0.2])


@pytest.mark.parametrize("clone", [copy.copy, lambda ev: pickle.loads(pickle.dumps(ev))])
def test_a_copy_is_whole_and_apart(clone):
    ev = prw.MultilabelEvaluation(*simulated(0)[:2], data={"text": range(40)}, name="Tags")
    decision = ev.decide("f1", average="micro")
    other = clone(ev)
    assert other.decision == decision
    assert other[0].rows("tp").equals(ev[0].rows("tp"))
    other[0].threshold = 0.123
    assert (ev.decision, "set by hand" in repr(other.decision)) == (decision, True)
