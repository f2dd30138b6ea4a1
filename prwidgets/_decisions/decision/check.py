"""Test whether a decision's goal still holds on new labelled rows.

A goal has some limits, such as "precision at least 0.9". The new rows come in one or more sets: a
whole evaluation, or its periods, groups or labels. Each limit is tested in each set, and gets a
verdict from `verdicts.judge`. This module shares the risk among those tests, and words the result.
"""

import math
from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import replace
from itertools import groupby, product
from typing import Any, NamedTuple

import pandas as pd

from ..._core.constraints import Constraint
from ..._core.costs import Costs, costs_by_row, is_array_of_costs
from ..._core.messages import counted, joined_names, key_text
from ..._core.notes import Note
from ..._data.periods import span_text
from ..._stats.measurement import BandMeasurement, Measurement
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


def run_check(record: AnyRecord, sets: CheckedSets, confidence_level: float) -> Check:
    assert record.reason is not None
    limits = record.reason.goal.constraints
    missing_keys = record.keys_missing_from(sets)
    # Bonferroni's correction: the chance of any wrong verdict is split equally among the tests.
    # Periods plan for a whole year of sets, so that checking again each week adds no risk.
    set_count = max(len(sets.by_key) + len(missing_keys), sets.planned)
    risk_of_each = (1 - confidence_level) / len(limits) / set_count

    findings = []
    for key, rows in sets.by_key.items():
        findings += _findings_in(key, rows, record.member(key), risk_of_each)
    for key, limit in product(missing_keys, limits):
        findings.append(Finding(key, limit, Verdict(limit.bound, note="There are no rows.")))

    table = [_table_row(finding) for finding in findings]
    summary = " ".join(_sentence(limit, findings, sets.noun) for limit in limits)
    return Check(table, sets.noun, summary, notes_on_check(record, sets))


def _findings_in(
    key: Hashable, rows: Measurement, record: DecisionRecord, risk: float
) -> list[Finding]:
    """Test every limit in one set of rows."""
    assert record.reason is not None
    has_rows = rows.data.size > 0
    record.require_same_meaning(rows.data, "check")
    is_on_scale = not has_rows or record.scale_doubt(*rows.data.score_range) == ""
    # A threshold is measured as a band with nothing in it, so that one test serves both.
    band = BandMeasurement.at(_with_goals_costs(rows, record.reason), *record.rule.ends)
    findings = []
    for limit in record.reason.goal.constraints:
        if has_rows:
            band.check_available(limit.metric)
        verdict = judge(band, limit, risk, rows_then=_row_count(record.counts))
        # Rows that were left out, or that could show no mistake, weaken the verdict.
        verdict = allow_for_gaps(verdict, band, limit.metric, is_on_scale=is_on_scale)
        findings.append(Finding(key, limit, verdict))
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
    side = "at least" if limit.is_floor else "at most"
    return {"key": key, "metric": limit.name, "side": side, **verdict._asdict()}


def _sentence(limit: Constraint, all_findings: list[Finding], noun: str) -> str:
    """Say how one limit fared in all the sets. `noun` is what a set is called, or "" for one."""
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
    # A limit on a total, such as the rows flagged, is another number in each set.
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
    status = "is undecided" if verdict.status == "undecided" else verdict.status
    text = f"The goal of {limit} {status}"
    if not math.isnan(verdict.estimate):
        text += f": it is {_number(verdict.estimate)}"
    if not math.isnan(verdict.low):
        text += f", within {_number(verdict.low)} to {_number(verdict.high)}"
    if not math.isnan(verdict.more_rows):
        text += f". About {verdict.more_rows:,.0f} more rows like these would settle it"
    return f"{text}. {verdict.note}".strip()


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
