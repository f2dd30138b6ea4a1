"""Questions on the four outcomes and on the metrics made from them."""

import math
import re
from collections.abc import Mapping
from typing import Any

from .._core.counts import OUTCOMES, Counts
from .._core.metrics.definitions import ThresholdMetric
from .._models.evaluation.state import EvaluationState
from .._render.text.words import OUTCOME_NAMES, listed_counts
from ._answers import is_close, read_answer, wrong
from ._attempts import Wording
from ._question import Task
from ._rounding import worked_from_rounded_parts
from ._slips import ON_THE_LINE, exact_matches, likeliest, slips_in, strict_points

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
    "one_decimal": "That is not right to two decimals. Give two or more, or a fraction.",
    "no_brackets": "That comes to more than 1. Put brackets around all that you divide by.",
    "above_one": "Give a share of at most 1, or add a percent sign.",
    "several_slips": "More than one mistake gives that. Type your fraction, and the hint may say "
    "which.",
    "near": "That is near, but not right to two decimals. Check your rounding.",
    "far": "That is not it. Count the cells first, then check which ones the metric uses.",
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
    return Task(wording, mark, dict(truth), key=lambda: key | {"words": _WORDS})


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
    truth = state.value(metric)

    def mark(given: Any) -> None:
        answer = read_answer(given, "0.25 or 1/4")
        slips = slips_in(metric, state)
        accepted = [truth, *worked_from_rounded_parts(metric, state.points())]
        is_near = any(is_close(answer.value, value) for value in accepted)
        # Where cells are large, a wrong fraction can come as near as a rounding does.
        if is_near and not exact_matches(answer, slips):
            return
        if answer.may_have_one_decimal and answer.value == round(truth, 1):
            wrong(_WORDS["one_decimal"])
        explanations = likeliest(answer, slips)
        if len(explanations) == 1:
            wrong(explanations[0].feedback)
        if metric.bounds is not None and abs(answer.value) > 1:
            if re.search(r"[/÷][^()]*\+", str(given)):
                wrong(_WORDS["no_brackets"])
            wrong(_WORDS["above_one"])
        if explanations and answer.terms is None:
            wrong(_WORDS["several_slips"])
        if abs(answer.value - truth) < 0.01:
            wrong(_WORDS["near"])
        wrong(_WORDS["far"])

    def key() -> dict[str, Any]:
        accepted = [truth, *worked_from_rounded_parts(metric, state.points())]
        return {
            "kind": "metric",
            "accepted": [None if math.isnan(value) else value for value in accepted],
            "toOneDecimal": None if math.isnan(truth) else round(truth, 1),
            "slips": [slip._asdict() for slip in slips_in(metric, state)],
            "isShare": metric.bounds is not None,
            "words": _WORDS,
        }

    label = metric.in_sentence
    prompt = f"{setting(state)} What is the {label}? Give two decimals, or a fraction."
    return Task(Wording(prompt, exhibits(state), {"answer": metric.label}), mark, truth, key=key)
