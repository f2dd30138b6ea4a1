"""The best operating point under constraints, found by looking at every one."""

from collections.abc import Sequence

import numpy as np

from .._core.constraints import TIE, Constraint, all_hold, describe
from .._core.counts import Mask, Numbers, Points
from .._core.direction import Direction
from .._core.metrics.definitions import ThresholdMetric
from .._core.selection import UnreachableTarget


def best_index(values: Numbers, allowed: Mask, higher_is_better: bool) -> int | None:
    """Find the best defined value that is allowed; among equals, at the highest threshold."""
    indices = np.flatnonzero(allowed & ~np.isnan(values))
    if not len(indices):
        return None
    merits = values[indices] if higher_is_better else -values[indices]
    best = merits.max()
    is_as_good = merits >= (best if np.isinf(best) else best - TIE * abs(best))
    return int(indices[is_as_good][-1])


def best_point(metric: ThresholdMetric, points: Points, allowed: Mask) -> int:
    """Choose among points of ascending threshold, of which some are allowed."""
    index = best_index(metric.for_comparing(points), allowed, metric.higher_is_better)
    if index is None:
        raise undefined_error(metric)
    return index


def undefined_error(metric: ThresholdMetric) -> UnreachableTarget:
    return UnreachableTarget(
        f"{metric.name} is undefined at every allowed threshold, because "
        f"{metric.undefined.format(positive='positive', negative='negative')}. "
        "Choose another metric."
    )


def nearest_misses(constraints: Sequence[Constraint], points: Points, direction: Direction) -> str:
    """Say how far each constraint can get while the others hold, or else by itself."""
    sentences = []
    for constraint in constraints:
        others = [other for other in constraints if other is not constraint]
        values = constraint.metric.for_comparing(points)
        index = best_index(values, all_hold(others, points), constraint.is_floor)
        if index is None:
            anywhere = np.ones(len(values), dtype=bool)
            others, index = [], best_index(values, anywhere, constraint.is_floor)
        if index is None:
            sentences.append(f"On this data {constraint.name} is always undefined.")
            continue
        opening = f"With {describe(others)}, the" if others else "The"
        threshold = direction.turn(float(points.threshold[index]))
        sentences.append(
            f"{opening} {'highest' if constraint.is_floor else 'lowest'} {constraint.name} is "
            f"{values[index]:,.7g}, at a threshold of {threshold!r}."
        )
    return f"No threshold gives {describe(constraints)}. {' '.join(sentences)}"
