"""Quick, seeded versions of the benchmarks of coverage, of tests and of guarantees."""

import numpy as np
import pytest
from scipy.stats import binom

from tests.support import promises
from tests.support.populations import Population
from tests.support.samples import (
    ByClass,
    ByScore,
    Clusters,
    Labelled,
    Rows,
    Weighted,
    a_few_heavy,
    gap_for,
)

pytestmark = pytest.mark.slow

DRAWS = 150
CUSTOMERS = Clusters(Population(0.3, 2.5), 300, 0.7, 8)


def rare(positives, auc):
    return Rows(Population(0.1, gap_for(auc)), 10 * positives)


def most_by_chance(rate):
    """The share of draws that a method with this true rate stays under, 999 times in 1,000."""
    return binom.ppf(0.999, DRAWS, rate) / DRAWS


@pytest.mark.parametrize(
    ("design", "names"),
    [
        pytest.param(CUSTOMERS, ["recall", "precision", "mcc", "roc_auc"], id="clusters"),
        pytest.param(ByClass(2000, 200, 1000, 3.3), ["precision", "f1"], id="heavy negatives"),
        pytest.param(Weighted(Population(0.2, 2), 500, a_few_heavy), ["recall"], id="a few heavy"),
        pytest.param(ByScore(Population(0.2, 2), 1.5, 300, 300), ["recall", "npv"], id="strata"),
        pytest.param(rare(5, 0.92), ["roc_auc", "average_precision"], id="5 positives"),
        pytest.param(rare(30, 0.99), ["roc_auc"], id="30 positives"),
    ],
)
def test_intervals_cover(design, names):
    covered = promises.coverage(design, promises.interval_ends(design, DRAWS, names), names)
    assert (1 - covered).max() <= most_by_chance(0.05)


@pytest.mark.parametrize(
    ("design", "names"),
    [
        pytest.param(CUSTOMERS, ["recall", "f1"], id="clusters"),
        pytest.param(ByClass(300, 300, 1000, 3), ["precision"], id="heavy negatives"),
        pytest.param(rare(2, 0.92), ["roc_auc", "recall"], id="2 positives"),
        pytest.param(rare(15, 0.92), ["roc_auc"], id="15 positives"),
    ],
)
def test_equal_models_are_seldom_told_apart(design, names):
    p_values = promises.p_values_of_equals(design, DRAWS, names)
    assert np.mean(p_values < 0.05, axis=0).max() <= most_by_chance(0.05)


@pytest.mark.parametrize(
    ("design", "least_recall"),
    [
        pytest.param(Clusters(Population(0.3, 2.5), 1000, 0.5, 10), 0.65, id="clusters"),
        pytest.param(Labelled(Population(0.05, 2.5), 1000, 20_000), 0.15, id="labelling"),
    ],
)
def test_guarantees_hold_and_are_of_use(design, least_recall):
    misses, recall = promises.guarantee_trial(design, DRAWS, at_least={"precision": 0.9})
    assert misses <= most_by_chance(0.05)
    assert recall > least_recall
