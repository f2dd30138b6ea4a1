"""The record of an evaluation with two classes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..._core.costs import Costs, named_costs
from ..._core.counts import Points
from ..._core.metrics.definitions import ThresholdMetric
from ..._core.metrics.table import DEFAULT_NAMES, find_threshold_metric
from ..._decisions.decision.record import DecisionRecord
from ..._inputs.doubts import doubts_about
from ..._models.evaluation.state import EvaluationState
from ..._stats.intervals import Confidence
from ..._stats.uncertainty import interval_table
from ..panels.readouts import Readout
from ..record import Section
from ..text.caveats import ceiling_note, data_caveats, rule_notes, unscored_note
from ..text.numerals import metric_texts, rate_text
from ..text.words import listed_counts
from .decision_words import costs_text, reason_facts
from .heading import EvaluationHeading
from .outcome_words import outcome_facts, rows_of_class, score_name, total_cost_text
from .readout import metric_sentences
from .sampling_words import how_drawn, methods


def evaluation_section(state: EvaluationState, title: str = "") -> Section:
    record = None if state.threshold is None else state.decided()
    data, counts = state.data, replace(state, prevalence=None).counts
    positives, negatives = (rows_of_class(data, name) for name in data.classes.names)
    if not data.has_true_negatives:
        positives = "items that there are to find"
    outcomes = outcome_facts(counts, positives, negatives, is_weighted=data.is_weighted)
    outcomes["Counts"] = listed_counts(counts)
    section = decision_section(title, record, state, outcomes, _expected(state), _readouts(state))
    return section.with_notes(rule_notes(state))


def decision_section(
    title: str,
    record: DecisionRecord | None,
    state: EvaluationState,
    outcomes: Mapping[str, str],
    expected: str,
    readouts: Sequence[Readout],
) -> Section:
    """Take the facts about the rule's real outcomes, and those to expect at a set base rate."""
    data = state.data
    positive, negative = data.classes.names
    joint = ", of which " if data.units is None and data.has_true_negatives else ", with "
    facts = {
        "Rule": "The decisions were given, so there is no threshold",
        "Looking for": f"{positive} (the positive class), as against {negative}",
        "Data": joint.join(EvaluationHeading().heading(state).facts),
        **outcomes,
    }
    if data.is_weighted:
        facts["Counts"] = f"By weight, {facts['Counts']}"
    if state.costs is not None:
        (total,) = (each.values.item() for each in readouts if each.metric.name == "total_cost")
        opening = total_cost_text(total, is_expected=state.prevalence is not None)
        prices = _costs(state.costs, has_reviews=record is not None and record.rule.has_reviews)
        facts["Cost"] = f"{opening}, counting {prices}."
    if record is not None:
        facts["Rule"] = record.rule.describe(record.direction, positive, score_name(data))
        facts |= reason_facts(record, state)
    notes = [*data_caveats(data.dropped, data.is_weighted), *doubts_about(data)]
    if data.unscored_rows:
        notes.append(unscored_note(data))
    notes.append(ceiling_note(data))
    if state.prevalence is not None:
        facts["Base rate"] = f"{rate_text(state.prevalence)} of rows are taken to be {positive}"
        facts["Expected"] = f"At that base rate, {expected}"
        notes.insert(0, "The figures below are expected at that base rate, not counted")
    if data.cross_validation is not None:
        facts["Scores"] = data.cross_validation.describe()
    facts["Sampling"] = how_drawn(data)
    is_guaranteed = bool(facts.get("Conditions")) and "Check" not in facts
    facts["Methods"] = methods(data, is_guaranteed=is_guaranteed)
    return Section.of(title, facts, notes, readouts)


def _readouts(state: EvaluationState) -> list[Readout]:
    names = [*DEFAULT_NAMES, "fpr", *(["cost", "total_cost"] if state.costs else [])]
    metrics = [find_threshold_metric(name) for name in names]
    if state.reason is not None:
        metrics += [metric for metric in state.reason.goal.metrics if metric.needs is None]
    metrics = [
        metric
        for metric in dict.fromkeys(metrics)
        if metric.suits_matches or state.data.has_true_negatives
    ]
    readouts = []
    for metric, row in zip(metrics, interval_table(state, metrics, Confidence()), strict=True):
        value, low, high = np.split(row, 3)
        meaning = metric_sentences(metric, value, state.points(), state)
        readouts.append(Readout(metric.label, metric, value, meaning, (low, high)))
    return readouts


def _value(metric: ThresholdMetric, points: Points) -> str:
    return metric_texts(metric, metric(points))[0]


def _costs(costs: Costs, *, has_reviews: bool) -> str:
    given = named_costs(costs)
    return costs_text({k: cost for k, cost in given.items() if has_reviews or k != "review"})


def _expected(state: EvaluationState) -> str:
    text = listed_counts(state.counts)
    precision = find_threshold_metric("precision")
    counted, expected = _value(precision, state.observed()), _value(precision, state.points())
    if counted != expected:
        text += f". Precision goes from {counted} in this data to {expected}"
    return text
