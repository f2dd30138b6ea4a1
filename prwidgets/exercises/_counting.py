"""Questions on the four outcomes and on the metrics made from them."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from .._core.counts import OUTCOMES, Counts, Points, ratio
from .._core.metrics.definitions import ThresholdMetric, add_up
from .._core.metrics.table import find_threshold_metric
from .._models.evaluation.state import EvaluationState
from .._render.text.words import OUTCOME_NAMES, listed_counts
from ._answers import is_close, read_value, wrong
from ._attempts import Wording
from ._question import Question

MOST_ROWS_BY_HAND = 70
RIVALS = ("precision", "recall", "specificity", "npv", "fpr", "fnr", "accuracy", "f1", "flag_rate")
_WHOLES: dict[frozenset[str], str] = {
    frozenset({"tp", "fp"}): "the flagged rows",
    frozenset({"tp", "fn"}): "the actual positives",
    frozenset({"tn", "fp"}): "the actual negatives",
    frozenset({"tn", "fn"}): "the unflagged rows",
    frozenset({"tp", "tn"}): "the right decisions",
    frozenset(OUTCOMES): "all the rows",
    **{frozenset({cell}): f"the {name}" for cell, name in OUTCOME_NAMES.items()},
}
# Each mix-up lists the cells that end up in the places of TP, FP, FN and TN.
_MIX_UPS = {
    ("tp", "fn", "fp", "tn"): "You swapped the false positives and the false negatives. The "
    "second word is what the model said: a false positive was flagged.",
    ("tn", "fn", "fp", "tp"): "You took the wrong class as the positive one.",
    ("tn", "fp", "fn", "tp"): "You swapped the true positives and the true negatives.",
    ("fn", "tn", "tp", "fp"): "You flagged the low scores. Rows at or above the threshold count.",
}


def is_countable(state: EvaluationState) -> bool:
    return state.data.sweep is not None and state.data.size <= MOST_ROWS_BY_HAND


def setting(state: EvaluationState) -> str:
    positive = state.data.classes.names[0]
    if state.threshold is None:
        return (
            "A model gives these counts."
            if positive == "positive"
            else f"The positive class is {positive}."
        )
    return f"A row is flagged as {positive} when its score is {state.threshold!r} or more."


def exhibits(state: EvaluationState) -> dict[str, str]:
    """Give the scores if they are few enough to count, and else the counts."""
    if state.data.sweep is None or not is_countable(state):
        return {"Counts": listed_counts(state.counts)}
    sides = (state.data.sweep.positives, state.data.sweep.negatives)
    return {
        f"Scores of {name} rows": ", ".join(map(str, side.scores[::-1])) or "none"
        for name, side in zip(state.data.classes.names, sides, strict=True)
    }


def strict_points(state: EvaluationState) -> Points:
    """Count as if only scores above the threshold were flagged."""
    if (sweep := state.data.sweep) is None:
        return state.points()
    return state.points(np.nextafter(sweep.in_score_type(np.array([state.threshold])), np.inf))


_ON_THE_LINE = "You left out a row whose score equals the threshold. It is flagged too."


def fill_matrix(state: EvaluationState) -> Question:
    if not is_countable(state):
        raise ValueError(
            f"Filling in a matrix needs scores, of at most {MOST_ROWS_BY_HAND} rows. Pass "
            "student_id= to draw a small sample of a larger evaluation."
        )
    truth = vars(state.counts)

    def mark(answer: Any) -> None:
        given = _read_cells(answer)
        if given == truth:
            return
        for order, feedback in _MIX_UPS.items():
            if list(given.values()) == [truth[cell] for cell in order]:
                wrong(feedback)
        if given == vars(strict_points(state).counts()):
            wrong(_ON_THE_LINE)
        if sum(given.values()) != state.data.size:
            wrong("Each row goes in one cell, but your cells do not add up to the number of rows.")
        names = [OUTCOME_NAMES[cell] for cell in OUTCOMES if given[cell] != truth[cell]]
        wrong(f"Count the {' and the '.join(names)} again.")

    fields = {str(cell): f"{name.capitalize()} ({cell})" for cell, name in OUTCOME_NAMES.items()}
    prompt = f"{setting(state)} Count the four outcomes."
    return Question(Wording(prompt, exhibits(state), fields), mark, dict(truth))


def _read_cells(answer: Any) -> dict[str, float]:
    answer = vars(answer) if isinstance(answer, Counts) else answer
    cells = (
        {str(k).strip().lower(): v for k, v in answer.items()}
        if isinstance(answer, Mapping)
        else {}
    )
    if cells.keys() != set(OUTCOMES):
        wrong('Name each cell, as in {"tp": 1, "fp": 2, "fn": 3, "tn": 4}.')
    if any(cells[cell] in ("", None, ...) for cell in OUTCOMES):
        wrong("Fill in all four cells.")
    return {cell: read_value(cells[cell], "12") for cell in OUTCOMES}


def what_it_is(metric: ThresholdMetric) -> str:
    """Name the metric that an answer turned out to be, and say how that one is made."""
    opening = f"That is the {metric.in_sentence}"
    if not metric.is_proportion:
        return f"{opening}."
    top, bottom = (_WHOLES[frozenset(terms)] for terms in (metric.numerator, metric.denominator))
    return f"{opening}: you divided {top} by {bottom}."


def _slips(metric: ThresholdMetric, state: EvaluationState) -> list[tuple[Any, str]]:
    """List what the usual mistakes would give, each with its feedback."""
    points, rivals = state.points(), {name: find_threshold_metric(name) for name in RIVALS}
    value = metric(points)
    slips: list[tuple[Any, str]] = [(r(points), what_it_is(r)) for r in rivals.values()]
    mean = (rivals["precision"](points) + rivals["recall"](points)) / 2
    slips.insert(0, (mean, "That is the plain mean of precision and recall."))
    if metric.is_proportion:
        top = add_up(metric.numerator, points)
        slips += [
            (1 - value, "Your denominator is right, but you counted the other part of it."),
            (ratio(1, value), "Your fraction is upside down."),
            (top / points.total, "You divided by all the rows, but only some of them count here."),
        ]
    slips.append((metric(strict_points(state)), _ON_THE_LINE))
    return slips


def compute_metric(state: EvaluationState, metric: ThresholdMetric) -> Question:
    truth = state.value(metric)

    def mark(answer: Any) -> None:
        value = read_value(answer, "0.25 or 1/4")
        if is_close(value, truth):
            return
        for slip, feedback in _slips(metric, state):
            if not math.isnan(value) and is_close(value, float(slip[0])):
                wrong(feedback)
        if metric.bounds is not None and abs(value) > 1:
            wrong("Give a share of at most 1, or add a percent sign.")
        if value == round(truth, 1):
            wrong("Give at least two decimals, or a fraction.")
        wrong("That is not it. Count the cells first, then check which ones the metric uses.")

    label = metric.in_sentence
    prompt = f"{setting(state)} What is the {label}? Give two decimals, or a fraction."
    return Question(Wording(prompt, exhibits(state), {"answer": metric.label}), mark, truth)
