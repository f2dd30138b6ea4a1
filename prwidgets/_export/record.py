"""A decision in plain words, for someone who has to sign it."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._core.counts import OUTCOMES, Points
from .._core.metrics import DEFAULT_NAMES, ThresholdMetric, find_threshold_metric
from .._core.selection import describe
from .._inputs.doubts import backwards_scores
from .._models.comparison import Comparison, member_name
from .._models.evaluation import Evaluation
from .._models.goal import Reason
from .._models.model import Model
from .._models.multiclass import MulticlassEvaluation
from .._models.ranking import RankingEvaluation
from .._models.snapshot import Snapshot
from .._render.caveats import data_caveats
from .._render.numerals import metric_texts, plural, range_texts, rate_text
from .._render.panels.comparison.members import shown_members
from .._render.panels.figures import Figure
from .._render.panels.heading import EvaluationHeading
from .._render.panels.multiclass.answers import ClassesHeading, ClassReadoutPanel
from .._render.panels.ranking.cutoff import RankingHeading
from .._render.panels.ranking.means import RankingReadoutPanel
from .._render.panels.readout import sentences
from .._render.words import OUTCOME_NAMES, class_words, in_sentence, listed_counts

_RANKING_METRICS = (*DEFAULT_NAMES, "ndcg", "average_precision", "reciprocal_rank")


@dataclass(frozen=True)
class Section:
    """Facts by title, then a line for each figure: its label, value, range and meaning."""

    title: str
    facts: dict[str, str]
    figures: list[tuple[str, str, str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Record:
    """The record at the head of a page."""

    name: str | None
    sections: list[Section]


def record_of(model: Model[Any]) -> Record:
    if isinstance(model, Comparison):
        return _of_comparison(model)
    if isinstance(model, Evaluation):
        section = _of_evaluation(model)
    elif isinstance(model, MulticlassEvaluation):
        section = _of_classes(model)
    else:
        assert isinstance(model, RankingEvaluation)
        section = _of_ranking(model)
    return Record(model._snapshot.sample.name, [section])


def _lines(figures: list[Figure]) -> list[tuple[str, str, str, str]]:
    return [
        (
            figure.label,
            metric_texts(figure.metric, figure.values)[0],
            "" if figure.ends is None else range_texts(figure.metric, figure.ends)[0],
            figure.sentences[0],
        )
        for figure in figures
    ]


def _facts(facts: dict[str, str], notes: list[str]) -> dict[str, str]:
    note = " ".join(f"{note.removesuffix('.')}." for note in notes if note)
    return {title: text for title, text in (facts | {"Note": note}).items() if text}


def _of_evaluation(model: Evaluation, title: str = "") -> Section:
    state, heading = model._snapshot, EvaluationHeading().heading(model._snapshot)
    positive, negative = state.sample.classes.names
    facts = {
        "Rule": f"Flag as {positive} when score ≥ {state.threshold!r}",
        "Looking for": f"{positive} (the positive class), as against {negative}",
        "Data": ", of which ".join(heading.facts),
        "Result": listed_counts(state.sample.counts(state.position)),
    }
    if state.threshold is None:
        facts["Rule"] = "The decisions were given, so there is no threshold"
    elif reason := model._reasons.get(state.threshold):
        facts |= _why(reason, state)
    if state.costs is not None:
        costs = {OUTCOME_NAMES[cell][:-1]: getattr(state.costs, cell) for cell in OUTCOMES}
        facts["Costs"] = ", ".join(f"{c:,.12g} for a {name}" for name, c in costs.items() if c)
    if state.prevalence is not None:
        facts["Base rate"] = f"{rate_text(state.prevalence)} of rows are taken to be {positive}"
        facts["Expected"] = f"At that base rate, {listed_counts(state.counts)}"
        precision = find_threshold_metric("precision")
        counted, expected = (_value(precision, p) for p in (state.observed(), state.points()))
        if counted != expected:
            facts["Expected"] += f". Precision goes from {counted} in this data to {expected}"
    names = [*DEFAULT_NAMES, "fpr", *(["cost"] if state.costs else [])]
    figures = []
    for name, (value, low, high) in zip(
        names, model.intervals(names).to_numpy()[..., None], strict=True
    ):
        metric = state.available(name)
        meaning = sentences(metric, value, state.points(), class_words(state))
        figures.append(Figure(metric.label, metric, value, meaning, (low, high)))
    notes = data_caveats(state.sample.dropped, state.sample.is_weighted)
    if state.prevalence is not None:
        notes.insert(0, "The figures below are expected at that base rate, not counted")
    return Section(title, _facts(facts, [*notes, backwards_scores(state.sample)]), _lines(figures))


def _value(metric: ThresholdMetric, points: Points) -> str:
    return metric_texts(metric, metric(points))[0]


def _why(reason: Reason, state: Snapshot) -> dict[str, str]:
    goal = reason.goal
    aim = (
        f"The {'highest' if goal.metric.higher_is_better else 'lowest'} {in_sentence(goal.metric)}"
    )
    if goal.constraints:
        aim += f", with {describe(goal.constraints)}"
    if reason.prevalence is not None:
        aim += f", at a base rate of {rate_text(reason.prevalence)}"
    if reason.costs is not None:
        aim += f", under {reason.costs!r}"
    now = state.points()
    if missed := [limit for limit in goal.constraints if not limit.holds(now)[0]]:
        values = " and ".join(f"{limit.name} is {_value(limit.metric, now)}" for limit in missed)
        aim += f". It is not met as things are now set: {values}"
    promises = [limit for limit in goal.constraints if limit.metric.name != "flagged"]
    if goal.confidence_level is None:
        promise = "None. The threshold was chosen on these rows, so new data may do worse."
    else:
        promise = (
            f"With {rate_text(goal.confidence_level)} confidence, the rule gives "
            f"{describe(promises)} on new data from the same source, at this "
            "data's own base rate."
        )
        if state.prevalence is not None and not all(p.metric.is_within_class for p in promises):
            promise += f" It does not cover a base rate of {rate_text(state.prevalence)}."
    return {"Goal": aim, "Guarantee": promise}


def _of_comparison(comparison: Comparison) -> Record:
    if (parent := comparison._parent) is not None:
        section = _of_evaluation(parent)
        section.facts["Groups"] = f"One rule is applied to {plural(len(comparison), 'group')}"
        return Record(parent._snapshot.sample.name, [section])
    members = shown_members(comparison)
    sections = [_of_evaluation(member, member_name(key)) for key, member in members.items()]
    first, *others = members
    for other in others:
        facts = {}
        for name in DEFAULT_NAMES:
            found = comparison._difference(first, other, name)
            facts[name.capitalize()] = (
                "undefined"
                if np.isnan(found.estimate)
                else (
                    f"{found.estimate:+.3f}, with a 95% range of {found.low:+.3f} to "
                    f"{found.high:+.3f} "
                    f"(p = {found.p_value:.2g}, {found.method})"
                )
            )
        title = f"{member_name(first)} minus {member_name(other)}"
        sections.append(Section(title, _facts(facts, comparison._unequal_terms(first, other))))
    return Record(None, sections)


def _of_classes(model: MulticlassEvaluation) -> Section:
    state = model._snapshot
    rule = f"Answer with the top-scoring class when its score ≥ {state.threshold!r}"
    facts = {
        "Rule": "The answers were given, so there is no threshold"
        if state.threshold is None
        else rule,
        "Data": ", in ".join(ClassesHeading().heading(state).facts),
    }
    notes = data_caveats(state.sample.dropped, state.sample.weights is not None)
    figures = ClassReadoutPanel().figures(state, np.array([state.position]))
    return Section("", _facts(facts, notes), _lines(figures))


def _of_ranking(model: RankingEvaluation) -> Section:
    state = model._snapshot
    heading = RankingHeading().heading(state)
    facts = {
        "Rule": f"Retrieve the top {state.k:,} results",
        "Data": ", ".join(heading.facts),
        "Query": "" if state.selection is None else member_name(state.selection),
    }
    notes = heading.hints + data_caveats(state.sample.dropped, False)
    figures = RankingReadoutPanel(_RANKING_METRICS).figures(state, np.array([state.position]))
    return Section("", _facts(facts, notes), _lines(figures))
