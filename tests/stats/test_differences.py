"""Tests of a difference, against direct computations and against true nulls."""

import numpy as np
import pytest
from scipy.stats import binom, binomtest, fisher_exact, norm

import prwidgets as prw
from tests.support.populations import Population, equal_models


def test_delong_equals_the_quadratic_computation_under_ties():
    random = np.random.default_rng(0)
    y = random.random(150) < 0.4
    scores = [np.round(y * gap + random.normal(size=150)) for gap in (1.5, 0.8)]
    wins = [(np.sign(s[y][:, None] - s[~y]) + 1) / 2 for s in scores]
    covariance = np.cov([w.mean(1) for w in wins]) / y.sum()
    covariance += np.cov([w.mean(0) for w in wins]) / (~y).sum()
    gap, spread = wins[0].mean() - wins[1].mean(), np.sqrt([1, -1] @ covariance @ [1, -1])
    both = prw.Comparison({name: prw.Evaluation(y, scores[name]) for name in (0, 1)})
    found = both.difference(0, 1, "roc_auc", confidence_level=0.9)
    assert found.method == "paired DeLong"
    expected = [gap, *norm.interval(0.9, gap, spread), 2 * norm.sf(abs(gap) / spread)]
    assert [found.estimate, found.low, found.high, found.p_value] == pytest.approx(expected)


@pytest.mark.parametrize("name", ["accuracy", "recall", "fpr", "specificity", "flag_rate"])
def test_mcnemar_equals_a_binomial_test_of_the_discordant_rows(name):
    y, a, b = np.random.default_rng(0).random((3, 300)) < [[0.4], [0.5], [0.35]]
    counted = {
        "accuracy": lambda flags: flags == y,
        "recall": lambda flags: flags[y],
        "fpr": lambda flags: flags[~y],
        "specificity": lambda flags: ~flags[~y],
        "flag_rate": lambda flags: flags,
    }[name]
    only_a, only_b = (counted(a) & ~counted(b)).sum(), (counted(b) & ~counted(a)).sum()
    both = prw.Comparison({k: prw.Evaluation.from_labels(y, f) for k, f in enumerate((a, b))})
    found = both.difference(0, 1, name)
    assert found.p_value == pytest.approx(binomtest(only_a, only_a + only_b).pvalue)
    assert (found.low + found.high) / 2 == pytest.approx(found.estimate, abs=0.01)
    assert found.estimate == pytest.approx(counted(a).mean() - counted(b).mean())


def test_newcombes_example_of_two_shares():
    a, b = (prw.Evaluation.from_counts(tp=k, fn=n - k, fp=0, tn=0) for k, n in ((56, 70), (48, 80)))
    found = prw.Comparison({"a": a, "b": b}).difference("a", "b", "recall")
    assert [round(found.low, 4), round(found.high, 4)] == [0.0524, 0.3339]
    assert found.p_value == pytest.approx(fisher_exact([[56, 14], [48, 32]]).pvalue)


@pytest.mark.parametrize("is_paired", [True, False])
@pytest.mark.parametrize("name", ["roc_auc", "recall", "precision", "f1"])
@pytest.mark.bulk
def test_a_true_null_is_rejected_at_about_the_stated_rate(name, is_paired):
    random, draws = np.random.default_rng(0), 400
    found = [equal_models(random, 400, is_paired).difference("a", "b", name) for _ in range(draws)]
    assert found[0].method.startswith("paired") == is_paired
    for rejections in (
        sum(d.p_value < 0.05 for d in found),
        sum(d.low * d.high > 0 for d in found),
    ):
        # Exact tests of few rows are conservative.
        assert 0.01 * draws <= rejections <= binom.ppf(0.995, draws, 0.05)


@pytest.mark.parametrize("is_paired", [True, False])
def test_a_few_rows_do_not_prove_a_difference_in_average_precision(is_paired):
    models = equal_models(np.random.default_rng(0), 15, is_paired)
    found = models.difference("a", "b", "average_precision")
    assert np.isnan(found.p_value)
    assert "too few rows" in found.method
    assert found.low < 0 < found.high


@pytest.mark.parametrize(("name", "weighted"), [("average_precision", False), ("f1", True)])
def test_the_bootstrap_of_rows_keeps_the_pairs(name, weighted):
    random = np.random.default_rng(0)
    y, weights = random.random(500) < 0.4, random.uniform(1, 2, 500) if weighted else None
    scores = y + random.normal(size=500)
    members = {
        "a": prw.Evaluation(y, scores + 0.2 * y, sample_weight=weights),
        "b": prw.Evaluation(y, scores, sample_weight=weights),
        "elsewhere": prw.Evaluation(
            y[1:], scores[1:], sample_weight=weights[1:] if weighted else None
        ),
    }
    paired, unpaired = (prw.Comparison(members).difference("a", b, name) for b in list(members)[1:])
    assert (paired.method, unpaired.method) == ("paired bootstrap", "unpaired bootstrap")
    assert unpaired.low < 0 < paired.low < paired.estimate < paired.high < unpaired.high


def test_no_difference_and_no_answer(lemons):
    both = prw.Comparison({"a": lemons, "b": lemons})
    for name in ("roc_auc", "recall", "brier", "base_rate"):
        found = both.difference("a", "b", name)
        assert (found.estimate, found.p_value) == (0, 1)
    lemons.threshold = 2
    found = both.difference("a", "b", "precision")
    assert np.isnan([found.estimate, found.low, found.high, found.p_value]).all()


def test_the_p_value_of_unpaired_areas_is_where_their_interval_reaches_zero():
    random = np.random.default_rng(0)
    samples = Population(0.05, 1.5).draw(random, 500), Population(0.3, 2.5).draw(random, 2000)
    both = prw.Comparison({name: prw.Evaluation(*rows) for name, rows in enumerate(samples)})
    p_value = both.difference(0, 1, "roc_auc").p_value
    assert 0 < p_value < 0.05
    touching = both.difference(0, 1, "roc_auc", confidence_level=1 - p_value)
    assert touching.high == pytest.approx(0, abs=1e-6)
