"""Thresholds whose constraints hold on new data. docs/choosing.md gives the argument."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
from scipy.special import betainc

from .._core.constraints import Constraint, all_hold, describe
from .._core.counts import Floats, Mask, Numbers, Points
from .._core.metrics.definitions import add_up

# Each run of tests starts at the fewest rows that could pass with this many mistakes among them,
# and owns this part of the error budget. Early starts suit clean data, late ones noisy data.
_STARTS = {0: 1.0, 1: 4.0, 4: 3.0, 16: 1.5, 64: 0.4, 256: 0.2, 1024: 0.1, 4096: 0.1, 16384: 0.1}


def check_guarantee(constraints: Sequence[Constraint], is_weighted: bool, is_rebased: bool) -> None:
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
        if is_rebased and not promise.metric.is_within_class:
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
    needed = float(f"{rows * max(least, 1.5):.2g}")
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


def _starts(rows: int, rate: float, budget: float) -> list[tuple[int, float]]:
    """Give each start's rank and share of the budget. They depend on no label and no score."""
    parts = dict(_STARTS)
    while parts:
        shares = {count: budget * part / sum(parts.values()) for count, part in parts.items()}
        starts = [(_fewest_trials(n, rate, share, rows), share) for n, share in shares.items()]
        if max(starts)[0] <= rows:
            return sorted(starts)
        parts.popitem()
    return []


def _p_values(mistakes: Numbers, trials: Numbers, rate: float, negligible: float) -> Floats:
    """Work out only those that could go either way; the rest are 0 or 1."""
    spare = trials * rate - mistakes
    # Bernstein's inequality bounds the p-value from above.
    is_clear = spare**2 > -math.log(negligible) * 2 * (trials * rate * (1 - rate) + spare / 3)
    p_values = np.where(spare > 0, 0.0, 1.0)
    close = np.flatnonzero((spare > 0) & ~is_clear)
    p_values[close] = _chance_of_so_few(mistakes[close], trials[close], rate)
    return p_values


def _runs_of_tests(mistakes: Numbers, trials: Numbers, rate: float, budget: float) -> Mask:
    """From each start, test one threshold after another until one fails.

    A run that gets as far as the next start adds its budget to that start's.
    """
    passed = np.zeros(len(trials), dtype=bool)
    starts = _starts(int(trials[-1]), rate, budget)
    hopeful = np.flatnonzero(mistakes < trials * rate)
    if not starts or not len(hopeful):
        return passed
    reach = hopeful[-1] + 1
    p_values = _p_values(mistakes[:reach], trials[:reach], rate, min(s for _, s in starts))
    level, end = 0.0, -1
    for rank, share in starts:
        first = bisect_left(trials, rank)
        level = share + (level if first <= end else 0)
        failures = np.flatnonzero(p_values[first:] > level)
        end = first + int(failures[0]) if len(failures) else max(reach, first)
        passed[first:end] = True
    return passed


def _growth_needed(promise: Constraint, points: Points, met: Mask, budget: float) -> Floats:
    """Estimate by what factor the data must grow for a test to pass four times in five."""
    mistakes, trials, rate = _as_mistakes(promise, points)
    mistakes, trials = mistakes[met], trials[met]
    if rate <= 0 or rate >= 1:
        return np.full(len(trials), np.inf if rate <= 0 else 0.0)
    if not promise.metric.is_within_class:
        budget /= 2
    # The best of many thresholds flatters the model, so it is charged for most of one more mistake.
    seen = mistakes / trials
    seen = seen + np.minimum(0.75 / trials, (rate - seen) / 2)
    to_pass = NormalDist().inv_cdf(1 - budget) * math.sqrt(rate * (1 - rate))
    spread = to_pass + NormalDist().inv_cdf(0.8) * np.sqrt(seen * (1 - seen))
    with np.errstate(divide="ignore"):
        needed = np.where(rate - seen > 1e-12, (spread / (rate - seen)) ** 2, np.inf)
    return np.asarray(needed / trials)
