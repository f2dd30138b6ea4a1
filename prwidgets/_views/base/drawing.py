"""The drawer of charts with bqplot: the live figure in a notebook."""

from collections.abc import Callable
from functools import partial
from typing import Any

import bqplot
import ipywidgets
import numpy as np

from ..._render.charts.chart import Axis, Chart, Line, Poses, joined, region_line
from ..._render.palette import ACCENT
from .marks import MarkMaker, MovingLines, put_at

# bqplot 0.13 derives the orientation from the side, and warns if it is given.
_VERTICAL = {"side": "left"} | (
    {"orientation": "vertical"} if bqplot.__version__.startswith("0.12") else {}
)
_NO_TOOLBAR = {"display_toolbar": False} if hasattr(bqplot.Figure, "display_toolbar") else {}


class Drawing:
    """A figure, and the widgets that it is made of."""

    def __init__(self, chart: Chart) -> None:
        # Each widget is made with its final state, because every change is one more message.
        self._scales = {
            name: bqplot.LinearScale(min=axis.low, max=axis.high, allow_padding=False)
            for name, axis in (("x", chart.x), ("y", chart.y))
        }
        sides = (
            {"side": "bottom", "label_offset": "36px"},
            _VERTICAL | {"label_offset": f"{chart.y_label_offset}px"},
        )
        self._axes = [
            bqplot.Axis(scale=self._scales[name], **side, **_axis_traits(getattr(chart, name)))
            for name, side in zip("xy", sides, strict=True)
        ]
        self.chart = chart
        self._marks: list[Any] = []
        self._make_marks()
        self.figure = bqplot.Figure(
            axes=self._axes,
            marks=self._marks,
            fig_margin=chart.margin,
            padding_y=0,
            min_aspect_ratio=0.01,
            max_aspect_ratio=100.0,
            layout=ipywidgets.Layout(width="100%", height=f"{chart.height}px"),
            **_NO_TOOLBAR,
        )

    def redraw(self, chart: Chart) -> None:
        """Show another chart. Marks that the user has added to the figure stay."""
        if self.chart.margin != chart.margin:
            self.figure.fig_margin = chart.margin
            self._axes[1].label_offset = f"{chart.y_label_offset}px"
        self.chart = chart
        for widget, axis in zip(self._axes, (chart.x, chart.y), strict=True):
            _set_axis(widget, axis)
        users_marks = [mark for mark in self.figure.marks if mark not in self._marks]
        spare = self._make_marks()
        self.figure.marks = self._marks + users_marks
        for mark in spare:
            mark.close()

    def _make_marks(self) -> list[Any]:
        """Make the marks of the chart, and give those of the chart before it that are left over."""
        chart = self.chart
        make = MarkMaker(self._scales, self._marks)
        still = [
            *map(make.boxes, chart.boxes),
            *(make.lines([line]) for line in chart.lines if not line.side),
            *(make.scatter(s, s.colour) for s in chart.scatters if not s.outside_colour),
            *make.labels(chart.notes),
        ]
        self._moving = _MovingMarks(make, chart)
        self._marks = [*still, *self._moving.by_kernel, *self._moving.by_player]
        return make.spare

    def watch_wording(self, on_edit: Callable[..., None]) -> None:
        """Report each title or label that the user sets, under its name in `Wording`."""

        def report_label(axis: str, change: Any) -> None:
            # A redraw sets the labels too, but only to what its chart says.
            if change.new != getattr(self.chart, axis).label:
                on_edit(**{f"{axis}_label": change.new})

        self.figure.observe(lambda change: on_edit(title=change.new), "title")
        for axis, widget in zip("xy", self._axes, strict=True):
            widget.observe(partial(report_label, axis), "label")

    def move(self, pose: Poses) -> None:
        self._moving.move(pose)

    def plan(self) -> dict[str, Any]:
        return self._moving.plan() | {"figure": self.figure.model_id}

    def mute(self, is_muted: bool) -> None:
        """Stop or resume sending the marks that the player says it moves by itself."""
        for mark in self._moving.by_player:
            was_muted, mark.is_muted = mark.is_muted, is_muted
            if was_muted and not is_muted:
                mark.send_state(["x", "y"])

    def resend(self) -> None:
        """Send again what a redraw changes, apart from the marks that the page places."""
        marks = [mark for mark in self._marks if not getattr(mark, "is_muted", False)]
        for widget in (*self._scales.values(), *self._axes, *marks, self.figure):
            widget.send_state()

    def close(self) -> None:
        figure = self.figure
        implicit = (figure.layout, figure.scale_x, figure.scale_y)
        for widget in (figure, *self._marks, *self._axes, *self._scales.values(), *implicit):
            widget.close()


