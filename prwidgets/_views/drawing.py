"""A chart description drawn with bqplot."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import bqplot
import ipywidgets
import numpy as np

from .._core.counts import Numbers
from .._render.chart import Axis, Chart, Line, Note
from .._render.palette import ACCENT


class _CanMute(ipywidgets.Widget):  # type: ignore[misc]
    """While the browser moves a mark itself, a late update from here would make it jump back."""

    is_muted = False

    def send_state(self, key: Any = None) -> None:
        # No key means that a page has asked for the whole state.
        if key is None or not self.is_muted:
            super().send_state(key)


class _MovingLines(_CanMute, bqplot.Lines):  # type: ignore[misc]
    pass


class _MovingDot(_CanMute, bqplot.Scatter):  # type: ignore[misc]
    pass


class Drawing:
    """A figure, and the widgets that it is made of."""

    def __init__(self, chart: Chart, own_marks: Callable[[dict[str, Any]], list[Any]]) -> None:
        self._scales = {axis: bqplot.LinearScale(allow_padding=False) for axis in "xy"}
        self._axes = [
            bqplot.Axis(scale=self._scales["x"], side="bottom", label_offset="36px"),
            bqplot.Axis(scale=self._scales["y"], label_offset="43px", **_VERTICAL),
        ]
        self.figure = bqplot.Figure(
            axes=self._axes,
            fig_margin=chart.margin,
            padding_y=0,
            min_aspect_ratio=0.01,
            max_aspect_ratio=100.0,
            layout=ipywidgets.Layout(width="100%", height=f"{chart.height}px"),
        )
        if self.figure.has_trait("display_toolbar"):
            self.figure.display_toolbar = False
        self._marks: list[Any] = []
        self.figure.marks = self._own_marks = own_marks(self._scales)
        self.redraw(chart)

    def redraw(self, chart: Chart) -> None:
        """Show another chart. Marks that the user has added to the figure stay."""
        self._chart = chart
        for axis_widget, axis in zip(self._axes, (chart.x, chart.y), strict=True):
            _set_axis(axis_widget, axis)
        split = [line for line in chart.lines if line.side]
        self._split = self._lines(_MovingLines, split) if split else None
        self._rule = None
        if chart.has_rule:
            ends = np.array([chart.y.low, chart.y.high])
            self._rule = self._lines(_MovingLines, [Line(np.full(2, chart.x.low), ends, ACCENT)])
        self._dots = [self._dot(colour) for colour in chart.dots]
        self._moving = [mark for mark in (self._split, self._rule, *self._dots) if mark is not None]

        old, self._marks = (
            self._marks,
            [
                *(self._lines(bqplot.Lines, [line]) for line in chart.lines if not line.side),
                *self._labels(chart.notes),
                *self._moving,
            ],
        )
        self.figure.marks = self._marks + [mark for mark in self.figure.marks if mark not in old]
        for mark in old:
            mark.close()

    def move(self, position: float, dots: Sequence[tuple[Numbers, Numbers]]) -> None:
        chart = self._chart
        cut = min(max(position, chart.x.low), chart.x.high)
        if self._rule is not None:
            self._rule.x = np.full(2, cut)
        if self._split is not None:
            limits = {"below": np.minimum, "above": np.maximum}
            self._split.x = np.array([limits[s.side](s.x, cut) for s in chart.lines if s.side])
        for mark, (x, y) in zip(self._dots, dots, strict=True):
            is_shown = ~np.isnan(x + y)
            with mark.hold_sync():
                mark.x = np.clip(x[is_shown], chart.x.low, chart.x.high)
                mark.y = np.clip(y[is_shown], chart.y.low, chart.y.high)

    def mute(self, is_muted: bool) -> None:
        for mark in self._moving:
            was_muted, mark.is_muted = mark.is_muted, is_muted
            if was_muted and not is_muted:
                mark.send_state(["x", "y"])

    def plan(self) -> dict[str, Any]:
        """Describe the moving marks to the player."""
        chart = self._chart
        split = [line for line in chart.lines if line.side]
        return {
            "x": [chart.x.low, chart.x.high],
            "y": [chart.y.low, chart.y.high],
            "dots": [mark.model_id for mark in self._dots],
            "by_kernel": [mark.model_id for mark in self._own_marks],
            "rule": self._rule and self._rule.model_id,
            "split": self._split
            and {
                "id": self._split.model_id,
                "x": split[0].x.tolist(),
                "sides": [line.side for line in split],
            },
        }

    def close(self) -> None:
        figure = self.figure
        implicit = (figure.layout, figure.scale_x, figure.scale_y)
        marks = (*self._marks, *self._own_marks)
        for widget in (figure, *marks, *self._axes, *self._scales.values(), *implicit):
            widget.close()

    def _lines(self, kind: Any, lines: Sequence[Line]) -> Any:
        first = lines[0]
        x, y = (np.array([getattr(line, axis) for line in lines], dtype=float) for axis in "xy")
        colours = [line.colour for line in lines]
        return kind(
            x=x if len(lines) > 1 else x[0],
            y=y if len(lines) > 1 else y[0],
            scales=self._scales,
            colors=colours,
            stroke_width=first.width,
            line_style=first.dash,
            marker="circle" if first.has_markers else None,
            marker_size=28,
            fill="inside" if first.fill else "none",
            fill_colors=colours if first.fill else [],
            fill_opacities=[line.fill for line in lines],
        )

    def _dot(self, colour: str) -> Any:
        return _MovingDot(
            x=np.empty(0),
            y=np.empty(0),
            scales=self._scales,
            colors=[colour],
            stroke="white",
            default_size=120,
            apply_clip=False,
        )

    def _labels(self, notes: Sequence[Note]) -> Iterator[Any]:
        for align in sorted({note.align for note in notes}):
            aligned = [note for note in notes if note.align == align]
            yield bqplot.Label(
                x=np.array([note.x for note in aligned], dtype=float),
                y=np.array([note.y for note in aligned], dtype=float),
                text=[note.text for note in aligned],
                align=align,
                scales=self._scales,
            )


# bqplot 0.13 derives the orientation from the side, and warns if it is given.
_VERTICAL = {"side": "left"} | (
    {"orientation": "vertical"} if bqplot.__version__.startswith("0.12") else {}
)


def _set_axis(widget: Any, axis: Axis) -> None:
    with widget.scale.hold_sync():
        widget.scale.min, widget.scale.max = axis.low, axis.high
    with widget.hold_sync():
        widget.label = axis.label
        widget.tick_values = np.array(list(axis.ticks), dtype=float)
        widget.tick_labels = {_as_javascript(value): text for value, text in axis.ticks.items()}


def _as_javascript(number: float) -> str:
    """Write a number as the browser does, because bqplot looks tick labels up by that text."""
    if number == 0 or 1e-6 <= abs(number) < 1e21:
        return np.format_float_positional(number + 0.0, trim="-")
    return np.format_float_scientific(number, trim="-", exp_digits=1)
