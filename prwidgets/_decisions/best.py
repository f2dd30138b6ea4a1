"""The best operating point under constraints, found by looking at every one."""

from collections.abc import Sequence

import numpy as np

from .._core.constraints import TIE, Constraint, all_hold, describe
from .._core.counts import Mask, Numbers, Points
from .._core.metrics.definitions import ThresholdMetric


class UnreachableTarget(ValueError):
    """No threshold meets the constraints. The message says what can be reached.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation([0, 1, 0], [0.2, 0.6, 0.8])
    >>> try:
    ...     ev.best_threshold("recall", at_least={"precision": 0.9})
    ... except prw.UnreachableTarget as error:
    ...     print(error)
    No threshold gives precision at least 0.9. The highest precision is 0.5, at a threshold of 0.6.
    """


def best_index(values: Numbers, allowed: Mask, higher_is_better: bool) -> int | None:
    """Find the best defined value that is allowed; among equals, the last."""
    indices = np.flatnonzero(allowed & ~np.isnan(values))
    if not len(indices):
        return None
    merits = values[indices] if higher_is_better else -values[indices]
    best = merits.max()
    return int(indices[np.flatnonzero(merits >= best - TIE * abs(best))[-1]])


def best_threshold(metric: ThresholdMetric, points: Points, allowed: Mask) -> float:
    """Choose among points of ascending threshold, of which some are allowed."""
    index = best_index(metric(points), allowed, metric.higher_is_better)
    if index is None:
        raise UnreachableTarget(
            f"{metric.name} is undefined at every allowed threshold, because "
            f"{metric.undefined.format(positive='positive', negative='negative')}. "
            "Choose another metric."
        )
    return float(points.threshold[index])


def nearest_misses(constraints: Sequence[Constraint], points: Points) -> str:
    """Say how far each constraint can get while the others hold, or else by itself."""
    sentences = []
    for constraint in constraints:
        others = [other for other in constraints if other is not constraint]
        values = constraint.metric(points)
        index = best_index(values, all_hold(others, points), constraint.is_floor)
        if index is None:
            others, index = [], best_index(values, all_hold([], points), constraint.is_floor)
        if index is None:
            sentences.append(f"On this data {constraint.name} is always undefined.")
            continue
        opening = f"With {describe(others)}, the" if others else "The"
        sentences.append(
            f"{opening} {'highest' if constraint.is_floor else 'lowest'} {constraint.name} is "
            f"{values[index]:,.7g}, at a threshold of {float(points.threshold[index])!r}."
        )
    return f"No threshold gives {describe(constraints)}. {' '.join(sentences)}"