class _MovingMarks:
    """The marks of one chart that follow its controls."""

    def __init__(self, make: MarkMaker, chart: Chart) -> None:
        self._chart = chart
        # These two lists hold one mark, or none if the chart has no use for it.
        self._region = []
        if chart.has_region:
            self._region.append(make.lines([region_line(np.empty(0), np.empty(0))]))
        self._cut = [make.lines(chart.cut_lines, MovingLines)] if chart.cut_lines else []
        self._outside = [make.scatter(s, str(s.outside_colour)) for s in chart.split_scatters]
        self._inside = [make.scatter(s, s.colour) for s in chart.split_scatters]
        cursor = Line(np.full(2, chart.x.low), np.array([chart.y.low, chart.y.high]), ACCENT)
        self._cursors = [make.lines([cursor], MovingLines) for _ in chart.cursors]
        self._dots = [make.dot(colour) for colour in chart.dot_colours]
        self.by_kernel = [*self._region, *self._outside, *self._inside]
        self.by_player = [*self._cut, *self._cursors, *self._dots]

    def move(self, pose: Poses) -> None:
        chart = self._chart
        for mark, at in zip(self._cursors, pose.cursors, strict=True):
            mark.x = np.where(chart.x.holds(at), at, np.nan).repeat(2)
        for mark in self._cut:
            cuts = zip(chart.cut_lines, pose.cuts, strict=True)
            lines = [line.cut_at(float(cut)) for line, (cut,) in cuts]
            put_at(mark, np.array([line.x for line in lines]), np.array([line.y for line in lines]))
        for mark, (x, y) in zip(self._dots, pose.dots, strict=True):
            is_shown = chart.x.holds(x) & chart.y.holds(y)
            put_at(mark, x[is_shown], y[is_shown])
        for mark in self._region:
            put_at(mark, *joined(pose.regions[0]))
        for index, scatter in enumerate(chart.split_scatters):
            (count,) = pose.inside[index]
            put_at(self._inside[index], scatter.x[:count], scatter.y[:count])
            put_at(self._outside[index], scatter.x[count:], scatter.y[count:])

    def plan(self) -> dict[str, Any]:
        """Describe the marks to the player, as the type MarkPlan of marks.js."""
        chart, cut = self._chart, None
        if chart.cut_lines:
            lines = [
                {"x": line.x.tolist(), "y": line.y.tolist(), "side": line.side}
                for line in chart.cut_lines
            ]
            cut = {"id": self._cut[0].model_id, "lines": lines}
        return {
            "x": [chart.x.low, chart.x.high],
            "y": [chart.y.low, chart.y.high],
            "dots": [mark.model_id for mark in self._dots],
            "cursors": [mark.model_id for mark in self._cursors],
            "cut": cut,
            "byKernel": [mark.model_id for mark in self.by_kernel],
        }


def _set_axis(widget: Any, axis: Axis) -> None:
    with widget.scale.hold_sync():
        widget.scale.min, widget.scale.max = axis.low, axis.high
    with widget.hold_sync():
        for name, value in _axis_traits(axis).items():
            setattr(widget, name, value)


def _axis_traits(axis: Axis) -> dict[str, Any]:
    return {
        "label": axis.label,
        "tick_values": np.array(list(axis.ticks), dtype=float),
        "tick_labels": {_as_javascript(value): text for value, text in axis.ticks.items()},
    }


def _as_javascript(number: float) -> str:
    """Write a number as the browser does, because bqplot looks tick labels up by that text."""
    if number == 0 or 1e-6 <= abs(number) < 1e21:
        return np.format_float_positional(number + 0.0, trim="-")
    return np.format_float_scientific(number, trim="-", exp_digits=1)
