"""Questions on the four outcomes and on the metrics made from them."""

from collections.abc import Mapping
from typing import Any

from .._core.counts import OUTCOMES, Counts
from .._core.messages import count_text
from .._core.metrics.definitions import ThresholdMetric
from .._models.evaluation.state import EvaluationState
from .._render.text.numerals import metric_texts
from .._render.text.words import OUTCOME_NAMES, listed_counts
from ._answers import read_answer, wrong
from ._attempts import Wording
from ._numbers import HOW_TO_GIVE_IT, number_task
from ._question import Task
from ._rounding import worked_from_rounded_parts
from ._slips import ON_THE_LINE, slips_in, strict_points

MOST_ROWS_BY_HAND = 70
# Each mix-up lists the cells that end up in the places of TP, FP, FN and TN.
_MIX_UPS = {
    ("tp", "fn", "fp", "tn"): "You swapped the false positives and the false negatives. The "
    "second word is what the model said: a false positive was flagged.",
    ("tn", "fn", "fp", "tp"): "You took the wrong class as the positive one.",
    ("tn", "fp", "fn", "tp"): "You swapped the true positives and the true negatives.",
    ("fn", "tn", "tp", "fp"): "You flagged the low scores. Rows at or above the threshold count.",
}
# The site's marking is handed these words too.
_WORDS = {
    "blank_cell": "Fill in all four cells.",
    "wrong_total": "Each row goes in one cell, but your cells do not add up to the number of rows.",
    "all_wrong": "Count all four again. Split each class's scores at the threshold.",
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


def fill_matrix(state: EvaluationState) -> Task:
    if not is_countable(state):
        raise ValueError(
            f"Filling in a matrix needs scores, of at most {MOST_ROWS_BY_HAND} rows. Pass "
            "student_id= to draw a small sample of a larger evaluation."
        )
    truth = vars(state.counts)
    mix_ups = [([truth[cell] for cell in order], text) for order, text in _MIX_UPS.items()]
    mix_ups.append((list(vars(strict_points(state).counts()).values()), ON_THE_LINE))
    key = {"kind": "matrix", "truth": truth, "mixUps": mix_ups, "names": OUTCOME_NAMES}

    def mark(answer: Any) -> None:
        given = _read_cells(answer)
        if given == truth:
            return
        explanations = [text for counts, text in mix_ups if counts == list(given.values())]
        if len(explanations) == 1:
            wrong(explanations[0])
        if sum(given.values()) != state.data.size:
            wrong(_WORDS["wrong_total"])
        names = [OUTCOME_NAMES[cell] for cell in OUTCOMES if given[cell] != truth[cell]]
        if len(names) == len(OUTCOMES):
            wrong(_WORDS["all_wrong"])
        wrong(f"Count the {' and the '.join(names)} again.")

    fields = {str(cell): f"{name.capitalize()} ({cell})" for cell, name in OUTCOME_NAMES.items()}
    prompt = f"{setting(state)} Count the four outcomes."
    wording = Wording(prompt, exhibits(state), fields)
    positive, negative = state.data.classes.names
    worked = (
        f"Split each list at {state.threshold!r}. The {positive} rows that score that or more are "
        f"the true positives ({truth['tp']}), and the others are the false negatives "
        f"({truth['fn']}). The {negative} rows that score that or more are the false positives "
        f"({truth['fp']}), and the others are the true negatives ({truth['tn']})."
    )
    return Task(wording, mark, dict(truth), (), lambda: key | {"words": _WORDS}, worked)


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
        wrong(_WORDS["blank_cell"])
    return {cell: read_answer(cells[cell], "12", is_whole=True).value for cell in OUTCOMES}


def compute_metric(state: EvaluationState, metric: ThresholdMetric) -> Task:
    prompt = f"{setting(state)} What is the {metric.in_sentence}? {HOW_TO_GIVE_IT}"
    return number_task(
        Wording(prompt, exhibits(state), {"answer": metric.label}),
        [state.value(metric), *worked_from_rounded_parts(metric, state.points())],
        slips_in(metric, state),
        is_share=metric.bounds is not None,
        hint="Check which of the four counts the metric uses.",
        worked_solution=f"There are {listed_counts(state.counts)}. {working(metric, state)}",
    )


def working(metric: ThresholdMetric, state: EvaluationState) -> str:
    """Write a metric's formula, with the counts put in, and its value."""
    (value,) = metric_texts(metric, metric(state.points()))
    if not metric.formula or metric.needs is not None:
        return f"The {metric.in_sentence} is {value}."
    symbols = {str(cell): cell.upper() for cell in OUTCOMES}
    counts = {cell: count_text(count) for cell, count in vars(state.counts).items()}
    steps = [metric.formula.format_map(symbols), metric.formula.format_map(counts), value]
    return f"The {metric.in_sentence} is {' = '.join(dict.fromkeys(steps))}."
