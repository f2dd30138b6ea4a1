"""The guaranteed threshold, against populations whose truth is known."""

import re

import numpy as np
import pytest
from scipy.stats import binom, binomtest

import prwidgets as prw
from prwidgets._stats.guarantee.binomial import p_values
from prwidgets._stats.guarantee.evidence import Trials
from tests.support.populations import Population, chooser, trial

PRECISION = {"at_least": {"precision": 0.9}}


@pytest.mark.parametrize(
    ("population", "metric", "bounds"),
    [
        pytest.param(Population(0.3, 2.5), "recall", PRECISION, id="precision"),
        # One of the few thresholds has a true precision just under this target.
        pytest.param(
            Population(0.3, 2.5, grain=0.5), "recall", {"at_least": {"precision": 0.93}}, id="ties"
        ),
        pytest.param(Population(0.3, 3, mislabelled=0.02), "recall", PRECISION, id="mislabelled"),
        pytest.param(Population(0.3, 2), "precision", {"at_least": {"recall": 0.9}}, id="recall"),
        pytest.param(Population(0.3, 2), "recall", {"at_most": {"fpr": 0.05}}, id="fpr"),
        pytest.param(Population(0.3, 2), "specificity", {"at_least": {"npv": 0.95}}, id="npv"),
        pytest.param(
            Population(0.3, 3), "f1", {"at_least": {"precision": 0.9, "recall": 0.7}}, id="both"
        ),
    ],
)
@pytest.mark.bulk
def test_it_misses_no_more_often_than_promised(population, metric, bounds):
    sure = chooser(metric, confidence_level=0.95, **bounds)
    miss_rate, recall = trial(population, 1000, 400, sure, **bounds)
    # The count that a method with a true rate of 5% stays under, 99 times in 100.
    assert miss_rate * 400 <= binom.ppf(0.99, 400, 0.05)
    assert recall > 0.35


def test_the_plain_choice_misses_about_half_the_time():
    miss_rate, _ = trial(
        Population(0.3, 2.5), 1000, 400, chooser("recall", **PRECISION), **PRECISION
    )
    assert 0.4 < miss_rate < 0.65


@pytest.mark.bulk
def test_a_model_that_is_just_short_everywhere_is_rarely_passed():
    random, choose = np.random.default_rng(0), chooser("recall", confidence_level=0.95, **PRECISION)
    given = [choose(random.random(2000) < 0.899, random.random(2000)) for _ in range(600)]
    assert sum(threshold is not None for threshold in given) <= binom.ppf(0.99, 600, 0.05)


def test_a_recall_guarantee_is_the_exact_binomial_bound(spam):
    spam.threshold = spam.best_threshold(
        "specificity", at_least={"recall": 0.9}, confidence_level=0.95
    )
    tp = spam.counts.tp
    lowest = [binomtest(k, 1813, alternative="greater").proportion_ci().low for k in (tp - 1, tp)]
    assert lowest[0] < 0.9 <= lowest[1]


def test_the_shortcut_for_p_values_changes_no_decision():
    trials = np.repeat(np.arange(1, 3000, 7), 60)
    mistakes = np.random.default_rng(0).integers(0, trials // 6 + 1)
    exact, quick = binom.cdf(mistakes, trials, 0.1), p_values(Trials(mistakes, trials, 0.1), 1e-4)
    for level in (1e-4, 0.01, 0.3):
        assert ((exact <= level) == (quick <= level)).all()


def test_the_order_of_the_rows_does_not_matter(spam):
    shuffled = prw.datasets.spam().sample(frac=1, random_state=0)
    twin = prw.Evaluation("label", "score", data=shuffled, pos_label="spam")
    goal = {"confidence_level": 0.95, **PRECISION}
    assert twin.best_threshold("recall", **goal) == spam.best_threshold("recall", **goal)


@pytest.mark.parametrize(
    ("metric", "bounds"), [("recall", PRECISION), ("precision", {"at_least": {"recall": 0.95}})]
)
def test_the_rows_that_it_asks_for_usually_do(metric, bounds):
    population, random = Population(0.1, 3), np.random.default_rng(0)
    choose, successes = chooser(metric, confidence_level=0.95, **bounds), []
    for _ in range(100):
        ev = prw.Evaluation(*population.draw(random, 200))
        with pytest.raises(prw.UnreachableTarget) as caught:
            ev.best_threshold(metric, confidence_level=0.95, **bounds)
        if asked := re.search(r"About ([\d,]+) labelled rows", str(caught.value)):
            rows = int(asked[1].replace(",", ""))
            assert 200 < rows < 50_000
            successes.append(choose(*population.draw(random, rows)) is not None)
    assert len(successes) > 90
    assert np.mean(successes) > 0.75


@pytest.mark.parametrize("bounds", [{"precision": 1}, {"precision": 0.9, "recall": 0.9}])
def test_it_says_when_more_rows_will_not_help(lemons, bounds):
    with pytest.raises(prw.UnreachableTarget, match="will not help"):
        lemons.best_threshold("recall", at_least=bounds, confidence_level=0.95)


def test_it_refuses_what_it_cannot_guarantee(spam):
    def refusal(ev, **bounds):
        with pytest.raises(ValueError, match=r"guarantee") as caught:
            ev.best_threshold("recall", confidence_level=0.95, **bounds)
        return str(caught.value)

    assert "needs a constraint" in refusal(spam, at_most={"flagged": 100})
    assert "No exact test covers f1" in refusal(spam, at_least={"f1": 0.5})
    assert "No exact test covers precision at most" in refusal(spam, at_most={"precision": 0.5})
    assert "sample_weight" in refusal(prw.Evaluation([1], [1], sample_weight=[2]), **PRECISION)
    by_fpr = spam.best_threshold("recall", at_most={"fpr": 0.01}, confidence_level=0.95)
    spam.prevalence = 0.02
    assert "changed prevalence" in refusal(spam, **PRECISION)
    assert spam.best_threshold("recall", at_most={"fpr": 0.01}, confidence_level=0.95) == by_fpr


def test_it_says_when_a_few_clusters_decide():
    sizes = np.append(np.full(600, 4), 300)
    cluster = np.repeat(np.arange(601), sizes)
    labels = cluster < 200
    scores = 4 * labels + np.random.default_rng(0).normal(size=601)[cluster]
    ev = prw.Evaluation(labels, scores, cluster=cluster)
    with pytest.raises(prw.UnreachableTarget, match="A few clusters decide how many false pos"):
        ev.best_threshold("recall", confidence_level=0.95, **PRECISION)
    is_ordinary = cluster < 600
    ev = prw.Evaluation(labels[is_ordinary], scores[is_ordinary], cluster=cluster[is_ordinary])
    assert ev.best_threshold("recall", confidence_level=0.95, **PRECISION) < 3


def test_a_limit_on_a_total_is_not_called_guaranteed(spam):
    decision = spam.decide("recall", at_most={"flagged": 900}, confidence_level=0.95, **PRECISION)
    guaranteed, _, rest = repr(decision).partition("at confidence 0.95")
    assert "precision" in guaranteed
    assert "flagged at most 900 on these rows, which is not guaranteed" in rest


def test_it_asks_for_no_labels_just_to_flag_every_row():
    ev = prw.Evaluation([1] * 20 + [0] * 20, [1] * 15 + [0] * 25)
    with pytest.raises(prw.UnreachableTarget, match="only flagging every one of them"):
        ev.best_threshold("precision", at_least={"recall": 0.95}, confidence_level=0.95)
