"""Test whether a decision's goal still holds on new labelled rows.

A goal has some limits, such as "precision at least 0.9". The new rows come in one or more sets: a
whole evaluation, or its periods, groups or labels. Each limit is tested in each set, and gets a
verdict from `verdicts.judge`. This module shares the risk among those tests, and words the result.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from itertools import groupby, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..._core.constraints import Constraint, describe
from ..._core.costs import Costs, costs_by_row, is_array_of_costs
from ..._core.messages import counted, joined_names, key_text
from ..._core.metrics.own import lost_function_note
from ..._core.notes import Note
from ..._core.sweep import NO_SCORE
from ..._data.empty import EmptyData
from ..._data.memory import MemoryData
from ..._data.periods import span_text
from ..._data.rows import Rows
from ..._data.source_rows import SourceRows
from ..._inputs.units import refuse_a_sample_without_weights
from ..._stats.measurement import BandMeasurement, Measurement, RowsWithNoRule
from ..reasons import Reason
from .check_result import Check
from .checked_sets import CheckedSets
from .doubts import notes_on_check
from .keyed_record import AnyRecord
from .record import DecisionRecord
from .verdicts import Verdict, allow_for_gaps, judge

_MOST_NAMED = 20


class Finding(NamedTuple):
    """The verdict on one limit in one set of rows."""

    key: Hashable
    limit: Constraint
    verdict: Verdict


def sets_of_scores(record: AnyRecord, given: Any) -> CheckedSets:
    """Read scores that came without labels, as sets in which every row awaits its label."""
    assert record.reason is not None
    limits = record.reason.goal.constraints
    if not any(limit.metric.is_volume for limit in limits):
        raise ValueError(
            f"Scores alone cannot show whether the rule gives {describe(limits)}. They settle only "
            "limits on how many rows are flagged or reviewed. Pass an evaluation with the true "
            "labels, as made by prw.Evaluation(y_true, y_score)."
        )
    refuse_a_sample_without_weights(None, given)
    by_key: dict[Hashable, Measurement] = {}
    for key, scores in record.scores_to_check(given).items():
        if not len(scores):
            raise ValueError("There are no scores to check. Pass at least one.")
        own = record.pooled or record.member(key)
        if set(own.counts) == {"tp", "fp", "fn"}:
            raise ValueError(
                "This decision's limits were set for a number of things to find, which scores "
                "alone do not tell. Pass an evaluation with the true ones."
            )
        turned = own.direction.turn(scores)
        rows = Rows(
            is_positive=np.zeros(len(scores), dtype=bool),
            scores=np.where(np.isnan(turned), NO_SCORE, turned),
            direction=own.direction,
            weights=None,
            source_rows=SourceRows(pd.RangeIndex(len(scores)), None),
        )
        scored = MemoryData(classes=own.classes, name=None, rows=rows)
        by_key[key] = RowsWithNoRule(data=EmptyData.like(scored, len(scores), scored))
    return CheckedSets(by_key, record.noun, pool=lambda: by_key[None])


def run_check(record: AnyRecord, sets: CheckedSets, confidence_level: float) -> Check:
    record, sets = record.for_check_on(sets)
    assert record.reason is not None
    limits = record.reason.goal.constraints
    for key, rows in sets.by_key.items():
        record.member(key).require_same_meaning(rows.data.with_unlabelled, "check")
    notes = notes_on_check(record, sets)

    # A member that had no rows when the rule was chosen, and still has none, was promised nothing.
    tested = {
        key: rows
        for key, rows in sets.by_key.items()
        if rows.data.size or rows.data.dropped or record.member(key).reason
    }
    missing_keys = record.keys_missing_from(sets)
    # Bonferroni's correction: the chance of any wrong verdict is split equally among the tests.
    # Periods plan for a whole year of sets, so that checking again each week adds no risk.
    set_count = max(len(tested) + len(missing_keys), sets.planned)
    risk_of_each = (1 - confidence_level) / len(limits) / set_count

    findings = []
    for key, rows in tested.items():
        findings += _findings_in(key, rows, record.member(key), record.reason, risk_of_each)
    for key, limit in product(missing_keys, limits):
        findings.append(Finding(key, limit, Verdict(limit.bound, note="There are no rows.")))

    table = [_table_row(finding) for finding in findings]
    summary = Note.joined(_sentence(limit, findings, sets.noun) for limit in limits)
    return Check(table, sets.noun, summary, notes)


def _findings_in(
    key: Hashable, rows: Measurement, record: DecisionRecord, reason: Reason, risk: float
) -> list[Finding]:
    """Test every limit in one set of rows."""
    size_as_given = rows.data.size
    # Such a rule leaves a row with no score unflagged, so those rows are among its misses.
    if record.data.unscored is not None:
        rows = replace(rows, data=rows.data.with_unscored())
    priced = _with_goals_costs(rows, record.reason or reason)
    findings = []
    for limit in reason.goal.constraints:
        if limit.metric.needs == "function":
            verdict = Verdict(limit.bound, note=lost_function_note(limit.name))
            findings.append(Finding(key, limit, verdict))
            continue
        # A threshold is measured as a band with nothing in it, so that one test serves both.
        band = BandMeasurement.at(priced.counting_for(limit.metric), *record.rule.ends)
        if band.state.data.size:
            band.check_available(limit.metric)
        verdict = judge(band, limit, risk, rows_then=_row_count(record.counts))
        # Rows that were left out, or that could show no mistake, weaken the verdict.
        verdict = allow_for_gaps(verdict, band, limit.metric)
        notes = [verdict.note]
        if unscored := rows.data.size - size_as_given:
            notes.append(f"It counts the {counted(unscored, 'row')} with no score as not flagged.")
        if rows.data.size and (unlabelled := band.state.data.size - rows.data.size):
            notes.append(f"It counts the {counted(unlabelled, 'row')} with no label too.")
        findings.append(Finding(key, limit, verdict._replace(note=" ".join(notes).strip())))
    return findings


def _with_goals_costs(rows: Measurement, reason: Reason) -> Measurement:
    """Price the rows as the goal did.

    A decision keeps a cost that was a number or the name of a column, but not one that was an
    array. So arrays, and only arrays, are taken from the new model. One also takes the place of a
    column, which is how rows that came with no table are priced.
    """
    limits_a_cost = any(limit.metric.needs == "costs" for limit in reason.goal.constraints)
    if reason.costs is None or not limits_a_cost:
        return replace(rows, costs=None)
    costs = dict(reason.costs)
    models_costs = costs_by_row(rows.costs)
    for name, cost in reason.costs.items():
        was_an_array = cost is None
        if was_an_array and name not in models_costs:
            raise ValueError(
                Note(
                    f"The goal's cost {name} was a value for each row, which a decision does not "
                    "keep.",
                    python=f"Set it for these rows, as in ev.costs = prw.Costs({name}='amount').",
                    view="These rows have no such cost.",
                )
            )
        column_is_now_an_array = isinstance(cost, str) and is_array_of_costs(
            models_costs.get(name, cost)
        )
        if was_an_array or column_is_now_an_array:
            costs[name] = models_costs[name]
    return replace(rows, costs=Costs(**costs))


def _row_count(counts: Mapping[str, Any]) -> float:
    """Add up a decision's counts, which for a band are nested by zone."""
    if set(counts) == {"tp", "fp", "fn"}:
        # Things that are found have no true negatives, so their size is the number to be found.
        return float(counts["tp"] + counts["fn"])
    parts = (_row_count(each) if isinstance(each, Mapping) else each for each in counts.values())
    return float(sum(parts))


