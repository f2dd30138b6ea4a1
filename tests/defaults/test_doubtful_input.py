"""Input that would probably be misread is refused, and the nearest innocent input is not."""

import datetime
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

import prwidgets as prw
from tests.support.oracle import cells
from tests.support.widgets import words

E, MC = prw.Evaluation, prw.MulticlassEvaluation
Y, S, COUNTS = np.array([1, 1, 0, 0]), np.array([0.9, 0.4, 0.6, 0.1]), (1, 1, 1, 1)
X = np.array([[3.0], [2], [-2], [-3]])
SPAM = {"pos_label": "spam"}


@pytest.fixture(autouse=True)
def innocent_input_is_read_without_a_word():
    with warnings.catch_warnings(action="error", category=UserWarning):
        yield


@pytest.fixture(scope="module")
def sample():
    return prw.sample_to_label("score", n=400, data=prw.datasets.spam())


def test_a_sample_without_its_weights(sample):
    for make in (
        lambda: E("label", "score", data=sample, **SPAM),
        lambda: E("label", "score", data=sample, strata="stratum", **SPAM),
        lambda: E(sample["label"], sample["score"], **SPAM),
        lambda: E("label", "score", data=sample[["label", "score"]], **SPAM),
        lambda: E("label", "score", data=pl.from_pandas(sample), **SPAM),
        lambda: E("label", "score", data=pl.from_pandas(sample).lazy(), **SPAM),
        lambda: E(Y, S).decide("recall", at_most={"flag_rate": 0.5}).check(sample["score"]),
        lambda: MC.from_labels("label", "label", data=sample),
        lambda: prw.MultilabelEvaluation(np.eye(400, 2), np.eye(400, 2), data=sample),
    ):
        with pytest.raises(ValueError, match="sample_weight="):
            make()
    with pytest.raises(ValueError, match="strata needs sample_weight"):
        E(Y, S, strata=list("abab"))
    ev = E(sample["label"], sample["score"], sample_weight=sample["weight"], **SPAM)
    assert sum(cells(ev)) == pytest.approx(4601)


@pytest.mark.parametrize("lazy", [lambda rows: rows, lambda rows: pl.from_pandas(rows).lazy()])
def test_columns_that_only_have_those_names(sample, lazy):
    patients = pd.DataFrame({"y": Y, "s": S, "stratum": list("aabb"), "weight": [60, 81, 75, 75]})
    for rows in (patients, patients.assign(weight=2), patients.assign(stratum=range(4))):
        assert cells(E("y", "s", data=lazy(rows))) == COUNTS
    one_stratum = sample[sample["stratum"] == 6]
    assert sum(cells(E("label", "score", data=lazy(one_stratum), **SPAM))) == len(one_stratum)


def test_columns_whose_names_do_not_tell_their_classes():
    scores = pd.DataFrame(np.eye(3), columns=["p_win", "p_tie", "p_loss"])
    with pytest.raises(ValueError, match="labels="):
        MC(list("WTL"), scores)
    assert MC(list("WTL"), scores, labels=list("WTL")).metrics("accuracy").item() == 1
    assert MC(["win", "tie", "loss"], scores).metrics("accuracy").item() == 1
    with pytest.raises(ValueError, match="column alone"):
        E(list("WWLL"), pd.DataFrame({"p_win": S, "p_loss": 1 - S}), pos_label="W")


def test_two_columns_of_logits():
    logits = np.array([[1.0, 3], [2, 1.5], [0.5, 1], [4, 2]])
    for scores in (logits, pd.DataFrame(logits, columns=["first", "second"])):
        with pytest.raises(ValueError, match="softmax"):
            E(Y, scores)
    probabilities = softmax(logits, axis=1)
    for scores in (probabilities, probabilities.round(2), probabilities.astype("f2")):
        assert cells(E(Y, scores)) == COUNTS
    assert cells(E(Y, np.log(probabilities), threshold=np.log(0.5))) == COUNTS


