"""The record of an evaluation with two classes."""

import numpy as np

from ..._core.constraints import describe
from ..._core.costs import Costs
from ..._core.counts import Points
from ..._core.metrics.definitions import ThresholdMetric
from ..._core.metrics.table import DEFAULT_NAMES, find_threshold_metric
from ..._core.spelling import isolated
from ..._decisions.reasons import Reason
from ..._inputs.doubts import doubts_about
from ..._models.evaluation.state import EvaluationState
from ..._stats.intervals import Confidence
from ..._stats.uncertainty import interval_table
from ..panels.readouts import Readout
from ..record import Section
from ..text.caveats import data_caveats
from ..text.numerals import metric_texts, rate_text
from ..text.words import OUTCOME_NAMES, listed_counts
from .guarantee_words import conditions, wider_range_note
from .heading import EvaluationHeading
from .readout import metric_sentences
from .sampling_words import how_drawn, methods


def evaluation_section(state: EvaluationState, title: str = "") -> Section:
    positive, negative = state.data.classes.names
    joint = ", of which " if state.data.units is None else ", with "
    facts = {
        "Rule": f"Flag as {positive} when score ≥ {state.threshold!r}",
        "Looking for": f"{positive} (the positive class), as against {negative}",
        "Data": joint.join(EvaluationHeading().heading(state).facts),
        "Result": listed_counts(state.data.counts(state.threshold)),
    }
    if state.data.is_weighted:
        facts["Result"] = f"By weight, {facts['Result']}"
    if state.threshold is None:
        facts["Rule"] = "The decisions were given, so there is no threshold"
    is_guaranteed = state.reason is not None and state.reason.goal.confidence_level is not None
    if state.reason is not None:
        facts["Goal"] = _goal(state.reason, state)
        facts["Guarantee"] = _guarantee(state.reason, state)
    if is_guaranteed:
        facts["Conditions"] = conditions(state.data)
    if state.costs is not None:
        facts["Costs"] = _costs(state.costs)
    notes = [
        *data_caveats(state.data.dropped, state.data.is_weighted),
        *doubts_about(state.data),
    ]
    if state.prevalence is not None:
        facts["Base rate"] = f"{rate_text(state.prevalence)} of rows are taken to be {positive}"
        facts["Expected"] = _expected(state)
        notes.insert(0, "The figures below are expected at that base rate, not counted")
    facts["Sampling"] = how_drawn(state.data)
    facts["Methods"] = methods(state.data, is_guaranteed=is_guaranteed)
    return Section.of(title, facts, notes, _readouts(state))


def _readouts(state: EvaluationState) -> list[Readout]:
    names = [*DEFAULT_NAMES, "fpr", *(["cost"] if state.costs else [])]
    metrics = [state.available(name) for name in names]
    readouts = []
    for metric, row in zip(metrics, interval_table(state, metrics, Confidence()), strict=True):
        value, low, high = np.split(row, 3)
        meaning = metric_sentences(metric, value, state.points(), state)
        readouts.append(Readout(metric.label, metric, value, meaning, (low, high)))
    return readouts


def _value(metric: ThresholdMetric, points: Points) -> str:
    return metric_texts(metric, metric(points))[0]


def _costs(costs: Costs) -> str:
    return ", ".join(
        f"{cost:,.12g} for a {name.removesuffix('s')}"
        for outcome, name in OUTCOME_NAMES.items()
        if (cost := getattr(costs, outcome))
    )


def _expected(state: EvaluationState) -> str:
    text = f"At that base rate, {listed_counts(state.counts)}"
    precision = find_threshold_metric("precision")
    counted, expected = _value(precision, state.observed()), _value(precision, state.points())
    if counted != expected:
        text += f". Precision goes from {counted} in this data to {expected}"
    return text


def _rows_searched(reason: Reason) -> str:
    if reason.group is None:
        return "all the groups together"
    return f"the group {isolated(reason.group.name)}"


def _goal(reason: Reason, state: EvaluationState) -> str:
    goal = reason.goal
    text = (
        f"The {'highest' if goal.metric.higher_is_better else 'lowest'} {goal.metric.in_sentence}"
    )
    if goal.constraints:
        text += f", with {describe(goal.constraints)}"
    if reason.prevalence is not None:
        text += f", at a base rate of {rate_text(reason.prevalence)}"
    if reason.costs is not None:
        text += f", under {reason.costs!r}"
    if reason.group != state.group:
        return f"{text}, in {_rows_searched(reason)}"
    now = state.points()
    if missed := [limit for limit in goal.constraints if not limit.holds(now)[0]]:
        values = " and ".join(f"{limit.name} is {_value(limit.metric, now)}" for limit in missed)
        text += f". It is not met as things are now set: {values}"
    return text


def _guarantee(reason: Reason, state: EvaluationState) -> str:
    goal, is_of_these_rows = reason.goal, reason.group == state.group
    if goal.confidence_level is None:
        rows = "these rows" if is_of_these_rows else f"the rows of {_rows_searched(reason)}"
        return f"None. The threshold was chosen on {rows}, so new data may do worse."
    promises = [limit for limit in goal.constraints if limit.is_promise]
    opening = f"With {rate_text(goal.confidence_level)} confidence, the rule gives "
    opening += describe(promises)
    if not is_of_these_rows:
        these = "the rows as a whole" if state.group is None else "this group by itself"
        return (
            f"{opening} on new data of {_rows_searched(reason)}, at its own base rate. "
            f"It does not cover {these}."
        )
    text = f"{opening} on new data from the same source, at this data's own base rate."
    if state.prevalence is not None and not all(p.metric.is_within_class for p in promises):
        text += f" It does not cover a base rate of {rate_text(state.prevalence)}."
    assert state.threshold is not None
    return f"{text} {wider_range_note(state, goal, state.threshold)}".rstrip()
