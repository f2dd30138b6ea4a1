"""Thresholds whose constraints hold on new data. docs/choosing.md gives the argument.

A promise is a constraint that must hold on new data. Each is restated as a highest rate of
mistakes among some trials: for precision, false positives among the flagged rows. The budget is
the chance of a false promise that the confidence level allows.

Where the number of trials changes with the threshold, exact tests go from one threshold to the
next until one fails. That is a run. Several runs start at different numbers of trials, and share
the budget.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from scipy.special import betainc

from .._core.constraints import Constraint, all_hold, describe
from .._core.counts import Floats, Mask, Numbers, Points
from .._core.metrics.definitions import add_up

# A run starts at the fewest trials that could pass with so many mistakes (the key), and gets a
# share of the budget in proportion to the value. Any shares are valid. Early starts suit clean
# data and late ones noisy data.
_START_WEIGHTS = {0: 1, 1: 4, 4: 3, 16: 1.5, 64: 0.4, 256: 0.2, 1024: 0.1, 4096: 0.1, 16384: 0.1}
# These rows have just failed, so advice to collect barely more of them would not help.
_LEAST_GROWTH_ADVISED = 1.5


class _Start(NamedTuple):
    trials: int
    budget: float


def check_guarantee(
    constraints: Sequence[Constraint], is_weighted: bool, has_prevalence: bool
) -> None:
    """Refuse a guarantee that would not be valid."""
    promises = [constraint for constraint in constraints if constraint.is_promise]
    if not promises:
        raise ValueError(
            "confidence_level needs a constraint to guarantee, such as "
            "at_least={'precision': 0.95}."
        )
    if is_weighted:
        raise ValueError(
            "A guarantee counts independent rows, which sums of sample_weight are not. "
            "Leave out either the weights or confidence_level."
        )
    for promise in promises:
        is_on_the_good_side = promise.is_floor == promise.metric.higher_is_better
        if not (promise.metric.can_be_guaranteed and is_on_the_good_side):
            raise ValueError(
                f"No exact test covers {promise}. A guarantee can be given for at_least on "
                "precision, recall, specificity or npv, and for at_most on fpr or fnr."
            )
        if has_prevalence and not promise.metric.is_within_class:
            raise ValueError(
                f"At a changed prevalence {promise.name} is an estimate, not a count of rows, so "
                "it cannot be guaranteed. Set prevalence to None, or constrain recall and fpr, "
                "which do not depend on it."
            )


def guaranteed(constraints: Sequence[Constraint], points: Points, confidence_level: float) -> Mask:
    """Mark the points, of ascending threshold, at which all promises hold with confidence."""
    promises = [constraint for constraint in constraints if constraint.is_promise]
    budget = (1 - confidence_level) / len(promises)
    passed = np.ones(len(points.threshold), dtype=bool)
    for promise in promises:
        mistakes, trials, rate = _as_mistakes(promise, points)
        if rate >= 1:
            continue
        if promise.metric.is_within_class:
            # The trials are one whole class, so they are the same at every threshold.
            passed &= mistakes <= _most_mistakes(int(trials[0]), rate, budget)
        else:
            # The tests run from few rows to many: down for precision, up for npv.
            is_among_flagged = "tp" in promise.metric.denominator
            order = slice(None, None, -1 if is_among_flagged else 1)
            passed &= _runs_of_tests(mistakes[order], trials[order], rate, budget)[order]
    return passed


def shortfall(constraints: Sequence[Constraint], points: Points, confidence_level: float) -> str:
    """Say how many rows would do, for constraints that these rows meet but cannot prove."""
    promises = [constraint for constraint in constraints if constraint.is_promise]
    rows, met = int(points.total[0]), all_hold(promises, points)
    budget = (1 - confidence_level) / len(promises)
    growth = np.max([_growth_needed(promise, points, met, budget) for promise in promises], axis=0)
    opening = (
        f"These {rows:,} rows cannot show, with {confidence_level * 100:.6g}% confidence, that a "
        f"threshold gives {describe(constraints)}."
    )
    if not np.isfinite(least := growth.min(initial=np.inf)):
        return f"{opening} More rows will not help, as there is no room to spare: ease the target."
    # The estimate is rough, so it is given to two significant digits.
    needed = float(f"{rows * max(least, _LEAST_GROWTH_ADVISED):.2g}")
    return (
        f"{opening} About {needed:,.0f} labelled rows would do, if they are like these. "
        "Or ease the target, or lower the confidence."
    )


def _as_mistakes(promise: Constraint, points: Points) -> tuple[Numbers, Numbers, float]:
    """Restate a promise as mistakes among trials, and the highest rate of them that it allows."""
    counted = add_up(promise.metric.numerator, points)
    trials = add_up(promise.metric.denominator, points)
    if promise.is_floor:
        return trials - counted, trials, 1 - promise.bound
    return counted, trials, promise.bound


def _chance_of_so_few(mistakes: Numbers | int, trials: Numbers | int, rate: float) -> Floats:
    """Give the binomial probability of at most this many mistakes: the exact test's p-value."""
    chance = betainc(np.maximum(trials - mistakes, 1), mistakes + 1, 1 - rate)
    return np.where(mistakes >= trials, 1.0, chance)


