"""Evaluation.from_cv beside scikit-learn's cross_val_predict."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from scipy.stats import norm
from sklearn import model_selection as splitters
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import prwidgets as prw
from tests.support import refits
from tests.support.records import record
from tests.support.widgets import open_tab, panels, words

ARRAY, IS_ILL = refits.draw(np.random.default_rng(5000), 600)
X = pd.DataFrame(ARRAY, index=np.arange(600)[::-1] * 3).add_prefix("x")
Y = pd.Series(np.where(IS_ILL, "ill", "well"), index=X.index)
WARDS = X.assign(ward=np.resize(list("abc"), 600))
PATIENTS = np.arange(600) // 4
LOGISTIC, TREE = LogisticRegression(), DecisionTreeClassifier(random_state=0)
GUARANTEE = {"at_least": {"recall": 0.8}, "confidence_level": 0.95}


def from_cv(estimator=LOGISTIC, features=X, **options):
    return prw.Evaluation.from_cv(estimator, features, Y, pos_label="ill", **options)


def scores_of(ev):
    return ev._state.data.rows.scores


@pytest.mark.parametrize(
    ("estimator", "features", "options"),
    [
        (LOGISTIC, X, {}),
        (LOGISTIC, ARRAY.tolist(), {"n_jobs": 2}),
        (LOGISTIC, sparse.coo_matrix(ARRAY), {}),
        (LOGISTIC, pl.from_numpy(ARRAY), {"cv": splitters.KFold(3, shuffle=True, random_state=0)}),
        (splitters.GridSearchCV(TREE, {"max_depth": [2, 4]}, cv=2), X, {"cv": 3}),
        (
            make_pipeline(
                make_column_transformer((OneHotEncoder(), ["ward"]), remainder="passthrough"),
                LOGISTIC,
            ),
            WARDS,
            {},
        ),
    ],
    ids=["frame", "lists in parallel", "sparse", "polars", "search", "pipeline"],
)
def test_the_scores_are_those_of_cross_val_predict(estimator, features, options):
    expected = cross_val_predict(estimator, features, Y, method="predict_proba", **options)
    assert scores_of(from_cv(estimator, features, **options)) == pytest.approx(expected[:, 0])
    assert not hasattr(estimator, "classes_")


def test_a_kernel_and_a_decision_function():
    kernel, machine = ARRAY @ ARRAY.T, SVC(kernel="precomputed")
    ev = from_cv(machine, kernel)
    expected = cross_val_predict(machine, kernel, Y, method="decision_function")
    assert scores_of(ev) == pytest.approx(-expected)
    assert ev.threshold == 0


def test_rows_have_their_fold_and_slices_leave_it_out():
    ev = from_cv()
    folds = ev.rows()["fold"]
    for number, (_, test) in enumerate(splitters.StratifiedKFold().split(X, Y), 1):
        assert list(folds.index[folds == number]) == list(X.index[test])
    assert ev.slices().attrs["left_out"] == {"fold": "it names the folds"}
    assert "fold" not in X


def test_a_cluster_stays_in_one_fold():
    ev = from_cv(cluster=PATIENTS)
    assert ev.rows()["fold"].groupby(PATIENTS).nunique().max() == 1
    assert ev.decision.to_dict()["data"]["clusters"] == 150


def test_repeats_count_once():
    once = list(splitters.StratifiedKFold().split(X, Y))
    single, triple = from_cv(cv=once), from_cv(cv=3 * once)
    assert "up to 3 times" in words(prw.ConfusionMatrix(triple))
    assert triple.counts.tp == 3 * single.counts.tp
    widths = [np.ptp(ev.intervals("recall").to_numpy()) for ev in (single, triple)]
    assert 0.95 < widths[1] / widths[0] < 1.3


def test_rows_that_no_split_tests_are_reported():
    with pytest.warns(UserWarning, match="100 of the 600 rows are in no test fold"):
        ev = from_cv(cv=splitters.TimeSeriesSplit())
    assert list(ev.rows().index) == list(X.index[100:])
    assert "100 rows were in no test fold" in ev.decision.to_dict()["data"]["cross_validation"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cv": splitters.KFold(7), "cluster": PATIENTS}, "StratifiedGroupKFold"),
        ({"cv": splitters.GroupKFold()}, "Pass that as cluster"),
        ({"cv": [(np.arange(600), np.arange(10))]}, "also trains on"),
        ({"cv": [(np.flatnonzero(IS_ILL), np.flatnonzero(~IS_ILL))]}, "only one class"),
        ({"cv": []}, "no splits"),
        ({"features": X.sort_index()}, "order|index"),
        ({"features": X[:10]}, "X has 10 rows"),
    ],
)
def test_what_would_give_wrong_scores_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        from_cv(**options)


def test_a_stable_model_gets_a_guarantee_and_its_record_says_how_it_was_scored(tmp_path):
    ev = from_cv()
    ev.decide("precision", **GUARANTEE).save(tmp_path / "rule.json")
    said = "Out of fold, from 5 fits of LogisticRegression under StratifiedKFold"
    assert prw.Decision.load(tmp_path / "rule.json").to_dict()["data"]["cross_validation"] == said
    prw.to_html(ev, tmp_path / "page.html")
    assert said in record((tmp_path / "page.html").read_text(encoding="utf-8"))


def filtered(ev):
    ev.update(data=ev.rows().drop(columns="outcome")[:500])
    return ev


@pytest.mark.parametrize(
    "derive",
    [
        lambda ev: ev,
        lambda ev: pickle.loads(pickle.dumps(ev)),
        lambda ev: prw.Comparison.from_groups(ev, WARDS["ward"])["a"],
        filtered,
    ],
    ids=["itself", "pickled", "a group", "filtered"],
)
def test_a_tree_gets_no_guarantee(derive):
    with pytest.raises(ValueError, match="cannot give a guarantee for this model"):
        derive(from_cv(TREE)).decide("precision", **GUARANTEE)


def test_other_scores_are_no_longer_said_to_be_out_of_fold():
    ev = from_cv(TREE)
    explorer = prw.Explorer(ev)
    open_tab(explorer, "Folds")
    ev.update(y_score="x0")
    assert "cross_validation" not in ev.decide("precision", **GUARANTEE).to_dict()["data"]
    assert "No fold can be drawn" in words(open_tab(explorer, "Folds"))


def test_a_difference_is_paired_and_has_nadeau_and_bengios_correction():
    folded = {"all": from_cv(), "some": from_cv(features=X.iloc[:, :5])}
    fixed = {key: prw.Evaluation(IS_ILL, scores_of(ev)) for key, ev in folded.items()}
    ours, plain = (prw.Comparison(m).difference("all", "some", "roc_auc") for m in (folded, fixed))
    assert ours.method == "paired DeLong, corrected for cross-validation"
    assert ours.high - ours.low == pytest.approx(1.5 * (plain.high - plain.low))
    assert norm.isf(ours.p_value / 2) == pytest.approx(norm.isf(plain.p_value / 2) / 1.5)


def test_the_folds_tab_rings_each_folds_best_threshold():
    ev = from_cv()
    (view,) = panels(open_tab(prw.Explorer(ev), "Folds"))
    (rings,) = view._panel.chart(ev._state).scatters
    folds = ev.rows()["fold"].to_numpy()
    for number, value in enumerate(rings.y, 1):
        is_in = folds == number
        precision, recall, _ = precision_recall_curve(IS_ILL[is_in], scores_of(ev)[is_in])
        assert value == pytest.approx(np.max(2 * precision * recall / (precision + recall + 1e-12)))
    assert len(rings.y) == 5


@pytest.mark.slow
def test_a_guarantee_holds_after_the_refit():
    misses = np.array([refits.guarantees(LOGISTIC, 600, 3000 + seed) for seed in range(40)], float)
    assert np.isnan(misses).mean() < 0.3
    assert (misses == 1).mean() <= 0.075


@pytest.mark.parametrize("pos_label", [0, 1])
def test_a_tied_vote_counts_as_it_does_in_predict(pos_label):
    random = np.random.default_rng(0)
    features, y = random.normal(size=(200, 2)), random.integers(2, size=200)
    ev = prw.Evaluation.from_cv(KNeighborsClassifier(4), features, y, pos_label=pos_label)
    predicted = cross_val_predict(KNeighborsClassifier(4), features, y)
    assert ev.counts == prw.Evaluation.from_labels(y, predicted, pos_label=pos_label).counts
