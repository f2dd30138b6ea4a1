"""The best operating point under constraints, found by looking at every one."""

from collections.abc import Callable, Sequence

import numpy as np

from .._core.constraints import TIE, Constraint, all_hold, describe
from .._core.counts import Mask, Numbers, Points
from .._core.metrics.definitions import ThresholdMetric
from .._core.notes import Note, on_screen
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
    reason = metric.undefined.format(positive="positive", negative="negative")
    finding = f"is undefined at every allowed threshold, because {reason}."
    return UnreachableTarget(
        Note(
            "",
            python=f"{metric.name} {finding} Choose another metric.",
            view=f"{metric.label} {finding} Choose something else after “Find the”.",
        )
    )


def nearest_misses(
    constraints: Sequence[Constraint], points: Points, threshold_text: Callable[[int], str]
) -> Note:
    """Say how far each constraint can get while the others hold, or else by itself."""
    sentences = [Note.filled("No threshold gives {}.", describe(constraints))]
    for constraint in constraints:
        others = [other for other in constraints if other is not constraint]
        values = constraint.metric.for_comparing(points)
        index = best_index(values, all_hold(others, points), constraint.is_floor)
        if index is None:
            anywhere = np.ones(len(values), dtype=bool)
            others = []
            index = best_index(values, anywhere, constraint.is_floor)
        if index is None:
            sentences.append(
                Note.filled("On this data {} is always undefined.", constraint.subject)
            )
            continue
        sentences.append(
            Note.filled(
                "{} {} is {}, at a threshold of {}.",
                Note.filled("With {}, the", describe(others)) if others else "The",
                _extreme_of(constraint),
                _value_beside(values[index], constraint.bound),
                threshold_text(index),
            )
        )
    return Note.joined(sentences)


def _extreme_of(constraint: Constraint) -> Note:
    end = "highest" if constraint.is_floor else "lowest"
    if constraint.metric.is_count:
        words = f"{end} number of {on_screen(constraint.subject)}"
        return Note("", python=f"{end} {constraint.name}", view=words)
    return Note.filled("{} {}", end, constraint.subject)


def _value_beside(value: float, bound: float) -> Note:
    """On a screen, write no more digits than it takes to tell a value from its bound."""
    decimals = next((n for n in range(3, 12) if abs(round(value, n) - bound) > 0), 12)
    return Note("", python=f"{value:,.7g}", view=f"{round(value, decimals):,.12g}")
