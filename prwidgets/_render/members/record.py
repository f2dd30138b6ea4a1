"""The record of a threshold for each member."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import replace

from ..._core.constraints import describe
from ..._core.counts import OUTCOMES, Counts
from ..._core.messages import count_text, counted, member_name, named, plural_of
from ..._core.metrics.table import DEFAULT_NAMES, find_metric
from ..._core.notes import on_screen
from ..._decisions.decision.file import record_to_dict
from ..._decisions.reasons import Reason
from ..._models.members.averages import averaged
from ..._models.members.state import MembersState
from ..evaluation.decision_words import NO_GOAL, check_text, goal_text, is_of_other_rows
from ..evaluation.outcome_words import outcome_facts, score_name, total_cost_text
from ..evaluation.sampling_words import methods
from ..panels.heading import Heading
from ..record import Record, Section
from ..text.caveats import expectation, no_interval_notes, rule_notes
from ..text.numerals import rate_text, value_text
from .rows import CELLS, member_readouts

_MOST_NAMED = 100


def members_record(state: MembersState, heading: Heading, more: Mapping[str, str]) -> Record:
    record = state.decided()
    noun = state.noun
    # The methods are those of the members that have intervals.
    data = max((member.data for member in state.members.values()), key=lambda d: d.has_intervals)
    # Groups share one column of scores, while each label has its own.
    score = score_name(data) if noun == "group" else "score"
    facts = {"Rule": f"Each {noun} has its own threshold, as listed below"}
    if len(set(record.thresholds.values())) == 1:
        first = next(iter(state.members.values()))
        rule = f"{score} {first.data.direction.symbol} {first.threshold!r}"
        facts["Rule"] = f"Every {noun} is flagged when {rule}"
    if record.switched_off:
        facts["Switched off"] = switched_off_text(record.switched_off)
    facts |= _pooled_outcomes(state)
    facts |= {"Guarantee": NO_GOAL} if record.reason is None else goal_facts(record.reason, state)
    facts |= {"Data": ", ".join(heading.facts), **more}
    facts["Averages"] = f"{_average_text(state, 'micro')}. {_average_text(state, 'macro')}."
    facts["Methods"] = methods(data, is_guaranteed="Conditions" in facts and "Check" not in facts)
    checksum = record_to_dict(record)["checksum"]
    facts["File"] = f"The saved decision of this rule has the checksum {checksum}."
    table = [
        [noun.capitalize(), f"Flag when {score}", *map(str.upper, CELLS), "Precision", "Recall"]
    ]
    for key, member in state.members.items():
        name = ". ".join(filter(None, (member_name(key), expectation(member))))
        rule = f"{member.data.direction.symbol}\N{NO-BREAK SPACE}{member.threshold!r}"
        counts = (count_text(getattr(member.counts, cell)) for cell in CELLS)
        table.append([name, rule, *counts, *(r.text_with_range() for r in member_readouts(member))])
    lacks = []
    if few := [key for key, each in state.members.items() if no_interval_notes([each.data])]:
        lacks.append(
            f"These have no confidence interval, because they turn up in only one or two "
            f"{plural_of(data.cluster_noun)}: {named(few)}"
        )
    listed = replace(
        Section.of(f"The {plural_of(noun)}, with 95% confidence intervals", {}, lacks), table=table
    )
    summary = Section.of("", facts, [heading.rate_hint, *heading.hints, *rule_notes(state)])
    return Record(state.name, [summary, listed])


def _pooled_outcomes(state: MembersState) -> dict[str, str]:
    """Add up what the thresholds catch, miss and cost in all the members."""
    members = list(state.members.values())
    real = [replace(member, prevalence=None).counts for member in members]
    pooled = Counts(**{cell: sum(getattr(each, cell) for each in real) for cell in OUTCOMES})
    data = members[0].data
    if state.noun == "group":
        positives, negatives = (f"{name} rows" for name in data.classes.names)
    elif data.has_true_negatives:
        positives, negatives = "labels that apply to a row", "labels that do not apply to a row"
    else:
        positives, negatives = "objects", ""
    facts = outcome_facts(pooled, positives, negatives, is_weighted=data.is_weighted)
    if all(member.costs is not None for member in members):
        total, _ = averaged(members, "total_cost", "micro")
        is_expected = any(member.prevalence is not None for member in members)
        facts["Cost"] = f"{total_cost_text(total, is_expected=is_expected)}."
    return facts


def switched_off_text(keys: Collection[Hashable]) -> str:
    names = named(list(keys), limit=_MOST_NAMED)
    return f"These cannot meet the goal, so they are never flagged: {names}."


def _average_text(state: MembersState, how: str) -> str:
    phrases = []
    for name in DEFAULT_NAMES:
        value, left_out = averaged(list(state.members.values()), name, how)
        without = f" (without {counted(left_out, state.noun)})" if left_out else ""
        phrases.append(f"{find_metric(name).in_sentence} {value_text(value)}{without}")
    opening = "The pooled counts give" if how == "micro" else f"The mean {state.noun} has"
    return f"{opening} {', '.join(phrases)}"


def goal_facts(reason: Reason, state: MembersState) -> dict[str, str]:
    goal, noun = reason.goal, state.noun
    # Each member may have had a base rate and costs of its own, which the saved decision lists.
    facts = {"Goal": goal_text(replace(reason, prevalence=None, costs=None))}
    if reason.applies_to_each_member:
        facts["Goal"] += f", in each {noun}"
    record = state.decided()
    is_from_elsewhere = any(
        is_of_other_rows(record.member(key), member) for key, member in state.members.items()
    )
    rows = "other rows" if is_from_elsewhere else "these rows"
    if goal.confidence_level is None and reason.shared_by:
        facts["Guarantee"] = f"None. The threshold was chosen on {rows}, so new data may do worse."
    elif goal.confidence_level is None:
        facts["Guarantee"] = (
            f"None. The thresholds were chosen on {rows}, so new data may do worse, most of all "
            f"for a {noun} with few positives."
        )
    else:
        covered = "new data from the same source."
        if is_from_elsewhere:
            covered = "data like the other rows that it was chosen on. These may differ."
        where = f"in all {counted(len(record.members), noun)} at once"
        if record.switched_off:
            where = f"in every {noun} that is not switched off, all at once"
        if reason.shared_by:
            where = f"in the pooled counts, though not in each {noun} by itself"
        facts["Guarantee"] = (
            f"With {rate_text(goal.confidence_level)} confidence, the rule gives "
            f"{on_screen(describe(goal.promises))} {where}, on {covered}"
        )
        facts["Conditions"] = reason.conditions or ""
    if is_from_elsewhere:
        facts["Check"] = check_text(record, state.checked_sets())
    return facts
