"""The question in which a student writes a metric as a function."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from .._core.metrics.definitions import ThresholdMetric
from .._core.metrics.table import find_threshold_metric
from .._models.evaluation import Evaluation
from .._models.evaluation.state import EvaluationState
from ._answers import wrong
from ._attempts import Wording
from ._dice import Dice
from ._question import Task
from ._slips import RIVALS, strict_points, what_it_is

Case = tuple[list[int], list[float], float]


def _cases(dice: Dice) -> dict[str, list[Case]]:
    def draw(threshold: float) -> Case:
        size = dice.between(20, 40)
        labels = [1, 0, 1, 0, *(dice.between(0, 1) for _ in range(size))]
        return (
            labels,
            [0.9, 0.9, 0.1, 0.1, *(dice.between(1, 9) / 10 for _ in range(size))],
            threshold,
        )

    return {
        "ordinary rows": [draw(threshold) for threshold in (0.25, 0.45, 0.55, 0.75)],
        "scores that equal the threshold": [
            ([1, 1, 0, 1, 0, 0], [0.5, 0.5, 0.5, 0.9, 0.1, 0.2], 0.5),
            draw(0.3),
            draw(0.7),
        ],
        "nothing flagged": [([1, 0], [0.2, 0.4], 0.9)],
        "everything flagged": [([1, 0], [0.2, 0.4], 0.1)],
        "only one class": [([0, 0], [0.2, 0.8], 0.5), ([1, 1], [0.2, 0.8], 0.5), ([0], [0.2], 0.5)],
        "every decision wrong": [([1, 0], [0.1, 0.9], 0.5)],
    }


def _run(function: Callable[..., Any], case: Case, situation: str) -> float:
    labels, scores, threshold = case
    try:
        with warnings.catch_warnings(action="ignore"):
            result = function(np.array(labels), np.array(scores), threshold)
    except ZeroDivisionError:
        wrong(f"With {situation}, your function divides by zero. Return float('nan') there.")
    except Exception as error:
        wrong(f"With {situation}, your function raises {error!r}.")
    if result is None:
        wrong("Your function returns nothing yet. End it with a line that starts with return.")
    if not isinstance(result, int | float | np.number):
        wrong(f"With {situation}, your function returns {type(result).__name__}, not a number.")
    return float(result)


def _agree(results: list[float], expected: list[Any]) -> bool:
    return bool(np.allclose(results, np.ravel(expected), atol=1e-6, equal_nan=True))


def _diagnosis(metric: ThresholdMetric, results: list[float], states: list[EvaluationState]) -> str:
    if _agree(results, [metric(strict_points(state)) for state in states]):
        return "A score that equals the threshold is flagged too: compare with >=."
    truths = [state.value(metric) for state in states]
    if np.any(np.isnan(truths) != np.isnan(results)):
        return "Return float('nan') when the denominator is empty, and only then."
    rivals = [
        rival
        for rival in map(find_threshold_metric, RIVALS)
        if _agree(results, [state.value(rival) for state in states])
    ]
    if len(rivals) == 1:
        return what_it_is(rivals[0])
    return "Count the four outcomes first, and do not round."


def write_metric(metric: ThresholdMetric, dice: Dice) -> Task:
    if metric.needs is not None:
        raise ValueError(f"{metric.name} needs {metric.needs}. Ask for a metric of the counts.")
    hidden = _cases(dice)

    def mark(answer: Any) -> None:
        if not callable(answer):
            wrong("Pass the function itself, with no brackets after its name.")
        for situation, cases in hidden.items():
            # Some cases are odd on purpose, which is nothing to warn the student of.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                states = [Evaluation(y, s, threshold=cut)._state for y, s, cut in cases]
            results = [_run(answer, case, situation) for case in cases]
            if not _agree(results, [state.value(metric) for state in states]):
                wrong(
                    f"With {situation}, the result is wrong. {_diagnosis(metric, results, states)}"
                )

    prompt = (
        f"Write a function of (y_true, y_score, threshold) that returns the {metric.in_sentence}. "
        "It gets NumPy arrays, with 1 for positive and 0 for negative. A row is flagged when its "
        "score is the threshold or more. Return float('nan') if the denominator is empty."
    )
    symbols = {cell: cell.upper() for cell in ("tp", "fp", "fn", "tn")}
    formula = metric.formula.format_map(symbols)
    worked = (
        "Start with flagged = y_score >= threshold. Count each outcome that you need, as in "
        f"tp = (flagged & (y_true == 1)).sum(). Then return {formula}, or float('nan') if that "
        "would divide by zero."
    )
    return Task(Wording(prompt), mark, formula, (metric.name,), worked_solution=worked)
