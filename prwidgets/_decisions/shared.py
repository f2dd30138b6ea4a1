"""The search for one threshold that several labels, groups or classes of boxes all take."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .._core.costs import costs_by_row
from .._core.counts import ACCOUNTS, Floats, Points
from .._core.metrics.definitions import MetricDefinition
from .._core.notes import Note
from .._data.two_classes import TwoClassData
from .._stats.measurement import Measurement, RowsWithNoRule
from .goals import Goal
from .rules import ThresholdByKey
from .search import Found, Search

_NEARLY_ALL = 0.98


def pooled_rows(data: TwoClassData, members: Sequence[Measurement]) -> RowsWithNoRule:
    """Give pooled data the members' costs, if those are the same few numbers in them all."""
    costs = members[0].costs
    are_alike = not costs_by_row(costs) and all(member.costs == costs for member in members)
    return RowsWithNoRule(data=data, costs=costs if are_alike else None)


@dataclass(frozen=True, kw_only=True, eq=False)
class _PricedByMember(RowsWithNoRule):
    """Pooled rows whose members each have costs of their own. What they spend is added up."""

    members: Sequence[Measurement]

    def check_available(self, metric: MetricDefinition) -> None:
        for member in self.members:
            member.check_available(metric)

    def observed(self, thresholds: Floats | None = None) -> Points:
        return self.adjusted(super().observed(thresholds))

    def adjusted(self, observed: Points) -> Points:
        thresholds = self.thresholds(observed.threshold)
        spent = {account: np.zeros(len(observed.tp)) for account in ACCOUNTS}
        for member in self.members:
            points = member.observed(thresholds)
            for account in ACCOUNTS:
                spent[account] += points.cost_of(account)
        return replace(observed, costs=self.members[0].costs, spent=spent)


def best_shared_threshold(
    members: Mapping[Hashable, Measurement], pooled: Measurement, goal: Goal, noun: str
) -> Found:
    """Make the pooled metric best, with the limits on the pooled counts too."""
    if any(member.prevalence is not None for member in members.values()):
        raise ValueError(
            Note(
                f"One threshold for all is chosen on the real counts, but a {noun} has been given "
                "another base rate.",
                python="Set its prevalence to None.",
                view="Open it, and press “Use the data's own” under Base rate.",
            )
        )
    has_own_costs = pooled.costs is None and any(member.costs for member in members.values())
    if has_own_costs and any(limit.metric.needs == "costs" for limit in goal.constraints):
        raise ValueError(
            f"A limit on the pooled cost could not be checked later, as it needs one set of costs. "
            f"Give every {noun} the same costs, or make the cost the metric to be best."
        )
    if has_own_costs and goal.metric.needs == "costs":
        with_rows = [member for member in members.values() if member.data.size]
        pooled = _PricedByMember(data=pooled.data, members=with_rows)
    found = Search(pooled, goal).found()
    rule = ThresholdByKey(dict.fromkeys(members, found.rule.threshold))
    return Found(rule, found.notes or _notes_on_the_export(pooled, found.rule.threshold))


def _notes_on_the_export(pooled: Measurement, threshold: float) -> tuple[Note, ...]:
    """Say so if a detector's best threshold is about where its file of detections was cut off."""
    if pooled.data.iou is None:
        return ()
    kept, every = pooled.observed(np.array([threshold, -np.inf])).flagged
    if kept < _NEARLY_ALL * every:
        return ()
    finding = (
        f"This threshold keeps {kept:,.0f} of the {every:,.0f} detections, so a lower one might do "
        "better still. To find out, export the detections down to a lower score."
    )
    return (Note(finding),)
