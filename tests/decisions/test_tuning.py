"""`make_scorer` and `threshold_stability`."""

import pickle

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import GridSearchCV, cross_val_score

import prwidgets as prw
from tests.support import oracle
from tests.support.populations import Population

X, CODES = make_classification(300, flip_y=0.1, random_state=0)
Y = np.array(["fraud", "ok"])[CODES]


def recall_at_precision(estimator, features, y):
    scores = estimator.predict_proba(features)[:, 0]
    precision, recall, _ = precision_recall_curve(y, scores, pos_label="fraud")
    return recall[precision >= 0.9].max()


@pytest.mark.parametrize("n_jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_scorer_tunes_as_one_written_with_scikit_learn_does(n_jobs):
    scorer = prw.make_scorer("recall", at_least={"precision": 0.9}, pos_label="fraud")
    scores = cross_val_score(LogisticRegression(), X, Y, scoring=scorer, n_jobs=n_jobs)
    assert scores == pytest.approx(
        cross_val_score(LogisticRegression(), X, Y, scoring=recall_at_precision)
    )
    scoring = {"ours": scorer, "theirs": recall_at_precision}
    search = GridSearchCV(
        LogisticRegression(), {"C": [1e-3, 10]}, scoring=scoring, refit="ours", n_jobs=n_jobs
    )
    results = pickle.loads(pickle.dumps(search.fit(X, Y))).cv_results_
    assert results["mean_test_ours"] == pytest.approx(results["mean_test_theirs"])
    assert b"prwidgets._" not in pickle.dumps(scorer)


@pytest.mark.parametrize(("name", "theirs"), [("roc_auc", "roc_auc"), ("brier", "neg_brier_score")])
def test_higher_is_always_better(name, theirs):
    ours = cross_val_score(LogisticRegression(), X, CODES, scoring=prw.make_scorer(name))
    assert ours == pytest.approx(cross_val_score(LogisticRegression(), X, CODES, scoring=theirs))


def test_a_model_that_cannot_meet_the_goal_gets_the_worst_score():
    useless, limit = DummyClassifier().fit(X, CODES), {"at_least": {"precision": 0.9}}
    assert [prw.make_scorer(name, **limit)(useless, X, CODES) for name in ("recall", "fnr")] == [
        0,
        -1,
    ]


@pytest.mark.parametrize(
    ("name", "limits", "message"),
    [
        ("recal", {}, "Did you mean"),
        ("cost", {}, "no costs"),
        ("roc_auc", {"at_least": {"recall": 0.5}}, "does not depend"),
    ],
)
def test_a_bad_scorer_is_refused_before_any_fit(name, limits, message):
    with pytest.raises(ValueError, match=message):
        prw.make_scorer(name, **limits)


@pytest.mark.parametrize("direction", [">=", "<="])
def test_each_resample_is_a_search_on_rows_drawn_again(direction):
    y, scores = Population(0.4, 1, grain=0.25).draw(np.random.default_rng(0), 60)
    sign, random = -1 if direction == "<=" else 1, np.random.default_rng(5)
    ev = prw.Evaluation(y, sign * scores, direction=direction)
    table = ev.threshold_stability("youden_j", n_resamples=10, random_state=5)
    assert (list(table.columns), ev.threshold) == (["threshold", "apparent", "out_of_bag"], 0.5)
    for threshold, apparent, out_of_bag in table.to_numpy():
        times = np.bincount(random.choice(60, 60), minlength=60)

        def youden(cut, weights):
            return oracle.textbook(*oracle.count(y, scores, cut, weights.tolist()))["youden_j"]

        assert apparent == pytest.approx(max(youden(cut, times) for cut in scores))
        assert apparent == pytest.approx(youden(sign * threshold, times))
        assert out_of_bag == pytest.approx(youden(sign * threshold, 1 * (times == 0)))


def test_out_of_bag_is_nearer_the_truth_than_the_best_on_the_data():
    population, random, errors = Population(0.4, 1), np.random.default_rng(0), []
    for _ in range(60):
        ev = prw.Evaluation(*population.draw(random, 60))
        ev.decide("youden_j")
        truth = oracle.textbook(*population.cells(ev.threshold))["youden_j"]
        out_of_bag = ev.threshold_stability("youden_j", n_resamples=30)["out_of_bag"].mean()
        errors.append([ev.metrics("youden_j").item() - truth, out_of_bag - truth])
    on_the_data, out_of_bag = np.mean(errors, axis=0)
    assert abs(out_of_bag) < 0.04 < 0.08 < on_the_data


def test_clusters_are_left_out_whole():
    y, scores = Population(0.4, 1).draw(np.random.default_rng(0), 80)
    copied = prw.Evaluation(y.repeat(5), scores.repeat(5), cluster=np.arange(80).repeat(5))
    tables = [
        ev.threshold_stability("f1", n_resamples=5) for ev in (copied, prw.Evaluation(y, scores))
    ]
    assert tables[0].to_numpy() == pytest.approx(tables[1].to_numpy())


def test_limits_get_columns_and_failures_are_counted():
    ev = prw.Evaluation([0, 1, 0, 0, 1] * 2, np.arange(10))
    with pytest.warns(UserWarning, match=r"In \d+ of 200 resamples no threshold met the goal"):
        table = ev.threshold_stability("recall", at_least={"precision": 0.9})
    assert table["apparent_precision"].min() >= 0.9 > table["out_of_bag_precision"].mean()
