"""Hold the verdicts of `check` against the truth, on simulated samples."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

import prwidgets as prw
from tests.support.samples import draws

FALSE_ALARM_COST = 0.1
COSTS = prw.Costs(fp=FALSE_ALARM_COST, fn="amount")


@dataclass(frozen=True)
class Amounts:
    """What a miss costs. Rows of one cluster share their amount."""

    # Takes a random generator and a number of amounts.
    draw: object
    mean: float


def log_normal(sigma):
    return Amounts(_LogNormal(sigma), np.exp(sigma**2 / 2))


def pareto(alpha):
    return Amounts(_Pareto(alpha), alpha / (alpha - 1))


@dataclass(frozen=True)
class _LogNormal:
    sigma: float

    def __call__(self, random, size):
        return random.lognormal(0, self.sigma, size)


@dataclass(frozen=True)
class _Pareto:
    alpha: float

    def __call__(self, random, size):
        return 1 + random.pareto(self.alpha, size)


def decision_at(threshold, **limits):
    """Give a decision with this threshold and these limits, from rows that it sorts perfectly."""
    scores = [0, threshold - 1e-9, threshold, 1]
    rows = pd.DataFrame({"label": [0, 0, 1, 1], "score": scores, "amount": 1.0})
    ev = prw.Evaluation("label", "score", data=rows)
    ev.costs = COSTS
    decision = ev.decide("f1", **limits)
    assert decision.thresholds == {"threshold": threshold}
    return decision


def cost_verdicts(design, amounts, count, limits=(1,)):
    """Check the mean cost against some multiples of its true value.

    Give a row for each draw: each limit's status, and whether the 95% interval holds the truth.
    """
    population, random, found = design.population, np.random.default_rng(1), []
    _, fp, fn, _ = population.cells(population.threshold)
    truth = FALSE_ALARM_COST * fp + amounts.mean * fn
    decisions = {
        times: decision_at(population.threshold, at_most={"cost": times * truth})
        for times in limits
    }
    for drawn in draws(design, count):
        payer = drawn.options.get("cluster", np.arange(len(drawn.labels)))
        rows = pd.DataFrame({"label": drawn.labels, "score": drawn.scores})
        rows["amount"] = amounts.draw(random, payer.max() + 1)[payer]
        with warnings.catch_warnings(action="ignore"):
            options = drawn.options | {"threshold": population.threshold}
            ev = prw.Evaluation("label", "score", data=rows, **options)
            ev.costs = COSTS
            statuses = {times: decision.check(ev).status for times, decision in decisions.items()}
        _, low, high = ev.intervals("cost").loc["cost"]
        found.append(statuses | {"covers": low <= truth <= high})
    return pd.DataFrame(found)
