"""Two sets of simulated populations that are harder than two normal distributions.

The methods were developed on the first set, together with grid.py. The second was written once they
were settled, and is only reported on. If a method is ever changed to suit one of its populations,
move that population to the first set and write a new one.
"""

from math import gamma

import numpy as np

from tests.support.samples import Clusters, Labelled, Lumpy, Rows, geometric_sizes, pareto_sizes
from tests.support.shapes import Bell, Shaped, Skewed, bells
from tests.support.verdicts import Amounts, log_normal, pareto

_PAYMENTS = Rows(Shaped(0.1, Bell(-1.5), Bell(0.5)), 2000)
_CUSTOMERS = bells(0.3, 3)
_TWO_GRADES = {"threshold": 0.5, "grades": (0, 0.5)}
# A pass/fail score with a recall of 0.9 and a false-positive rate of 0.05.
PASS_OR_FAIL = Shaped(0.2, Bell(-1.6449), Bell(1.2816), **_TWO_GRADES)

# Each cell is a design, and the precision to guarantee if not the true one at its threshold.
DEVELOPMENT = {
    "100 positives, 5% of them mislabelled": (
        Rows(bells(0.1, 4, wrong_positives=0.05), 1000),
        None,
    ),
    "50 positives, 10% of them mislabelled": (
        Rows(bells(0.05, 3, wrong_positives=0.1), 1000),
        None,
    ),
    "35 positives, 10% of them mislabelled": (Rows(bells(0.05, 3, wrong_positives=0.1), 700), None),
    "40 positives, 7% of them mislabelled": (
        Rows(Shaped(0.04, Bell(-3), Bell(2, 1.5), wrong_positives=0.07), 1000),
        None,
    ),
    "Rare large customers who are all false positives": (
        Lumpy(_CUSTOMERS, 1000, 0.9, geometric_sizes, odd_share=0.005, odd_growth=10),
        0.9,
    ),
    "Customers of Pareto size, some all false positives": (
        Lumpy(_CUSTOMERS, 1000, 0.9, pareto_sizes, odd_share=0.05),
        0.9,
    ),
    "200 labels for a pass/fail score": (Labelled(PASS_OR_FAIL, 200, 10_000), None),
    "300 labels drawn for recall": (Labelled(bells(0.06, 2.5), 300, 20_000, metric="recall"), None),
}
DEVELOPMENT_COSTS = {
    "Log-normal amounts, σ = 1": (_PAYMENTS, log_normal(1)),
    "Log-normal amounts, σ = 1.5": (_PAYMENTS, log_normal(1.5)),
    "Log-normal amounts, σ = 2": (_PAYMENTS, log_normal(2)),
    "Pareto amounts, α = 1.5": (_PAYMENTS, pareto(1.5)),
}


def _log_normal_sizes(random, count):
    return np.ceil(random.lognormal(1, 0.9, count)).astype(int)


def _poisson_sizes(random, count):
    return 1 + random.poisson(3, count)


def _weibull_amounts(random, size):
    return 10 * random.weibull(0.4, size)


def _two_kinds_of_amount(random, size):
    return random.gamma(2, 10, size) * np.where(random.random(size) < 0.02, 40, 1)


_NOISY = Shaped(0.15, Bell(-2, 1.2), Bell(1.5), wrong_positives=0.08, wrong_negatives=0.01)
_GRADED = Shaped(0.25, Bell(-1.5), Bell(1), threshold=0.6, grades=(0, 0.2, 0.4, 0.6, 0.8))
_SKEWED = Shaped(0.12, Skewed(0.4, 6), Skewed(1.2, 0.45), threshold=0.4)
_WIDE_POSITIVES = Shaped(0.35, Bell(-1.8, 0.9), Bell(1.2, 1.4))

HELD_OUT = {
    "600 rows, with both classes mislabelled": (Rows(_NOISY, 600), None),
    "65 skewed positives, 4% of them mislabelled": (
        Rows(Shaped(0.05, Skewed(0.5, 12), Skewed(3, 0.5), wrong_positives=0.04), 1300),
        None,
    ),
    "400 rows in five grades": (Rows(_GRADED, 400), None),
    "300 labels for five grades": (Labelled(_GRADED, 300, 5000), None),
    "800 skewed scores": (Rows(_SKEWED, 800), None),
    "400 labels for skewed scores, with a judge": (
        Labelled(_SKEWED, 400, 8000, metric="recall", judge=(0.8, 0.1)),
        None,
    ),
    "500 customers, a few large ones all missed": (
        Lumpy(_WIDE_POSITIVES, 500, 0.7, _log_normal_sizes, 0.02, 4, odd_are_positive=True),
        None,
    ),
    "400 customers, a few large ones all false positives": (
        Lumpy(Shaped(0.3, Skewed(0.6, 4), Skewed(2, 0.6)), 400, 0.6, _poisson_sizes, 0.015, 5),
        None,
    ),
}
HELD_OUT_COSTS = {
    "Weibull amounts, shape 0.4": (Rows(_SKEWED, 1500), Amounts(_weibull_amounts, 10 * gamma(3.5))),
    "Pareto amounts, α = 1.7, most of them missed": (
        Rows(Shaped(0.1, Bell(-2.5), Bell(-0.7)), 3000),
        pareto(1.7),
    ),
    "One amount in 50 is 40 times as large": (
        Rows(_NOISY, 2000),
        Amounts(_two_kinds_of_amount, 20 * (0.98 + 0.02 * 40)),
    ),
    "Log-normal amounts, σ = 1.7, one for each customer": (
        Clusters(_WIDE_POSITIVES, 400, 0.6, 4),
        log_normal(1.7),
    ),
}
