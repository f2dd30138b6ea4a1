"""The mistakes that people make in working out a metric, and which one an answer points to."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np

from .._core.counts import OUTCOMES, Points
from .._core.metrics.definitions import ThresholdMetric, add_up
from .._core.metrics.table import find_threshold_metric
from .._models.evaluation.state import EvaluationState
from .._render.text.words import OUTCOME_NAMES
from ._answers import Answer, is_close

Cells: TypeAlias = frozenset[str]

RIVALS = ("precision", "recall", "specificity", "npv", "fpr", "fnr", "accuracy", "f1", "flag_rate")
ON_THE_LINE = "You left out a row whose score equals the threshold. It is flagged too."
# The sums that a confusion matrix shows at its edges.
_TOTALS: dict[Cells, str] = {
    frozenset({"tp", "fp"}): "the flagged rows",
    frozenset({"tp", "fn"}): "the actual positives",
    frozenset({"tn", "fp"}): "the actual negatives",
    frozenset({"tn", "fn"}): "the unflagged rows",
    frozenset(OUTCOMES): "all the rows",
}
_NAMED_SUMS = _TOTALS | {
    frozenset({"tp", "tn"}): "the right decisions",
    frozenset({"fp", "fn"}): "the mistakes",
}


class Slip(NamedTuple):
    """A wrong method: what it gives, and what to tell someone who used it."""

    value: float
    feedback: str
    # The top and the bottom of its fraction, if it is one.
    terms: tuple[float, float] | None = None
    is_common: bool = True


def strict_points(state: EvaluationState) -> Points:
    """Count as if only scores above the threshold were flagged."""
    if (sweep := state.data.sweep) is None:
        return state.points()
    return state.points(np.nextafter(sweep.in_score_type(np.array([state.threshold])), np.inf))


def what_it_is(metric: ThresholdMetric) -> str:
    """Name the metric that an answer turned out to be, and say how that one is made."""
    opening = f"That is the {metric.in_sentence}"
    if not metric.is_proportion:
        return f"{opening}."
    top, bottom = map(_name, _cells_of(metric))
    return f"{opening}: you divided {top} by {bottom}."


def slips_in(metric: ThresholdMetric, state: EvaluationState) -> list[Slip]:
    """List the wrong methods that give a number other than the right one."""
    points = state.points()
    truth = state.value(metric)
    rivals = {name: find_threshold_metric(name) for name in RIVALS}
    slips = [_by_metric(rival, points, what_it_is(rival)) for rival in rivals.values()]
    slips.append(_by_metric(metric, strict_points(state), ON_THE_LINE))
    if metric.is_proportion:
        known = {_cells_of(rival) for rival in rivals.values() if rival.is_proportion}
        slips += _wrong_fractions(metric, points, known)
    else:
        both = state.value(rivals["precision"]) + state.value(rivals["recall"])
        slips.append(Slip(both / 2, "That is the plain mean of precision and recall.", (both, 2)))
        slips.append(Slip(truth / 2, "You left out a factor of 2.", is_common=False))
    return [
        slip for slip in slips if math.isfinite(slip.value) and not math.isclose(slip.value, truth)
    ]


def exact_matches(answer: Answer, slips: Sequence[Slip]) -> list[Slip]:
    """Find the slips that leave no doubt: by the fraction as typed, or by many decimals."""
    if found := [slip for slip in slips if _has_the_terms(answer, slip)]:
        return found
    return [] if answer.is_short else _equal_to(answer, slips)


def likeliest(answer: Answer, slips: Sequence[Slip]) -> list[Slip]:
    """Find the slips that explain an answer best. A rare one counts only if no common one does."""
    found = exact_matches(answer, slips)
    if not found and answer.terms is not None:
        found = _equal_to(answer, slips)
    if not found:
        found = [slip for slip in slips if is_close(answer.value, slip.value)]
    return [slip for slip in found if slip.is_common] or found


def _has_the_terms(answer: Answer, slip: Slip) -> bool:
    if answer.terms is None or slip.terms is None:
        return False
    # A term may be the sum of two shares, each of them rounded to two decimals.
    return bool(np.allclose(answer.terms, slip.terms, rtol=0, atol=0.01))


def _equal_to(answer: Answer, slips: Sequence[Slip]) -> list[Slip]:
    return [slip for slip in slips if math.isclose(answer.value, slip.value, rel_tol=1e-6)]


def _by_metric(metric: ThresholdMetric, points: Points, feedback: str) -> Slip:
    value = float(metric(points)[0])
    if metric.function is not None:
        return Slip(value, feedback)
    top, bottom = (
        float(add_up(part, points)[0]) for part in (metric.numerator, metric.denominator)
    )
    return Slip(value, feedback, (top, bottom))


def _wrong_fractions(
    metric: ThresholdMetric, points: Points, known: set[tuple[Cells, Cells]]
) -> Iterator[Slip]:
    """Give the wrong fractions of cells, other than those that are known as metrics."""
    top, bottom = _cells_of(metric)
    fractions = {
        (bottom - top, bottom): "Your denominator is right, but you counted the other part of it.",
        (bottom, top): "Your fraction is upside down.",
    }
    common = set(fractions) | {(top, total) for total in _TOTALS if top < total}
    for size in range(1, len(OUTCOMES) + 1):
        for cells in map(frozenset, combinations(OUTCOMES, size)):
            if cells != top:
                fractions[top, cells] = (
                    f"You divided {_name(top)} by {_name(cells)}. Which rows is the "
                    f"{metric.in_sentence} a share of?"
                )
    counts = vars(points.counts())
    for fraction, feedback in fractions.items():
        above, below = (sum(counts[cell] for cell in cells) for cells in fraction)
        if below and fraction not in known:
            yield Slip(above / below, feedback, (above, below), is_common=fraction in common)


def _cells_of(metric: ThresholdMetric) -> tuple[Cells, Cells]:
    return frozenset(metric.numerator), frozenset(metric.denominator)


def _name(cells: Cells) -> str:
    names = [f"the {name}" for cell, name in OUTCOME_NAMES.items() if cell in cells]
    return _NAMED_SUMS.get(cells, " plus ".join(names))
