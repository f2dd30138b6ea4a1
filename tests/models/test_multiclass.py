"""Many classes, against scikit-learn and published values."""

import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.datasets import load_iris
from sklearn.svm import LinearSVC

import prwidgets as prw

LABELS = ["a", "b", "c", "d"]
ROWS = st.lists(
    st.tuples(
        st.sampled_from(LABELS),
        st.lists(st.integers(0, 5), min_size=4, max_size=4),
        st.sampled_from([0.1, 1, 2.7]),
    ),
    min_size=1,
    max_size=25,
)


@given(ROWS, st.booleans(), st.integers(0, 6), st.sampled_from([0, 1, np.nan]))
def test_it_equals_scikit_learn(rows, is_weighted, threshold, fill):
    y, scores, weights = map(np.array, zip(*rows, strict=True))
    weighted = {"sample_weight": weights if is_weighted else None}
    ev = prw.MulticlassEvaluation(y, scores, labels=LABELS, threshold=threshold, **weighted)
    said = np.where(scores.max(1) >= threshold, np.array(LABELS)[scores.argmax(1)], "none")
    report = ev.report(zero_division=fill)
    with warnings.catch_warnings(action="ignore"):
        for how in (None, "micro", "macro", "weighted"):
            theirs = metrics.precision_recall_fscore_support(
                y, said, labels=LABELS, average=how, zero_division=fill, **weighted
            )
            ours = report.loc[f"{how} avg"][:3] if how else report.loc[LABELS].T
            np.testing.assert_allclose(ours, theirs[: len(ours)], atol=1e-12)
            if how:
                np.testing.assert_allclose(ev.metrics(average=how, zero_division=fill), ours)
        whole = [metrics.accuracy_score, metrics.balanced_accuracy_score, metrics.matthews_corrcoef]
        ours = ev.metrics(["accuracy", "balanced_accuracy", "mcc"], zero_division=0)
        np.testing.assert_allclose(ours, [f(y, said, **weighted) for f in whole], atol=1e-6)
        if not np.isnan(kappa := ev.metrics("kappa").item()):
            assert kappa == pytest.approx(metrics.cohen_kappa_score(y, said, **weighted), abs=1e-9)
        np.testing.assert_allclose(
            ev.matrix, metrics.confusion_matrix(y, said, labels=LABELS, **weighted)
        )
    share = np.average(said != "none", weights=weighted["sample_weight"])
    assert ev.metrics("coverage").item() == pytest.approx(share)
    for predicted, text in (("b", "b"), (None, "none")):
        assert (
            ev.rows("a", predicted).index.tolist()
            == np.flatnonzero((y == "a") & (said == text)).tolist()
        )


def test_yardsticks_published_values(reference):
    data = pd.read_csv(reference / "hpc_cv.csv")
    ev = prw.MulticlassEvaluation("obs", ["VF", "F", "M", "L"], data=data)
    assert [round(ev.metrics("precision", average=a).item(), 3) for a in ("macro", "micro")] == [
        0.631,
        0.709,
    ]
    assert ev.metrics("average_precision").item() == pytest.approx(0.623566079, abs=5e-10)
    fold = prw.MulticlassEvaluation.from_labels(
        "obs", "pred", data=data.query("Resample == 'Fold01'")
    )
    assert fold.metrics().round(3).tolist() == [0.637, 0.548, 0.563]
    assert fold.metrics(average="weighted").round(3).tolist() == [0.697, 0.726, 0.696]
    assert round(fold.metrics("mcc").item(), 3) == 0.542


@pytest.mark.parametrize("how", ["macro", "micro", "weighted"])
def test_margins_of_an_estimator_and_their_areas(how):
    X, y = load_iris(return_X_y=True)
    model = LinearSVC().fit(X[:, :2], y)
    ev = prw.MulticlassEvaluation.from_estimator(model, X[:, :2], y)
    assert ev.metrics("accuracy").item() == pytest.approx(model.score(X[:, :2], y))
    margins = model.decision_function(X[:, :2])
    expected = metrics.roc_auc_score(np.eye(3)[y], margins, average=how)
    assert ev.metrics("roc_auc", average=how).item() == pytest.approx(expected)
    assert ev.one_vs_rest(1).counts == prw.Evaluation(y == 1, margins[:, 1], threshold=0).counts


def test_columns_are_matched_to_classes_or_refused():
    y, scores = ["dog", "cat"], [[0.9, 0.1], [0.2, 0.8]]
    named = prw.MulticlassEvaluation(y, pd.DataFrame(scores, columns=["dog", "cat"]))
    assert named.metrics("accuracy").item() == 1
    with pytest.raises(ValueError, match="3 columns, but there are 2 classes"):
        prw.MulticlassEvaluation([1, 2], [[1, 0, 0], [0, 1, 0]])
    with pytest.raises(ValueError, match="Did you mean 'cat'"):
        prw.MulticlassEvaluation(["dog", "cta"], scores, labels=["dog", "cat"])
    with pytest.raises(ValueError, match="one column"):
        prw.MulticlassEvaluation(y, [0.1, 0.2])
    with pytest.raises(ValueError, match=r"missing in 1 row \(row 1\)"):
        prw.MulticlassEvaluation(y, [[0.9, 0.1], [np.nan, 0.8]])


def test_labels_as_typed_are_merged_with_a_warning():
    with pytest.warns(UserWarning, match="as 'cat'"):
        ev = prw.MulticlassEvaluation.from_labels(["cat", "Cat ", "dog", "owl"], ["cat"] * 4)
    assert ev.matrix["cat"].to_dict() == {"cat": 2, "dog": 1, "owl": 1}


def test_an_id_is_refused_as_a_class():
    with pytest.raises(ValueError, match="the most is 2,000"):
        prw.MulticlassEvaluation.from_labels(range(5000), range(5000))


def test_pickling_keeps_the_settings():
    ev = prw.MulticlassEvaluation(["a", "b"], [[3, 1], [2, 1]], threshold=2.5, name="Pets")
    ev.selection = "b", None
    twin = pickle.loads(pickle.dumps(ev))
    assert (repr(twin), twin.selection, len(twin.rows("b", None))) == (repr(ev), ("b", None), 1)
