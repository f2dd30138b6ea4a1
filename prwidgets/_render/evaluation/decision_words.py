"""A decision in words, and how it stands on the rows on show."""

from collections.abc import Mapping

from ..._core.constraints import describe
from ..._core.direction import Direction
from ..._core.notes import note_of, on_screen
from ..._core.spelling import isolated
from ..._decisions.decision.check import run_check
from ..._decisions.decision.check_result import Check
from ..._decisions.decision.content import Choice, Content, digest_of
from ..._decisions.decision.file import content_to_dict
from ..._decisions.decision.subjects import Subjects
from ..._decisions.rules import Band, Threshold
from ..._models.evaluation.state import EvaluationState
from ..._stats.measurement import BandMeasurement
from ..text.numerals import metric_texts, plural, rate_text
from ..text.words import OUTCOME_NAMES
from .guarantee_words import wider_range_note


def rule_text(rule: Threshold | Band, direction: Direction, positive: str) -> str:
    low, high = rule.ends
    flag_at, pass_when = (low, f"> {high!r}") if direction.is_down else (high, f"< {low!r}")
    text = f"Flag as {positive} when score {direction.symbol} {flag_at!r}"
    if isinstance(rule, Band):
        return f"{text}, pass when score {pass_when}, and review the rest"
    return text


def reason_facts(content: Content, state: EvaluationState) -> dict[str, str]:
    """Give the goal, the guarantee and its conditions, by their titles in a record."""
    facts = {}
    if (choice := content.choice) is not None:
        band = BandMeasurement.at(state, *content.rule.ends)
        is_from_elsewhere = is_of_other_rows(content, state)
        facts["Goal"] = goal_text(choice)
        if choice.chosen_on is None and not is_from_elsewhere:
            facts["Goal"] += _misses(choice, band)
        facts["Guarantee"] = _guarantee(content, choice, state, band)
        facts["Conditions"] = choice.conditions or ""
        if is_from_elsewhere:
            facts["Check"] = check_text(content, Subjects({None: state}))
    checksum = content_to_dict(content)["checksum"]
    return facts | {"File": f"The saved decision of this rule has the checksum {checksum}."}


def is_of_other_rows(content: Content, state: EvaluationState) -> bool:
    return content.data.digest != digest_of(state.data)


def checked(content: Content, subjects: Subjects) -> Check | str:
    """Check a decision at 95% confidence, or say why that cannot be done."""
    if content.choice is None or not content.choice.goal.constraints:
        return "The rule has no limit to be checked against."
    try:
        return run_check(content, subjects, 0.95)
    except ValueError as error:
        return f"The goal cannot be checked. {on_screen(note_of(error))}"


def check_text(content: Content, subjects: Subjects) -> str:
    check = checked(content, subjects)
    return check if isinstance(check, str) else " ".join([str(check), *check_notes(check)])


def check_notes(check: Check) -> list[str]:
    return [on_screen(note) for note in check._notes]


def goal_text(choice: Choice) -> str:
    goal, metric = choice.goal, choice.goal.metric
    text = f"The {'highest' if metric.higher_is_better else 'lowest'} "
    text += f"{'pooled ' * bool(choice.average)}{metric.in_sentence}"
    if metric.is_count:
        text = f"The fewest rows {metric.in_sentence}"
    if goal.constraints:
        text += f", with {describe(goal.constraints)}"
    if choice.prevalence is not None:
        text += f", at a base rate of {rate_text(choice.prevalence)}"
    if choice.costs is not None:
        text += f", with costs of {costs_text(choice.costs)}"
    return text if choice.chosen_on is None else f"{text}, in {choice.chosen_on}"


def costs_text(costs: Mapping[str, object]) -> str:
    names = {str(cell): name.removesuffix("s") for cell, name in OUTCOME_NAMES.items()}
    names["review"] = "review"
    return ", ".join(f"{_cost(costs[k])} for a {name}" for k, name in names.items() if k in costs)


def _cost(cost: object) -> str:
    if isinstance(cost, int | float):
        return f"{cost:,.12g}"
    return f"the row's {isolated(cost) if isinstance(cost, str) else 'own cost'}"


def _misses(choice: Choice, band: BandMeasurement) -> str:
    missed = []
    for limit in choice.goal.constraints:
        if limit.metric.needs == "costs" and band.state.costs is None:
            continue
        if not limit.is_met_by(values := band.points().values(limit.metric))[0]:
            missed.append(f"{limit.name} is {metric_texts(limit.metric, values)[0]}")
    return f". It is not met as things are now set: {' and '.join(missed)}" if missed else ""


def _guarantee(
    content: Content, choice: Choice, state: EvaluationState, band: BandMeasurement
) -> str:
    goal, is_from_elsewhere = choice.goal, is_of_other_rows(content, state)
    rows = plural(content.data.rows, "other row") if is_from_elsewhere else "these rows"
    if goal.confidence_level is None:
        rows = rows if choice.chosen_on is None else f"the rows of {choice.chosen_on}"
        noun = "band" if isinstance(content.rule, Band) else "threshold"
        return f"None. The {noun} was chosen on {rows}, so new data may do worse."
    opening = f"With {rate_text(goal.confidence_level)} confidence, the rule gives "
    opening += describe(goal.promises)
    if choice.chosen_on is not None:
        text = f"{opening} on new data of {choice.chosen_on}, at its own base rate."
        these = "the rows as a whole" if state.group is None else "this group by itself"
        return text if is_from_elsewhere else f"{text} It does not cover {these}."
    if is_from_elsewhere:
        return f"{opening} on data like the {rows} that it was chosen on. These may differ."
    text = f"{opening} on new data from the same source, at this data's own base rate."
    if state.prevalence is not None and not all(p.metric.is_within_class for p in goal.promises):
        text += f" It does not cover a base rate of {rate_text(state.prevalence)}."
    return f"{text} {wider_range_note(band, goal)}".rstrip()
