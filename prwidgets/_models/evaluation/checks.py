"""Checks of the values that users give an evaluation's traits."""

from ..._core.costs import Costs, costs_by_row
from ..._core.counts import Outcome
from ..._core.spelling import one_of
from ..._inputs.arguments import read_number, read_share
from .state import EvaluationState


def check_threshold(state: EvaluationState, value: object) -> float:
    state.data.require_sweep("Setting a threshold")
    threshold = read_number("threshold", value, example=0.5)
    state.data.prepare(threshold)
    return threshold


def check_selection(state: EvaluationState, value: object) -> Outcome | None:
    return one_of("selection", value, (*state.data.outcomes, None))


def check_prevalence(state: EvaluationState, value: object) -> float | None:
    if value is None:
        return None
    state.data.require_true_negatives("A base rate")
    if not all(state.data.class_totals):
        raise ValueError(
            "prevalence needs rows of both classes to rescale, but this data holds only one."
        )
    return read_share("prevalence", value, example=0.02)


def check_costs(state: EvaluationState, value: object) -> Costs | None:
    if value is not None and not isinstance(value, Costs):
        raise TypeError(f"costs is {value!r}. Pass prw.Costs(fp=1, fn=9), or None.")
    if value is not None and costs_by_row(value):
        state.data.priced_sweep(value)
    if value is not None and not state.data.has_true_negatives and value.tn:
        state.data.require_true_negatives("The cost tn")
    return value
