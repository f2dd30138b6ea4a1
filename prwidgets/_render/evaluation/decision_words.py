"""A decision in words, and how it stands on the rows on show."""

from collections.abc import Mapping

from ..._core.band import BAND_SENTENCES
from ..._core.constraints import describe
from ..._core.messages import counted, isolated
from ..._core.notes import note_of, on_screen
from ..._decisions.decision.check import run_check
from ..._decisions.decision.check_result import Check
from ..._decisions.decision.checked_sets import CheckedSets
from ..._decisions.decision.file import record_to_dict
from ..._decisions.decision.keyed_record import AnyRecord
from ..._decisions.decision.record import DecisionRecord, digest_of
from ..._decisions.goals import Goal
from ..._decisions.reasons import Reason
from ..._models.evaluation.state import EvaluationState
from ..._models.state import State
from ..._stats.band import band_interval
from ..._stats.intervals import Confidence
from ..._stats.measurement import BandMeasurement
from ..text.numerals import metric_texts, rate_text, value_text
from ..text.words import OUTCOME_NAMES

NO_GOAL = "None. The rule was not chosen for a goal, so nothing is promised about new data."
HOW_TO_GO_BACK = (
    "The rule has been moved by hand, so the goal of the decision that was applied is not checked. "
    "Press Reset to go back to it."
)


def reason_facts(record: DecisionRecord, state: EvaluationState) -> dict[str, str]:
    """Give the goal, the guarantee and its conditions, by their titles in a record."""
    facts = {"Guarantee": NO_GOAL}
    if (reason := record.reason) is not None:
        band = BandMeasurement.at(state, *record.rule.ends)
        is_from_elsewhere = is_of_other_rows(record, state)
        facts = {"Goal": goal_text(reason)}
        if reason.chosen_on is None and not is_from_elsewhere:
            facts["Goal"] += _misses(reason, band)
        facts["Guarantee"] = _guarantee(record, reason, state)
        facts["Conditions"] = reason.conditions or ""
        if is_from_elsewhere:
            facts["Check"] = check_text(record, CheckedSets({None: state}))
        elif reason.chosen_on is None:
            facts["Intervals"] = wider_range_note(band, reason.goal)
    checksum = record_to_dict(record)["checksum"]
    return facts | {"File": f"The saved decision of this rule has the checksum {checksum}."}


def is_of_other_rows(record: DecisionRecord, state: EvaluationState) -> bool:
    return record.data.digest != digest_of(state.data)


def checked(record: AnyRecord, sets: CheckedSets) -> Check | str:
    """Check a decision at 95% confidence, or say why that cannot be done."""
    if record.reason is None or not record.reason.goal.constraints:
        return "The rule has no limit to be checked against."
    try:
        return run_check(record, sets, 0.95)
    except ValueError as error:
        return f"The goal cannot be checked. {on_screen(note_of(error))}"


def check_text(record: AnyRecord, sets: CheckedSets) -> str:
    check = checked(record, sets)
    return check if isinstance(check, str) else " ".join([check_words(check), *check_notes(check)])


def applied_notes(state: State) -> list[str]:
    """Give the goal of an applied decision that is in force, and how it fares on these rows."""
    if state.has_left_applied:
        return [HOW_TO_GO_BACK]
    if (applied := state.applied_with_sets) is None:
        return []
    record, sets = applied
    if record.reason is None:
        return []
    goal = goal_text(record.reason)
    notes = [f"The decision that was applied aims for {goal[0].lower()}{goal[1:]}."]
    if record.reason.goal.constraints:
        notes.append(check_text(record, sets))
        if not record.for_check_on(sets)[1].noun:
            notes.append("A check's bounds are one-sided, so they differ from the 95% intervals.")
    return notes


def check_words(check: Check) -> str:
    return on_screen(check._words)


def check_notes(check: Check) -> list[str]:
    return [on_screen(note) for note in check._notes]


def goal_text(reason: Reason) -> str:
    goal, metric = reason.goal, reason.goal.metric
    best = "highest" if metric.higher_is_better else "lowest"
    aim = f"pooled {metric.in_sentence}" if reason.average else metric.in_sentence
    text = f"The {best} {aim}"
    if metric.is_count:
        rows = "rows " if metric.is_volume else ""
        text = f"The {'most' if metric.higher_is_better else 'fewest'} {rows}{metric.in_sentence}"
    if reason.shared_by and reason.chosen_on is None:
        text += f" at one threshold for every {reason.shared_by}"
    if goal.constraints:
        text += f", with {on_screen(describe(goal.constraints))}"
    if reason.prevalence is not None:
        text += f", at a base rate of {rate_text(reason.prevalence)}"
    if reason.costs is not None:
        text += f", with costs of {costs_text(reason.costs)}"
    return text if reason.chosen_on is None else f"{text}, in {reason.chosen_on}"