def test_series_with_different_indexes():
    y = pd.Series(Y, list("abcd"))
    with pytest.raises(ValueError, match="different indexes"):
        E(y, pd.Series(S, list("ecba")))
    with pytest.raises(ValueError, match="different indexes"):
        E(y, S).costs = prw.Costs(fp=pd.Series(1, list("wxyz")))
    assert cells(E(y, pd.Series(S))) == cells(E(pd.Series(Y), pd.Series(S, y.index))) == COUNTS


def test_search_ids_in_another_case():
    def recall(qrels, run):
        return prw.RankingEvaluation.from_trec(qrels, run).metrics("recall").item()

    with pytest.raises(ValueError, match="'doc1' where qrels has 'DOC1'"):
        recall({"q": {"DOC1": 1}}, {"q": {"doc1": 1}})
    with pytest.raises(ValueError, match="'q2' where qrels has 'Q2'"):
        recall({"q1": {"a": 1}, "Q2": {"a": 1}}, {"q1": {"a": 1}, "q2": {"a": 1}})
    assert recall({"q": {"Apple": 1, "apple": 0}}, {"q": {"apple": 1}}) == 0
    assert recall({"q": {"Apple": 1}}, {"q": {"Apple": 2, "apple": 1}}) == 1


def test_scores_on_another_scale():
    decision = E(Y, S).decide("recall", at_least={"precision": 0.6})
    labels = prw.MultilabelEvaluation({"a": Y, "b": Y}, {"a": S, "b": S}).decision
    for use in (
        lambda: decision.predict([5, 30, 95]),
        lambda: decision.predict(-2.2),
        lambda: decision.check(E(Y, 100 * S)),
        lambda: E(Y, 100 * S).apply(decision),
        lambda: labels.predict(pd.DataFrame({"a": [0.5], "b": [95]})),
    ):
        with pytest.raises(ValueError, match="another scale"):
            use()
    assert decision.predict([-0.02, 1.0000001, 1.1]).tolist() == [0, 1, 1]
    assert decision.check(E(Y, S * 1.2)).status == "undecided"
    assert E(Y, 100 * S, threshold=50).decision.predict([0.5, 95]).tolist() == [0, 1]


def test_an_estimator_that_cannot_have_given_the_scores():
    with pytest.raises(ValueError, match="no predict_proba"):
        E(Y, S).decision.to_estimator(LinearSVC().fit(X, Y))
    for model in (LinearSVC().fit(X, Y), LogisticRegression().fit(X, Y)):
        assert E.from_estimator(model, X, Y).decision.to_estimator(model).predict(
            X
        ).tolist() == list(Y)


@pytest.mark.parametrize(
    "gains",
    [{"fp": -1, "fn": -5}, {"tp": 5, "tn": 1}, {"fp": -1, "fn": 5}, {"fp": 1, "fn": -np.ones(8)}],
    ids=str,
)
def test_gains_that_are_written_as_costs(gains):
    ev = E([0, 0, 0, 1, 0, 1, 1, 1], np.arange(1, 9) / 10)
    ev.costs = prw.Costs(**gains)
    for model in (ev, prw.ReviewBand(ev, low=0, high=1)):
        with pytest.raises(ValueError, match="turn their signs"):
            model.decide("total_cost")
    for costs, best in (
        (prw.Costs(fp=1, fn=5), 0.4),
        (prw.Costs(tp=-5, tn=-1), 0.4),
        # Acting on a row costs more than missing it does.
        (prw.Costs(fp=5, tp=5, fn=3), np.inf),
    ):
        ev.costs = costs
        assert ev.best_threshold("cost") == best


def test_goals_on_rows_of_one_class():
    warnings.filterwarnings("ignore", "These rows are all of one class")
    normal = E([0] * 1000, range(1000))
    for model in (normal, prw.ReviewBand(normal, low=0, high=1)):
        with pytest.raises(ValueError, match="no positive row"):
            model.decide("precision")
    with pytest.raises(ValueError, match="no positive row"):
        normal.decide("f1")
    with pytest.raises(ValueError, match="No label has a positive row"):
        prw.MultilabelEvaluation(np.zeros((4, 2)), np.column_stack([S, S])).decide("f1")
    assert normal.decide("recall", at_most={"fpr": 0.01}).thresholds == {"threshold": 990}
    assert normal.best_threshold("recall", at_most={"fpr": 0.01}, confidence_level=0.95) > 990
    assert normal.best_threshold("accuracy") == np.inf

    faulty = E([1] * 1000, range(1000))
    with pytest.raises(ValueError, match="no negative row"):
        faulty.decide("npv")
    assert faulty.best_threshold("specificity", at_least={"recall": 0.99}) == 10


