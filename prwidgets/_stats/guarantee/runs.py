"""Test many thresholds without spending more than one budget.

Where the number of trials changes with the threshold, tests go from one threshold to the next
until one fails. That is a run. Several runs start at different numbers of trials, and share the
budget.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..._core.constraints import Constraint
from ..._core.counts import Mask
from .binomial import chance_of_so_few, p_values
from .evidence import Evidence, Trials

# A run starts at the fewest trials that could pass with so many mistakes (the key), and gets a
# share of the budget in proportion to the value. Any shares are valid. Early starts suit clean
# data and late ones noisy data.
_START_WEIGHTS = {0: 1, 1: 4, 4: 3, 16: 1.5, 64: 0.4, 256: 0.2, 1024: 0.1, 4096: 0.1, 16384: 0.1}


class _Start(NamedTuple):
    trials: int
    budget: float


def guaranteed(promises: Sequence[Constraint], evidence: Evidence, confidence_level: float) -> Mask:
    """Mark the points at which all the promises hold with confidence."""
    budget = (1 - confidence_level) / len(promises)
    passed = np.ones(len(evidence.points.threshold), dtype=bool)
    for promise in promises:
        tested = evidence.trials(promise)
        if tested.rate >= 1:
            continue
        # The tests run from few mistakes to many: down if those are false positives, or else up.
        is_down = "fp" in promise.metric.denominator
        order = slice(None, None, -1 if is_down else 1)
        if promise.metric.is_within_class:
            # The true rate only grows in this order, so a pass covers the thresholds before it.
            is_pass = p_values(tested.take(order), budget) <= budget
            passed &= np.logical_or.accumulate(is_pass[::-1])[::-1][order]
        else:
            passed &= _runs_of_tests(tested.take(order), budget)[order]
    return evidence.at_every_point(passed)


def _fewest_trials(mistakes: int, rate: float, budget: float, limit: int) -> int:
    """Give the fewest trials that pass with some mistakes, or more than the limit if none do."""

    def passes(trials: int) -> bool:
        return bool(chance_of_so_few(mistakes, trials, rate) <= budget)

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


def _runs_of_tests(tested: Trials, budget: float) -> Mask:
    """From each start, test one threshold after another until one fails."""
    mistakes, trials, rate = tested
    passed = np.zeros(len(trials), dtype=bool)
    # A heavy row or a large cluster can lower the effective number of trials.
    most_trials = np.maximum.accumulate(trials)
    starts = _starts(int(most_trials[-1]), rate, budget)
    under_the_rate = np.flatnonzero(mistakes < trials * rate)
    if not starts or not len(under_the_rate):
        return passed
    # No test from here on can pass.
    limit = under_the_rate[-1] + 1
    chances = p_values(tested.take(slice(limit)), min(start.budget for start in starts))
    run_budget = 0.0
    run_end = -1
    for start in starts:
        run_start = bisect_left(most_trials, start.trials)
        # A run that gets as far as the next start hands its budget on.
        inherited = run_budget if run_start <= run_end else 0
        run_budget = start.budget + inherited
        failures = np.flatnonzero(chances[run_start:] > run_budget)
        run_end = run_start + int(failures[0]) if len(failures) else max(int(limit), run_start)
        passed[run_start:run_end] = True
    return passed
