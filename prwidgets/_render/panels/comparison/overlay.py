"""The curves of several members in one chart."""

from typing import Any, Literal

import numpy as np

from ...._core.counts import Floats, Numbers
from ...._core.metrics import find_metric, find_threshold_metric
from ...._models.comparison import Comparison, member_name
from ...._models.model import Model
from ...._models.snapshot import Snapshot
from ...caveats import expectation
from ...chart import Chart, ChartPanel, Key, Line
from ...palette import series_style
from ...panel import Columns
from ...stops import required_stops
from ...words import area_text, in_sentence, readings
from ..precision_recall import PRECISION_AXIS, RECALL_AXIS, precision_recall_steps
from ..roc import CHANCE_LINE, FPR_AXIS, TPR_AXIS, roc_line
from .members import shown_members

Kind = Literal["pr", "roc"]


def overlay(comparison: Comparison, kind: Kind) -> tuple[Model[Any], "OverlayPanel"]:
    """Give the panel, and the model to bind it to: the parent of groups, which has their slider."""
    parent = comparison._parent
    return comparison if parent is None else parent, OverlayPanel(comparison, kind)


class OverlayPanel(ChartPanel[Any]):
    """A line and a dot for each member that has scores."""

    def __init__(self, comparison: Comparison, kind: Kind) -> None:
        shown = shown_members(comparison)
        self.lines = [
            (member_name(key), series_style(place), member)
            for place, (key, member) in enumerate(shown.items())
            if member.threshold is not None
        ]
        if not self.lines:
            raise ValueError("A curve needs scores, but no member of this comparison has any.")
        self.is_roc = kind == "roc"
        names = ("fpr", "recall") if self.is_roc else ("recall", "precision")
        self.metrics = [find_threshold_metric(name) for name in names]
        self.are_groups = comparison._parent is not None
        self.guests = () if self.are_groups else [member for *_, member in self.lines]
        self.is_partial = self.are_groups and len(shown) < len(comparison)

    def _states(self) -> list[Snapshot]:
        return [member._snapshot for *_, member in self.lines]

    def basis(self, state: Any) -> object:
        return [member.prevalence for member in self._states()]

    def draw(self, state: Any) -> Chart:
        area = find_metric("roc_auc" if self.is_roc else "average_precision")
        trace = roc_line if self.is_roc else precision_recall_steps
        lines, keys = [], []
        for name, (colour, dash), member in self.lines:
            lines.append(Line(*trace(member._snapshot), colour, dash=dash))
            keys.append(Key(f"{name} {area_text(member._snapshot, area)}", colour, dash))
        title = "ROC curves" if self.is_roc else "Precision and recall"
        title += f" of the {len(lines)} largest groups" if self.is_partial else ""
        return Chart(
            kind="ROC curves" if self.is_roc else "precision-recall curves",
            title=f"{title}, with {in_sentence(area)}",
            tag="" if self.is_roc else next(filter(None, map(expectation, self._states())), ""),
            alternative=f"{title}. {area.label}: {', '.join(key.text for key in keys)}.",
            x=FPR_AXIS if self.is_roc else RECALL_AXIS,
            y=TPR_AXIS if self.is_roc else PRECISION_AXIS,
            lines=[CHANCE_LINE, *lines] if self.is_roc else lines,
            keys=tuple(keys),
            dots=tuple(line.colour for line in lines),
        )

    def _dot(self, member: Snapshot, positions: Floats) -> tuple[Numbers, Numbers]:
        points = member.points(positions)
        return self.metrics[0](points), self.metrics[1](points)

    def dots(self, state: Any, positions: Floats) -> list[tuple[Numbers, Numbers]]:
        return [
            self._dot(member, positions if self.are_groups else np.array([member.position]))
            for member in self._states()
        ]

    def readings(self, state: Any, positions: Floats) -> list[str]:
        if self.are_groups:
            return [f"At {text}" for text in required_stops(state).texts(positions)]
        return [", ".join(f"{name} at {member.threshold!r}" for name, _, member in self.lines)]

    def played_by_guest(self, state: Any, place: int, positions: Floats) -> Columns:
        name, _, member = self.lines[place]
        own = member._snapshot
        return self.dot_columns(state, place, *self._dot(own, positions)) | {
            "position": required_stops(own).texts(positions),
            "reading": [f"{name}. {text}" for text in readings(own, positions, self.metrics)],
        }
