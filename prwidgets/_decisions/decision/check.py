"""Whether a decision's goal still holds on new labelled rows."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import replace
from itertools import groupby, product
from typing import Any, NamedTuple

import pandas as pd

from ..._core.constraints import Constraint
from ..._core.costs import Costs, costs_by_row, is_array_of_costs
from ..._core.notes import Note
from ..._core.spelling import counted, joined_names, key_text
from ..._inputs.periods import span_text
from ..._stats.measurement import BandMeasurement, Measurement
from .applying import scale_doubt
from .check_result import Check
from .content import Content, ContentByKey, storable_key
from .doubts import notes_on_check
from .handed_out import mismatch
from .subjects import Subjects
from .verdicts import Verdict, allow_for_gaps, judge

_MOST_NAMED = 20


class Finding(NamedTuple):
    """The verdict on one limit in one set of rows."""

    key: Hashable
    limit: Constraint
    verdict: Verdict


def _row(finding: Finding) -> dict[str, Any]:
    key, limit, verdict = finding
    side = "at least" if limit.is_floor else "at most"
    return {"key": key, "metric": limit.name, "side": side, **verdict._asdict()}


def _sentence(limit: Constraint, all_findings: list[Finding], noun: str) -> str:
    findings = [finding for finding in all_findings if finding.limit == limit]
    if not noun:
        return _sentence_of_one(limit, findings[0].verdict)
    statuses = Counter(finding.verdict.status for finding in findings)
    text = (
        f"Of {counted(len(findings), noun)}, {limit} fails in {statuses['fails']:,}, holds in "
        f"{statuses['holds']:,} and is undecided in {statuses['undecided']:,}."
    )
    if failed := _names_of_failures(findings):
        more = ", and more" if len(failed) > _MOST_NAMED else ""
        text += f" It fails in {joined_names(failed[:_MOST_NAMED])}{more}."
    scaled = [each.verdict.limit for each in findings if not math.isnan(each.verdict.estimate)]
    if set(scaled) - {limit.bound}:
        least, most = _number(min(scaled)), _number(max(scaled))
        span = least if least == most else f"between {least} and {most}"
        text += f" That limit is scaled to the size of each {noun}, which makes it {span}."
    return text


def _names_of_failures(findings: list[Finding]) -> list[str]:
    """Name each member that fails. Periods that follow each other are named as one run."""
    names = []
    for fails, run in groupby(findings, lambda finding: finding.verdict.status == "fails"):
        keys = [finding.key for finding in run if fails]
        if keys and isinstance(keys[0], pd.Period) and isinstance(keys[-1], pd.Period):
            names.append(span_text(keys[0], keys[-1]))
        else:
            names += map(key_text, keys)
    return names


def _sentence_of_one(limit: Constraint, verdict: Verdict) -> str:
    text = (
        f"The goal of {limit} {'is undecided' if verdict.status == 'undecided' else verdict.status}"
    )
    if not math.isnan(verdict.estimate):
        text += f": it is {_number(verdict.estimate)}"
    if not math.isnan(verdict.low):
        text += f", within {_number(verdict.low)} to {_number(verdict.high)}"
    if not math.isnan(verdict.more_rows):
        text += f". About {verdict.more_rows:,.0f} more rows like these would settle it"
    return f"{text}. {verdict.note}".strip()


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def run_check(
    content: Content | ContentByKey, subjects: Subjects, confidence_level: float
) -> Check:
    assert content.choice is not None
    limits, absent = content.choice.goal.constraints, []
    if isinstance(content, ContentByKey):
        present = set(map(storable_key, subjects.by_key))
        absent = [key for key in content.members if key not in present]
    sets = max(len(subjects.by_key) + len(absent), subjects.planned)
    risk, findings = (1 - confidence_level) / len(limits) / sets, []
    for key, state in subjects.by_key.items():
        own = content if isinstance(content, Content) else content.member(key)
        _require_same_meaning(own, state)
        is_on_scale = not (state.data.size and scale_doubt(own, *state.data.score_range))
        band = BandMeasurement.at(_with_goals_costs(state, own), *own.rule.ends)
        for limit in limits:
            if state.data.size:
                band.check_available(limit.metric)
            verdict = judge(band, limit, risk, _total(own.counts))
            verdict = allow_for_gaps(verdict, band, limit.metric, is_on_scale=is_on_scale)
            findings.append(Finding(key, limit, verdict))
    for key, limit in product(absent, limits):
        findings.append(Finding(key, limit, Verdict(limit.bound, note="There are no rows.")))
    words = " ".join(_sentence(limit, findings, subjects.noun) for limit in limits)
    return Check(list(map(_row, findings)), subjects.noun, words, notes_on_check(content, subjects))


def _require_same_meaning(content: Content, state: Measurement) -> None:
    if (iou := content.data.iou) not in (None, state.data.iou):
        raise ValueError(
            Note(
                f"The decision is about boxes that match at an overlap of {iou!r}.",
                python=f"Check it on a DetectionEvaluation with iou={iou!r}.",
            )
        )
    if state.data.size:
        state.data.require_sweep("check")
        if problem := mismatch(content, state.data):
            raise ValueError(problem)


def _with_goals_costs(state: Measurement, content: Content) -> Measurement:
    """Price the rows as the goal did. Only arrays of costs are taken from the model."""
    choice = content.choice
    assert choice is not None
    if choice.costs is None or all(c.metric.needs != "costs" for c in choice.goal.constraints):
        return replace(state, costs=None)
    costs, own = dict(choice.costs), costs_by_row(state.costs)
    for name, cost in choice.costs.items():
        if cost is None and name not in own:
            raise ValueError(
                Note(
                    f"The goal's cost {name} was a value for each row, which a decision does not "
                    "keep.",
                    python=f"Set it for these rows, as in ev.costs = prw.Costs({name}='amount').",
                    view="These rows have no such cost.",
                )
            )
        if cost is None or (isinstance(cost, str) and is_array_of_costs(own.get(name, cost))):
            costs[name] = own[name]
    return replace(state, costs=Costs(**costs))


def _total(counts: Mapping[str, Any]) -> float:
    """Count the rows. Matches have no true negatives, and go by their relevant items."""
    if set(counts) == {"tp", "fp", "fn"}:
        return float(counts["tp"] + counts["fn"])
    return float(sum(_total(c) if isinstance(c, Mapping) else c for c in counts.values()))
