"""A table of members, in which each metric is a dot with its interval."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...._core.counts import OUTCOMES, Floats, Numbers, Points
from ...._core.intervals import Confidence
from ...._core.metrics import ThresholdMetric, find_threshold_metric
from ...._models.comparison import Comparison, Members, member_name
from ...._models.evaluation import Evaluation
from ...._models.model import Model
from ...._models.snapshot import Snapshot
from ...._models.uncertainty import quick_intervals
from ...caveats import expectation
from ...numerals import plural, share_text, value_texts
from ...pager import Pager
from ...panel import Columns, Panel, Slots
from ..figures import value_columns

_INTERVALS = "Lines and ranges are 95% confidence intervals"


def _row_columns(
    row: object, state: Snapshot, metrics: Sequence[ThresholdMetric], positions: Floats
) -> Columns:
    points = state.points(positions)
    columns: Columns = {}
    intervals = quick_intervals(state, metrics, positions, Confidence())
    for place, (metric, ends) in enumerate(zip(metrics, intervals, strict=True)):
        values = metric(points)
        columns |= value_columns(f"{row}_{place}", metric, values, ends)
        columns[f"shown{row}_{place}"] = np.where(np.isnan(values), "hidden", "visible").tolist()
    return columns


def _row(slot: object, name: str, state: Snapshot, opens: int | None = None) -> dict[str, Any]:
    sample = state.sample
    positives, negatives = sample.class_totals
    share = f"{share_text(positives / (positives + negatives))} {sample.classes.names[0]}"
    return {
        "slot": slot,
        "name": name,
        "size": expectation(state) or f"{plural(sample.size, 'row')} · {share}",
        "has_interval": not sample.is_weighted,
        "opens": opens,
    }


class ModelDotsPanel(Panel[Members]):
    """A row for each model, played by that model's own slider."""

    template = "dots"
    styles = ("dots",)

    def __init__(self, members: dict[Any, Evaluation]) -> None:
        self.names, self.guests = list(map(member_name, members)), list(members.values())
        self.metrics = [find_threshold_metric(name) for name in ("precision", "recall", "f1")]

    def context(self, state: Members) -> dict[str, Any]:
        rows = [
            _row(place, name, guest._snapshot)
            for place, (name, guest) in enumerate(zip(self.names, self.guests, strict=True))
        ]
        return {
            "noun": "Model",
            "labels": [metric.label for metric in self.metrics],
            "rows": rows,
            "has_gaps": False,
            "is_paged": False,
            "notes": [_INTERVALS] if any(row["has_interval"] for row in rows) else [],
        }

    def played_by_guest(self, state: Members, place: int, positions: Floats) -> Columns:
        return _row_columns(place, self.guests[place]._snapshot, self.metrics, positions)


class GroupDotsPanel(Panel[Snapshot]):
    """A page of groups, and the largest gap among all of them, played by the parent's slider."""

    template = "dots"
    styles = ("dots", "rows")

    def __init__(self, groups: Comparison, on_open: Callable[[int], None]) -> None:
        self.names, self.groups = list(map(member_name, groups)), list(groups.values())
        self.metrics = [find_threshold_metric(name) for name in ("precision", "recall", "fpr")]
        self.on_open = on_open
        self.pager = Pager(12)
        self.is_paged = len(groups) > self.pager.page_size
        self.order = list(range(len(groups)))
        if self.is_paged:
            self.order.sort(key=lambda place: -self.groups[place]._snapshot.sample.size)

    def _span(self) -> slice:
        return self.pager.span(len(self.groups))

    def _states(self, parent: Snapshot) -> dict[int | None, Snapshot]:
        """Give the whole and this page's groups, at their own base rates."""
        shown = {place: self.groups[place]._snapshot for place in self.order[self._span()]}
        every: dict[int | None, Snapshot] = {None: parent}
        return {at: replace(state, prevalence=None) for at, state in (every | shown).items()}

    def basis(self, state: Snapshot) -> object:
        return self._span(), state.prevalence is None

    def context(self, state: Snapshot) -> dict[str, Any]:
        notes = ["Counts are sums of weights" if state.sample.is_weighted else _INTERVALS]
        notes.append("Chance alone opens gaps, above all between small groups")
        if state.prevalence is not None:
            notes.append("The groups show real counts, not those expected at the base rate")
        return {
            "noun": "Group",
            "labels": [metric.label for metric in self.metrics],
            "rows": [
                _row(slot, "All rows" if place is None else self.names[place], group, place)
                for slot, (place, group) in enumerate(self._states(state).items())
            ],
            "has_gaps": len(self.groups) > 1,
            "widest_gap": " to ".join(sorted(self.names, key=len)[-2:]),
            "is_paged": self.is_paged,
            "notes": notes,
        }

    def played(self, state: Snapshot, positions: Floats) -> Columns:
        columns: Columns = {}
        for slot, group in enumerate(self._states(state).values()):
            columns |= _row_columns(slot, group, self.metrics, positions)
        counted = [group._snapshot.observed(positions) for group in self.groups]
        cells = {str(cell): np.array([points[cell] for points in counted]) for cell in OUTCOMES}
        everyone = Points(threshold=positions, costs=None, **cells)
        for place, metric in enumerate(self.metrics):
            columns[f"gap{place}"], columns[f"between{place}"] = self._gaps(metric(everyone))
        return columns

    def _gaps(self, values: Numbers) -> tuple[list[str], list[str]]:
        is_defined = ~np.isnan(values)
        lowest = np.where(is_defined, values, np.inf).argmin(axis=0)
        highest = np.where(is_defined, values, -np.inf).argmax(axis=0)
        gaps = np.fmax.reduce(values) - np.fmin.reduce(values)
        gaps[is_defined.sum(axis=0) < 2] = np.nan
        ends = zip(lowest.tolist(), highest.tolist(), gaps.tolist(), strict=True)
        between = [f"{self.names[a]} to {self.names[b]}" if gap > 0 else "" for a, b, gap in ends]
        return value_texts(gaps), between

    def held(self, state: Snapshot) -> Slots:
        return Pager.slots(self._span(), len(self.groups), "groups, largest first")

    def act(self, model: Model[Snapshot], action: str, value: Any) -> None:
        (self.on_open if action == "open" else self.pager.turn)(int(value))
