"""A chart description drawn on a canvas."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .._render.chart import Chart, ChartPanel, Key, Line
from .._render.palette import ACCENT, DASH_PATTERNS, OUTCOME_COLOURS
from .._render.panels.boundary import BoundaryPanel
from .canvas import QUIET, Canvas, text_width, wrapped

_PLOT_HEIGHT = 1.15


def legend(canvas: Canvas, keys: Sequence[Key]) -> None:
    x = canvas.width
    for key in keys:
        if x + (width := text_width(key.text, 12) + 36) > canvas.width:
            x, canvas.height = 0, canvas.height + 18
        y = canvas.height - 8
        if colour := dict(OUTCOME_COLOURS).get(key.outcome):  # type: ignore[call-overload]
            canvas.pip(x + 11, y, colour, key.outcome in ("tp", "fn"))
        else:
            canvas.shape(
                "path",
                d=f"M{x:g} {y:g}h18",
                stroke=key.colour,
                stroke_width=8 if key.is_area else 2,
                stroke_opacity=0.4 if key.is_area else 1,
                stroke_dasharray=DASH_PATTERNS[key.dash],
            )
        for place, line in enumerate(wrapped(key.text, 12, canvas.width - 22)):
            canvas.height += 16 * bool(place)
            canvas.text(x + 22, canvas.height - 4, line, 12)
        x += width


class _Plot:
    """The plotting area of a chart, at the foot of a canvas."""

    def __init__(self, canvas: Canvas, chart: Chart) -> None:
        self.canvas, self.chart, margin = canvas, chart, chart.margin
        self.left, self.right = margin["left"], canvas.width - margin["right"]
        self.top = canvas.height + margin["top"] + 4
        canvas.height += chart.height * _PLOT_HEIGHT
        self.bottom = canvas.height - margin["bottom"]

    def x(self, values: Any) -> Any:
        return self.left + (self.right - self.left) * np.clip(self.chart.x.fraction(values), 0, 1)

    def y(self, values: Any) -> Any:
        return self.bottom - (self.bottom - self.top) * np.clip(self.chart.y.fraction(values), 0, 1)

    def axes(self) -> None:
        canvas, chart = self.canvas, self.chart
        for value, label in chart.x.ticks.items():
            canvas.shape(
                "path", d=f"M{self.x(value):g} {self.top:g}V{self.bottom:g}", stroke="#e3e5e8"
            )
            canvas.text(
                self.x(value), self.bottom + 17, label, 12, fill=QUIET, text_anchor="middle"
            )
        for value, label in chart.y.ticks.items():
            canvas.shape(
                "path", d=f"M{self.left:g} {self.y(value):g}H{self.right:g}", stroke="#e3e5e8"
            )
            canvas.text(self.left - 8, self.y(value) + 4, label, 12, fill=QUIET, text_anchor="end")
        canvas.text(
            (self.left + self.right) / 2, self.bottom + 37, chart.x.label, text_anchor="middle"
        )
        turned = f"translate(12 {(self.top + self.bottom) / 2:g}) rotate(-90)"
        canvas.text(0, 0, chart.y.label, text_anchor="middle", transform=turned)

    def trace(self, *lines: Line) -> None:
        """Draw lines as one path, in the style of the first."""
        runs = (zip(self.x(line.x), self.y(line.y), strict=True) for line in lines)
        style = lines[0]
        self.canvas.shape(
            "path",
            d="".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in run) for run in runs),
            stroke=style.colour,
            stroke_width=style.width,
            stroke_dasharray=DASH_PATTERNS[style.dash],
            stroke_linejoin="round",
            fill=style.colour if style.fill else "none",
            fill_opacity=style.fill,
        )
        for x, y in zip(style.x, style.y, strict=True) if style.has_markers else ():
            self.canvas.pip(self.x(x), self.y(y), style.colour, True, 2.5)


def draw_chart(canvas: Canvas, panel: ChartPanel[Any], state: Any) -> None:
    chart, here = panel.chart(state), np.array([state.position])
    canvas.paragraph(chart.title, 15, font_weight="bold")
    canvas.paragraph(
        ". ".join(filter(None, (panel.readings(state, here)[0], chart.tag))), fill=QUIET
    )
    legend(canvas, chart.keys)
    plot = _Plot(canvas, chart)
    plot.axes()
    for line in (line for line in chart.lines if len(line.x)):
        cut = {"below": np.minimum, "above": np.maximum}
        plot.trace(replace(line, x=cut[line.side](line.x, state.position)) if line.side else line)
    if isinstance(panel, BoundaryPanel):
        if rings := panel.rings(state, state.position):
            plot.trace(*(replace(ring, fill=0.1) for ring in rings))
        for outcome, points in reversed(panel.samples(state).items()):
            for x, y in points:
                canvas.pip(
                    plot.x(x), plot.y(y), OUTCOME_COLOURS[outcome], outcome in ("tp", "fn"), 2.6
                )
    for note in chart.notes:
        canvas.text(
            plot.x(note.x), plot.y(note.y) + 4, note.text, 11, fill=QUIET, text_anchor=note.align
        )
    if chart.has_rule:
        plot.trace(Line(here.repeat(2), np.array([chart.y.low, chart.y.high]), ACCENT))
    for colour, (x, y) in zip(chart.dots, panel.dots(state, here), strict=True):
        if not np.isnan(x[0] + y[0]):
            canvas.shape(
                "circle", cx=plot.x(x[0]), cy=plot.y(y[0]), r=6, fill=colour, stroke="white"
            )
