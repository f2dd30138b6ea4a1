"""What must be said beside a guarantee, in the Decide tab and in the record."""

import numpy as np

from ..._decisions.goals import Goal
from ..._inputs.data.two_classes import TwoClassData
from ..._models.evaluation.state import EvaluationState
from ..._stats.intervals import Confidence
from ..._stats.uncertainty import intervals_at
from ..text.numerals import rate_text, value_text


def conditions(data: TwoClassData) -> str:
    if data.units is None:
        drawn = "the rows are independent (not several from one person or event)"
    elif data.units.kind == "cluster":
        drawn = "the clusters are independent of each other"
    else:
        drawn = "the rows are independent and were drawn at random within each stratum"
    text = (
        f"The guarantee holds only if {drawn}, new data comes from the same source at the same "
        "base rate, and the model was not fitted or tuned on these rows."
    )
    if data.unlabelled is None:
        return text
    return f"{text} It takes every row with no label to be a mistake."


def wider_range_note(state: EvaluationState, goal: Goal, threshold: float) -> str:
    """Explain a 95% range that reaches past a guaranteed bound, which looks like a conflict."""
    usual = Confidence()
    if goal.confidence_level is None or goal.confidence_level >= 1 - usual.tail:
        return ""
    for promise in (limit for limit in goal.constraints if limit.is_promise):
        (ends,) = intervals_at(state, [promise.metric], np.array([threshold]), usual)
        if state.prevalence is not None and not promise.metric.is_within_class:
            continue
        worse_end = ends[0] if promise.is_floor else ends[1]
        if not promise.is_met_by(worse_end)[0]:
            also = (
                "" if state.data.is_plain else " Each also makes its own allowance for the sample."
            )
            return (
                f"The 95% range of {promise.metric.in_sentence} reaches "
                f"{value_text(worse_end[0])}, past the guaranteed {promise.bound:.12g}. That is "
                "no conflict: the range has two sides, so each end is 97.5% sure, while the "
                f"guarantee has one side and is {rate_text(goal.confidence_level)} sure.{also}"
            )
    return ""