def costs_text(costs: Mapping[str, object]) -> str:
    names = {str(cell): name.removesuffix("s") for cell, name in OUTCOME_NAMES.items()}
    names["review"] = "review"
    prices = [f"{_cost(costs[k])} for a {name}" for k, name in names.items() if k in costs]
    return " and ".join(filter(None, [", ".join(prices[:-1]), *prices[-1:]]))


def _cost(cost: object) -> str:
    if isinstance(cost, int | float):
        return f"{cost:,.12g}"
    return f"the row's {isolated(cost) if isinstance(cost, str) else 'own cost'}"


def _misses(reason: Reason, band: BandMeasurement) -> str:
    missed = []
    for limit in reason.goal.constraints:
        lacks_costs = limit.metric.needs == "costs" and band.state.costs is None
        if lacks_costs or limit.metric.needs == "function":
            continue
        if not limit.is_met_by(values := band.points().values(limit.metric))[0]:
            missed.append(f"{on_screen(limit.subject)} is {metric_texts(limit.metric, values)[0]}")
    return f". It is not met as things are now set: {' and '.join(missed)}" if missed else ""


def promises_text(goal: Goal, class_names: tuple[str, str], *, has_reviews: bool) -> str:
    """Give the guaranteed limits, each with its meaning for a reader who knows no metrics."""
    positive, negative = class_names
    phrases = []
    for promise in goal.promises:
        sentence = promise.metric.sentence
        if has_reviews:
            sentence = BAND_SENTENCES.get(promise.metric.name, sentence)
        meaning = sentence.format(
            numerator=f"{promise.side} {rate_text(promise.bound)}",
            denominator="the",
            positive=positive,
            negative=negative,
        )
        phrases.append(f"{on_screen(promise.text)} ({meaning})")
    return " and ".join(phrases)


def _guarantee(record: DecisionRecord, reason: Reason, state: EvaluationState) -> str:
    goal = reason.goal
    is_from_elsewhere = is_of_other_rows(record, state)
    rows = counted(record.data.rows, "other row") if is_from_elsewhere else "these rows"
    if goal.confidence_level is None:
        rows = rows if reason.chosen_on is None else f"the rows of {reason.chosen_on}"
        return f"None. The {record.rule.kind} was chosen on {rows}, so new data may do worse."
    opening = f"With {rate_text(goal.confidence_level)} confidence, the rule gives "
    opening += promises_text(goal, state.data.classes.names, has_reviews=record.rule.has_reviews)
    if reason.chosen_on is not None:
        text = f"{opening} on new data of {reason.chosen_on}, at its own base rate."
        these = "the rows as a whole" if state.group is None else "this group by itself"
        if reason.shared_by:
            these = f"this {reason.shared_by} by itself"
        return text if is_from_elsewhere else f"{text} It does not cover {these}."
    if is_from_elsewhere:
        return f"{opening} on data like the {rows} that it was chosen on. These may differ."
    text = f"{opening} on new data from the same source, at this data's own base rate."
    if state.prevalence is not None and not all(p.metric.is_within_class for p in goal.promises):
        text += f" It does not cover a base rate of {rate_text(state.prevalence)}."
    return text


def wider_range_note(band: BandMeasurement, goal: Goal) -> str:
    """Explain a 95% interval that reaches past a guaranteed bound, which looks like a conflict."""
    usual = Confidence()
    state = band.state
    if goal.confidence_level is None or goal.confidence_level >= 1 - usual.tail:
        return ""
    for promise in goal.promises:
        if state.prevalence is not None and not promise.metric.is_within_class:
            continue
        low, high = band_interval(band, promise.metric, usual)
        if not promise.is_met_by(worse_end := low if promise.is_floor else high)[0]:
            also = (
                "" if state.data.is_plain else " Each also makes its own allowance for the sample."
            )
            return (
                f"The 95% confidence interval of {promise.metric.in_sentence} reaches "
                f"{value_text(worse_end[0])}, past the guaranteed {promise.bound:.12g}. That is "
                "no conflict. The interval can be wrong at either end, so it allows a risk of only "
                "2.5% at each, while the guarantee spends its whole risk of "
                f"{rate_text(1 - goal.confidence_level)} on the end that matters.{also}"
            )
    return ""