def _table_row(finding: Finding) -> dict[str, Any]:
    key, limit, verdict = finding
    return {"key": key, "metric": str(limit.name), "side": limit.side, **verdict._asdict()}


def _sentence(limit: Constraint, all_findings: list[Finding], noun: str) -> str:
    """Say how one limit fared in all the sets. `noun` is what a set is called, or "" for one."""
    findings = [finding for finding in all_findings if finding.limit == limit]
    if not noun:
        return _sentence_of_one(limit, findings[0].verdict)
    statuses = Counter(finding.verdict.status for finding in findings)
    text = (
        f"fails in {statuses['fails']:,}, holds in {statuses['holds']:,} and is undecided in "
        f"{statuses['undecided']:,}."
    )
    if failed := _names_of_failures(findings):
        more = ", and more" if len(failed) > _MOST_NAMED else ""
        text += f" It fails in {joined_names(failed[:_MOST_NAMED])}{more}."
    # A limit on a total, such as the rows flagged, is another number in each set.
    scaled = [each.verdict.limit for each in findings if not math.isnan(each.verdict.estimate)]
    if set(scaled) - {limit.bound}:
        least, most = _number(min(scaled)), _number(max(scaled))
        span = least if least == most else f"between {least} and {most}"
        text += f" That limit is scaled to the size of each {noun}, which makes it {span}."
    # A screen's words for a limit, such as "at most 5% of rows flagged", cannot be a subject.
    opening = Note("", python="", view="the goal of " if limit.is_share_of_rows else "")
    return Note.filled("Of {}, {}{} {}", counted(len(findings), noun), opening, limit.text, text)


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


def _sentence_of_one(limit: Constraint, verdict: Verdict) -> Note:
    def finding(write: Callable[[float], str]) -> str:
        text: str = "is undecided" if verdict.status == "undecided" else verdict.status
        if not math.isnan(verdict.estimate):
            text += f": it is {write(verdict.estimate)}"
        if not math.isnan(verdict.low):
            text += f", within {write(verdict.low)} to {write(verdict.high)}"
        if not math.isnan(verdict.more_rows):
            text += f". About {verdict.more_rows:,.0f} more rows like these would settle it"
        return f"{text}. {verdict.note}".strip()

    # A screen gives such a limit as a percentage, so it gives what was found in the same way.
    on_a_screen = finding(_percentage if limit.is_share_of_rows else _number)
    found = Note("", python=finding(_number), view=on_a_screen)
    return Note.filled("The goal of {} {}", limit.text, found)


def _percentage(share: float) -> str:
    return f"{_number(100 * share)}%"


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
