"""The best operating point under constraints, found by looking at every one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .counts import Mask, Numbers, Points
from .metrics import ThresholdMetric

# Values that differ by less than this, relatively, differ only by rounding.
TIE = 1e-14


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


@dataclass(frozen=True)
class Constraint:
    """A floor or a ceiling on one metric, under the name that the user gave it."""

    name: str
    metric: ThresholdMetric
    bound: float
    is_floor: bool

    def holds(self, points: Points) -> Mask:
        return self.is_met_by(self.metric(points))

    def is_met_by(self, values: Numbers) -> Mask:
        # A bound that is met exactly must not be missed through rounding in a weighted sum.
        slack = TIE * abs(self.bound)
        return values >= self.bound - slack if self.is_floor else values <= self.bound + slack

    def __str__(self) -> str:
        return f"{self.name} at {'least' if self.is_floor else 'most'} {self.bound:,.12g}"


def describe(constraints: Sequence[Constraint]) -> str:
    return " and ".join(map(str, constraints))


def all_hold(constraints: Sequence[Constraint], points: Points) -> Mask:
    allowed = np.ones(len(points.threshold), dtype=bool)
    for constraint in constraints:
        allowed &= constraint.holds(points)
    return allowed


def best_place(values: Numbers, allowed: Mask, higher_is_better: bool) -> int | None:
    """Find the best defined value that is allowed; among equals, the last."""
    places = np.flatnonzero(allowed & ~np.isnan(values))
    if not len(places):
        return None
    merits = values[places] if higher_is_better else -values[places]
    best = merits.max()
    return int(places[np.flatnonzero(merits >= best - TIE * abs(best))[-1]])


def best_threshold(metric: ThresholdMetric, points: Points, allowed: Mask) -> float:
    """Choose among points of ascending threshold, of which some are allowed."""
    place = best_place(metric(points), allowed, metric.higher_is_better)
    if place is None:
        raise UnreachableTarget(
            f"{metric.name} is undefined at every allowed threshold, because "
            f"{metric.undefined.format(positive='positive', negative='negative')}. "
            "Choose another metric."
        )
    return float(points.threshold[place])


def nearest_misses(constraints: Sequence[Constraint], points: Points) -> str:
    """Say how far each constraint can get while the others hold, or else by itself."""
    sentences = []
    for constraint in constraints:
        others = [other for other in constraints if other is not constraint]
        values = constraint.metric(points)
        place = best_place(values, all_hold(others, points), constraint.is_floor)
        if place is None:
            others, place = [], best_place(values, all_hold([], points), constraint.is_floor)
        if place is None:
            sentences.append(f"On this data {constraint.name} is always undefined.")
            continue
        opening = f"With {describe(others)}, the" if others else "The"
        sentences.append(
            f"{opening} {'highest' if constraint.is_floor else 'lowest'} {constraint.name} is "
            f"{values[place]:,.7g}, at a threshold of {float(points.threshold[place])!r}."
        )
    return f"No threshold gives {describe(constraints)}. {' '.join(sentences)}"
