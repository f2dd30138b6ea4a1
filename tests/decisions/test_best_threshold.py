"""The best threshold on the data at hand."""

import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.datasets import make_classification
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import FixedThresholdClassifier

import prwidgets as prw
from tests.support import oracle
from tests.support.oracle import cells, problems

SHARES = ["precision", "recall", "specificity", "npv", "fpr", "f1", "flag_rate"]
LOWER_IS_BETTER = {"fpr", "fnr", "flagged", "flag_rate", "cost"}
bounds = st.dictionaries(
    st.sampled_from(SHARES), st.sampled_from([0, 0.25, 0.5, 0.75, 1]), max_size=2
)


@settings(max_examples=400)
@given(
    problems(),
    st.sampled_from([*oracle.textbook(1, 1, 1, 1), "cost"]),
    bounds,
    bounds,
)
def test_it_equals_brute_force(problem, metric, at_least, at_most):
    y, scores, weights, _ = problem
    candidates = []
    counted = [s for place, s in enumerate(scores.tolist()) if not weights or weights[place]]
    for threshold in {*counted, math.inf}:
        tp, fp, fn, _ = counts = oracle.count(y, scores, threshold, weights)
        values = oracle.textbook(*counts)
        values["cost"] = (2 * fp + 9 * fn - tp) / sum(counts)
        if (
            math.isfinite(values[metric])
            and all(values[name] >= bound for name, bound in at_least.items())
            and all(values[name] <= bound for name, bound in at_most.items())
        ):
            merit = -values[metric] if metric in LOWER_IS_BETTER else values[metric]
            candidates.append((float(f"{merit:.13g}"), threshold))

    ev = prw.Evaluation(y, scores, sample_weight=weights)
    ev.costs = prw.Costs(fp=2, fn=9, tp=-1)
    # tests/defaults has the goals on rows of one class.
    assume(all(ev._state.data.class_totals))
    if candidates:
        assert ev.best_threshold(metric, at_least=at_least, at_most=at_most) == max(candidates)[1]
    else:
        with pytest.raises(prw.UnreachableTarget):
            ev.best_threshold(metric, at_least=at_least, at_most=at_most)
    assert ev.threshold == 0.5


def test_the_higher_of_two_best_thresholds():
    assert prw.Evaluation([0, 1, 0, 0, 1], [0.1, 0.4, 0.6, 0.6, 0.9]).best_threshold("f1") == 0.9


def test_precision_is_not_monotone():
    ev = prw.Evaluation([1, 0, 1, 1, 0], [0.9, 0.8, 0.7, 0.6, 0.5])
    assert ev.best_threshold("recall", at_least={"precision": 0.75}) == 0.6


def test_a_budget_of_alerts(spam):
    spam.threshold = spam.best_threshold("recall", at_most={"flagged": 200})
    assert 195 <= spam.metrics("flagged").item() <= 200


def test_the_search_uses_the_prevalence(spam):
    spam.prevalence = 0.1
    table = spam.metrics_at_thresholds().query("precision >= 0.9")
    best = table.loc[table["recall"] == table["recall"].max(), "threshold"].max()
    assert spam.best_threshold("recall", at_least={"precision": 0.9}) == best


def test_an_impossible_request_says_what_can_be_reached(lemons):
    with pytest.raises(prw.UnreachableTarget) as caught:
        lemons.best_threshold("f1", at_least={"precision": 0.9, "recall": 0.9})
    assert "With recall at least 0.9, the highest precision is 0.6428571" in str(caught.value)
    assert "With precision at least 0.9, the highest recall is 0.45" in str(caught.value)


@pytest.mark.parametrize(
    ("metric", "options", "message"),
    [
        ("roc_auc", {}, "does not depend on the threshold"),
        ("cost", {}, r"ev\.costs = "),
        ("recall", {"at_least": 0.9}, "Name the metric"),
        ("recall", {"at_least": {"precision": 95}}, "Write 95% as 0.95"),
        ("recall", {"atleast": {}}, "Did you mean 'at_least'"),
        ("recall", {"at_least": {"precision": 0.9}, "confidence_level": 95}, "0.95 for 95%"),
    ],
)
def test_bad_goals(lemons, metric, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lemons.best_threshold(metric, **options)


@pytest.mark.parametrize("dtype", ["f8", "f4"])
@pytest.mark.parametrize("goal", [{}, {"confidence_level": 0.9}, {"at_most": {"flagged": 0}}])
def test_scikit_learn_deploys_it_with_the_same_counts(dtype, goal):
    X, y = make_classification(1500, random_state=0)
    X = X.astype(dtype)
    model = LogisticRegression().fit(X, y)
    ev = prw.Evaluation.from_estimator(model, X, y)
    ev.threshold = ev.best_threshold("recall", at_least={"specificity": 0.95}, **goal)
    deployed = FixedThresholdClassifier(FrozenEstimator(model), threshold=ev.threshold)
    if math.isfinite(ev.threshold):
        deployed.fit(X, y)
    tn, fp, fn, tp = confusion_matrix(y, deployed.predict(X)).ravel()
    assert cells(ev) == (tp, fp, fn, tn)


def test_expected_counts_equal_weighting_the_classes(spam):
    data = prw.datasets.spam()
    weights = np.where(data["label"] == "spam", 0.02 * 4601 / 1813, 0.98 * 4601 / 2788)
    weighted = prw.Evaluation("label", "score", data=data, pos_label="spam", sample_weight=weights)
    names = [*oracle.textbook(1, 1, 1, 1), "net_benefit", "average_precision", "roc_auc", "brier"]
    seen = []
    spam.observe(lambda change: seen.append(change.new), "counts")
    spam.prevalence = 0.02
    assert cells(spam) == pytest.approx(cells(weighted))
    assert spam.metrics(names).tolist() == pytest.approx(weighted.metrics(names).tolist())
    assert spam.report().to_numpy() == pytest.approx(weighted.report().to_numpy())
    assert len(spam.rows("fp")) == 100
    spam.prevalence = None
    assert (cells(spam), len(seen)) == ((1661, 100, 152, 2688), 2)


def test_what_costs_and_base_rates_refuse():
    with pytest.raises(ValueError, match="both classes"):
        prw.Evaluation([0], [0.1]).prevalence = 0.1
    with pytest.raises(ValueError, match="finite"):
        prw.Costs(fp=math.nan)
    with pytest.raises(ValueError, match="net_benefit needs probabilities"):
        prw.Evaluation([0, 1], [-1, 4]).metrics("net_benefit")


def test_a_share_given_for_a_count_is_refused(lemons):
    with pytest.raises(ValueError, match="set the limit on flag_rate"):
        lemons.best_threshold("recall", at_most={"flagged": 0.05})
    light = prw.Evaluation([0, 1], [0.2, 0.9], sample_weight=[0.5, 0.5])
    assert light.best_threshold("recall", at_most={"flagged": 0.5}) == 0.9
