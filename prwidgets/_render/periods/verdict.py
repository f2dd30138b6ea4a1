"""Whether the goal holds in each period, in words and as a table."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from ..._core.constraints import Constraint
from ..._core.messages import counted
from ..._core.metrics.definitions import ThresholdMetric
from ..._core.metrics.table import find_threshold_metric
from ..._core.notes import on_screen
from ..._data.periods import span_text
from ..._decisions.decision.check_result import Check
from ..._models.comparison.state import PeriodsState
from ..._models.evaluation.state import EvaluationState
from ..evaluation.decision_words import HOW_TO_GO_BACK, check_notes, check_words, checked
from ..panels.heading import Heading, HeadingPanel
from ..panels.row_lists import Listing, RowPage
from ..panels.rows import RowsPanel
from ..text.numerals import metric_texts, share_text

_TITLES = {"holds": "The goal holds", "fails": "The goal fails", "undecided": "Undecided"}
_HOW_TO_SET_A_GOAL = (
    "There is no goal to check. To check the goal of a decision in each period, call "
    "apply(decision) on these periods or on their evaluation."
)


def rule_and_settings(state: PeriodsState) -> object:
    """Give all that the numbers of the periods depend on."""
    deciding = state.deciding
    return deciding.rule, deciding.own_reason, deciding.applied, deciding.revision, state.settings


def limits_of(state: PeriodsState) -> tuple[Constraint, ...]:
    reason = state.deciding.reason
    return () if reason is None else reason.goal.constraints


def _applied_limits(state: PeriodsState) -> tuple[Constraint, ...]:
    """Give the limits of the decision that was applied, even if the rule has moved away."""
    applied = state.deciding.applied
    return () if applied is None or applied.reason is None else applied.reason.goal.constraints


def shown_metrics(state: PeriodsState) -> list[ThresholdMetric]:
    """Give precision and recall, any share that is reviewed, and any other rate with a limit."""
    names = ["precision", "recall"]
    if state.band is not None:
        names.append("review_rate")
    metrics = [find_threshold_metric(name) for name in names]
    for limit in (*limits_of(state), *_applied_limits(state)):
        if limit.metric.needs is None and not limit.metric.is_total:
            metrics.append(limit.metric)
    return list(dict.fromkeys(metrics))


def check_of(state: PeriodsState) -> Check | str:
    """Check the goal in force in every period, or say why that cannot be done."""
    if not limits_of(state):
        return HOW_TO_GO_BACK if state.deciding.has_left_applied else _HOW_TO_SET_A_GOAL
    inputs = rule_and_settings(state), next(iter(state.members.values())).data
    return state.whole.data.remember_latest(
        "check", inputs, lambda: checked(state.deciding.decided(), state.checked_sets())
    )


def periods_text(state: PeriodsState) -> str:
    periods = list(state.members)
    return f"{counted(len(periods), 'period')}, {span_text(periods[0], periods[-1])}"


def verdict_notes(state: PeriodsState) -> list[str]:
    if isinstance(check := check_of(state), str):
        return [check]
    planned = max(len(state.members), state.checked_sets().planned)
    why = " (a year of them)" if planned > len(state.members) else ""
    verdicts = (
        f"{check_words(check)} The verdicts have 95% confidence for {planned:,} periods{why} "
        "together, so they need more evidence than each period's own confidence interval does."
    )
    return [verdicts, *check_notes(check)]


def checked_limit(state: PeriodsState, limit: Constraint) -> pd.DataFrame | None:
    """Give each period's row of the check of one limit, or None if there is no check."""
    if isinstance(check := check_of(state), str):
        return None
    limits = limits_of(state)
    return check.table.iloc[limits.index(limit) :: len(limits)]


class VerdictPanel(HeadingPanel[PeriodsState]):
    """The rule, and what the check of its goal finds."""

    template = "verdict"
    waits_for_moves = True

    def rebuild_key(self, state: PeriodsState) -> object:
        return rule_and_settings(state), state.whole.prevalence

    def context(self, state: PeriodsState) -> dict[str, Any]:
        check = check_of(state)
        return super().context(state) | {"status": "" if isinstance(check, str) else check.status}

    def heading(self, state: PeriodsState) -> Heading:
        whole = state.whole
        check = check_of(state)
        if whole.threshold is None:
            return Heading(None, ["The decisions were given, so there is no goal to check"], [])
        record = state.deciding.decided()
        rule = record.rule.describe(record.direction, whole.data.classes.names[0])
        hints = verdict_notes(state)
        if state.band is not None:
            hints.append(
                "Reviewers are assumed to be always right, so a reviewed row counts as found."
            )
        if whole.data.with_unlabelled is not whole.data:
            hints.append(
                "The number of rows flagged includes rows that have no label. The other figures "
                "leave those out."
            )
        filled = [period for period in state.members.values() if period.data.size]
        if others := sum(period.prevalence != whole.prevalence for period in filled):
            hints.append(
                f"Not at the base rate of the full evaluation: {counted(others, 'period')}."
            )
        return Heading(None if isinstance(check, str) else _TITLES[check.status], [rule], hints)


class PeriodTablePanel(RowsPanel[PeriodsState]):
    """The numbers behind the charts, and each period's verdict."""

    shows_rows = False

    def listing(self, state: PeriodsState) -> Listing:
        members = list(state.members.items())
        tables = {limit: checked_limit(state, limit) for limit in limits_of(state)}
        checks = {limit: table for limit, table in tables.items() if table is not None}

        def fetch(span: slice) -> RowPage:
            lines = {}
            for place in range(span.start, span.stop):
                period, member = members[place]
                rows = {limit: table.iloc[place] for limit, table in checks.items()}
                lines[span_text(period)] = _line(state, member, rows)
            return RowPage(
                pd.DataFrame.from_dict(lines, orient="index").rename_axis("period"), {}, {}
            )

        return Listing("periods", len(members), fetch)


def _line(
    state: PeriodsState, period: EvaluationState, checks: Mapping[Constraint, "pd.Series[Any]"]
) -> dict[str, str]:
    """Write one period's line. The verdicts go first, where a narrow screen still shows them."""
    data, line = period.data, {}
    for limit, check in checks.items():
        scaled = ", scaled" if limit.metric.is_total else ""
        line[f"{on_screen(limit.text)}{scaled}"] = check["status"]
    for limit, check in checks.items():
        if limit.metric.is_total:
            value, bound = metric_texts(limit.metric, check[["estimate", "limit"]].to_numpy(float))
            is_known = not pd.isna(check["estimate"])
            line[limit.metric.in_sentence] = value if is_known else ""
            line[f"scaled limit on {limit.metric.in_sentence}"] = bound if is_known else ""
    line["rows counted" if state.whole.data.dropped else "rows"] = f"{data.size:,}"
    if state.whole.data.dropped:
        line["rows left out"] = f"{data.dropped:,}"
    line["base rate"] = share_text(data.base_rate) if data.size else ""
    for metric in (find_threshold_metric("flagged"), *shown_metrics(state)):
        line[metric.in_sentence] = metric_texts(metric, state.values(period, metric))[0]
    if checks:
        # Several limits often have a sentence in common.
        sentences = (s for check in checks.values() for s in re.split(r"(?<=\.) ", check["note"]))
        line["note"] = " ".join(dict.fromkeys(sentences)).strip()
    return line