def _most_mistakes(trials: int, rate: float, budget: float) -> int:
    def fails(mistakes: int) -> bool:
        return bool(_chance_of_so_few(mistakes, trials, rate) > budget)

    return bisect_left(range(trials + 1), True, key=fails) - 1


def _fewest_trials(mistakes: int, rate: float, budget: float, limit: int) -> int:
    """Give the fewest trials that pass with some mistakes, or more than the limit if none do."""

    def passes(trials: int) -> bool:
        return bool(_chance_of_so_few(mistakes, trials, rate) <= budget)

    return bisect_left(range(limit + 1), True, key=passes)


def _starts(rows: int, rate: float, budget: float) -> list[_Start]:
    """Place the runs, earliest first. They depend on no label and no score."""
    weights = dict(_START_WEIGHTS)
    while weights:
        starts = []
        for mistakes, weight in weights.items():
            share = budget * weight / sum(weights.values())
            starts.append(_Start(_fewest_trials(mistakes, rate, share, rows), share))
        if all(start.trials <= rows for start in starts):
            return sorted(starts)
        # The data is too small for the last run, so its budget goes to the others.
        del weights[max(weights)]
    return []


def _p_values(mistakes: Numbers, trials: Numbers, rate: float, negligible: float) -> Floats:
    """Give each test's p-value. To save time, a sure pass gets 0 and a sure failure gets 1."""
    spare = trials * rate - mistakes
    variance = trials * rate * (1 - rate)
    # By Bernstein's inequality, the p-value is at most exp(-spare² / (2 (variance + spare / 3))).
    is_negligible = spare**2 > -math.log(negligible) * 2 * (variance + spare / 3)
    p_values = np.where(spare > 0, 0.0, 1.0)
    close = np.flatnonzero((spare > 0) & ~is_negligible)
    p_values[close] = _chance_of_so_few(mistakes[close], trials[close], rate)
    return p_values


def _runs_of_tests(mistakes: Numbers, trials: Numbers, rate: float, budget: float) -> Mask:
    """From each start, test one threshold after another until one fails."""
    passed = np.zeros(len(trials), dtype=bool)
    starts = _starts(int(trials[-1]), rate, budget)
    under_the_rate = np.flatnonzero(mistakes < trials * rate)
    if not starts or not len(under_the_rate):
        return passed
    # No test from here on can pass.
    limit = under_the_rate[-1] + 1
    least_budget = min(start.budget for start in starts)
    p_values = _p_values(mistakes[:limit], trials[:limit], rate, least_budget)
    run_budget, run_end = 0.0, -1
    for start in starts:
        run_start = bisect_left(trials, start.trials)
        # A run that gets as far as the next start hands its budget on.
        inherited = run_budget if run_start <= run_end else 0
        run_budget = start.budget + inherited
        failures = np.flatnonzero(p_values[run_start:] > run_budget)
        run_end = run_start + int(failures[0]) if len(failures) else max(limit, run_start)
        passed[run_start:run_end] = True
    return passed


def _growth_needed(promise: Constraint, points: Points, met: Mask, budget: float) -> Floats:
    """Estimate by what factor the data must grow for a test to pass four times in five."""
    mistakes, trials, rate = _as_mistakes(promise, points)
    mistakes, trials = mistakes[met], trials[met]
    if rate <= 0 or rate >= 1:
        return np.full(len(trials), np.inf if rate <= 0 else 0.0)
    if not promise.metric.is_within_class:
        # The run that matters is taken to hold about half of the budget.
        budget /= 2
    # The best of many thresholds flatters the model. So 0.75 of a mistake is added, though never
    # more than takes the rate halfway to its limit.
    observed_rate = mistakes / trials
    true_rate = observed_rate + np.minimum(0.75 / trials, (rate - observed_rate) / 2)
    # This is the usual formula for the sample size of a one-sided test of a proportion.
    for_confidence = NormalDist().inv_cdf(1 - budget) * math.sqrt(rate * (1 - rate))
    for_power = NormalDist().inv_cdf(0.8) * np.sqrt(true_rate * (1 - true_rate))
    room = rate - true_rate
    with np.errstate(divide="ignore"):
        needed = np.where(room > 1e-12, ((for_confidence + for_power) / room) ** 2, np.inf)
    return np.asarray(needed / trials)