def test_net_benefit_at_two_thresholds():
    both = prw.Comparison({"low": E(Y, S, threshold=0.1), "high": E(Y, S, threshold=0.4)})
    with pytest.raises(ValueError, match="ratio of the costs"):
        both.difference("low", "high", "net_benefit")
    assert both.difference("low", "high", "recall").estimate == 0
    both.thresholds = 0.4
    assert both.difference("low", "high", "net_benefit").estimate == 0


def test_a_class_that_is_never_predicted():
    ev = MC([0, 1, 2], [[0.8, 0.1, 0.1], [0.2, 0.7, 0.1], [0.1, 0.5, 0.4]])
    with pytest.warns(UserWarning, match="leaves out those that are undefined: 1 for precision"):
        assert ev.metrics("precision").attrs["left_out"] == {"precision": 1}
    with pytest.warns(UserWarning, match="1 for precision"):
        ev.report()
    assert "leave out" in words(prw.ClassificationReport(ev))
    assert ev.metrics("precision", zero_division=0).item() == 0.5
    assert ev.metrics(["recall", "accuracy"]).tolist() == [2 / 3] * 2


def test_a_stray_answer():
    with pytest.warns(UserWarning, match="'Sorry.'"):
        ev = MC.from_labels(list("abca"), [*"abc", "Sorry."], labels=list("abc"))
    assert ev.metrics("f1").item() == pytest.approx(8 / 9)
    assert (ev.metrics("coverage").item(), ev.matrix.to_numpy().sum()) == (0.75, 3)
    assert ev.rows("a", None)["y_pred"].isna().tolist() == [True]
    assert cells(ev.one_vs_rest("a")) == (1, 0, 1, 2)
    assert "no answer" in words(prw.Explorer(ev))
    for y, guess in ((list("abcd"), list("abca")), (list("abc"), list("xyz"))):
        with pytest.raises(ValueError, match="the classes are"):
            MC.from_labels(y, guess, labels=list("abc"))


def test_names_in_messages_and_of_error_rates():
    assert E(Y, [0.9, 0.4, 0.1, 0.1]).metrics(["frr", "far"]).tolist() == [0.5, 0]
    with pytest.warns(UserWarning, match="the “No” rows score higher than the “Yes” rows"):
        E(["Yes", "No"], [0.1, 0.9], pos_label="Yes")


def test_ids_that_floats_cannot_hold():
    with pytest.raises(ValueError, match="dtype='Int64'"):
        prw.Comparison.from_groups(E(Y, S), [2.0**60, 2.0**60, 1.0, 1.0])
    assert len(prw.Comparison.from_groups(E(Y, S), [2**60, 2**60 + 1, 1, 1])) == 3
    assert len(prw.Comparison.from_groups(E(Y, S), [np.inf, np.inf, 1.0, 1.0])) == 2


def test_a_list_of_images_that_cannot_be_paired():
    box = {"label": "a", "x1": 0, "y1": 0, "x2": 9, "y2": 9}
    truth = pd.DataFrame([{"image": name, **box} for name in ("b.jpg", "a.jpg")])
    pictures = [np.zeros((9, 9))] * 2
    with pytest.raises(ValueError, match="Pass a dict"):
        prw.DetectionEvaluation(truth, truth.assign(score=1), images=pictures)
    truth["image"] = [1, 0]
    assert prw.DetectionEvaluation(truth, truth.assign(score=1), images=pictures).counts.tp == 2


@pytest.mark.parametrize("freq", ["B", "SME", "-1D", "fortnight"])
def test_frequencies_that_are_no_periods(freq):
    days = [datetime.date(2026, 1, 1)] * 4
    with pytest.raises(ValueError, match="names no period"):
        prw.Comparison.from_periods(E(Y, S), days, freq=freq)
    assert len(prw.Comparison.from_periods(E(Y, S), days, freq=datetime.timedelta(days=7))) == 1
