"""The drawer of charts as SVG: for previews, drags, saved pages and figures."""

from xml.etree import ElementTree

import numpy as np
from markupsafe import Markup

from ..palette import ACCENT
from ..panel import Columns, Mode
from ..text.numerals import percent_texts
from .chart import Chart, Poses, region_line
from .stretchy_viewport import StretchyViewport, percent_path
from .viewport import Viewport, paint_of


def draw_axes(viewport: Viewport) -> None:
    x, y = viewport.chart.x, viewport.chart.y
    for value in x.ticks:
        viewport.grid_line((value, y.low), (value, y.high))
    for value in y.ticks:
        viewport.grid_line((x.low, value), (x.high, value))
    for value, label in x.ticks.items():
        viewport.text((value, y.low), label, "tick", dy=17)
    for value, label in y.ticks.items():
        viewport.text((x.low, value), label, "tick", dx=-9, dy=4, anchor="end")
    viewport.text((x.low / 2 + x.high / 2, y.low), x.label, "label", dy=36)
    viewport.turned_label((x.low, y.low / 2 + y.high / 2), y.label, dx=-43)


def draw_still_marks(viewport: Viewport) -> None:
    chart = viewport.chart
    for boxes in chart.boxes:
        if outlines := boxes.outlines():
            viewport.lines(outlines, paint_of(outlines[0]))
    for line in chart.lines:
        if len(line.x) and not line.side:
            viewport.lines([line], paint_of(line))
        if line.has_markers:
            for point in zip(line.x, line.y, strict=True):
                viewport.circle(point, r=3, fill=line.colour)
    for scatter in chart.scatters:
        if scatter.outside_colour is None:
            viewport.scatter(scatter, len(scatter.x), slot=None)
    for note in chart.notes:
        viewport.text((note.x, note.y), note.text, "note", dy=4, anchor=note.align)


def draw_moving_marks(viewport: Viewport, pose: Poses) -> None:
    """Draw the marks in one pose. Each is bound to the slots that `pose_columns` fills."""
    chart = viewport.chart
    for line in chart.cut_lines:
        viewport.cut_line(line, float(pose.cursors[0][0]), slot="cursor0")
    if chart.has_region:
        region = viewport.lines(pose.regions[0], paint_of(region_line(np.empty(0), np.empty(0))))
        viewport.bind(region, d="{region}")
    for index, (scatter, inside) in enumerate(zip(chart.split_scatters, pose.inside, strict=True)):
        viewport.scatter(scatter, int(inside[0]), slot=f"inside{index}")
    for index, (at,) in enumerate(pose.cursors):
        ends = (at, chart.y.low), (at, chart.y.high)
        cursor = viewport.straight_line(*ends, stroke=ACCENT, stroke_width=2)
        viewport.bind(cursor, x1=f"{{cursor{index}}}%", x2=f"{{cursor{index}}}%")
    for index, (colour, ((x,), (y,))) in enumerate(zip(chart.dot_colours, pose.dots, strict=True)):
        is_undefined = np.isnan(x + y)
        if is_undefined and not viewport.is_played:
            continue
        dot = viewport.circle((x, y), r=6, fill=colour, stroke="white", stroke_width=1.5)
        dot.attrib |= {"class": "prw-dot", "visibility": "hidden" if is_undefined else "visible"}
        viewport.bind(dot, cx=f"{{x{index}}}%", cy=f"{{y{index}}}%", visibility=f"{{shown{index}}}")


def draw_plot(viewport: Viewport, pose: Poses) -> None:
    draw_axes(viewport)
    draw_still_marks(viewport)
    draw_moving_marks(viewport, pose)


def stretchy_plot(chart: Chart, pose: Poses, mode: Mode) -> Markup:
    """Give the inside of a chart panel's <svg>."""
    viewport = StretchyViewport(chart, is_played=mode != "preview")
    if mode == "live":
        # bqplot draws the chart. These stand in for its moving marks during a drag.
        draw_moving_marks(viewport, pose)
    else:
        draw_plot(viewport, pose)
    return Markup(ElementTree.tostring(viewport.root, encoding="unicode"))


def pose_columns(chart: Chart, poses: Poses) -> Columns:
    """Fill the slots of the moving marks, as percentages of the plotting area."""
    columns: Columns = {}
    for index, at in enumerate(poses.cursors):
        columns[f"cursor{index}"] = percent_texts(chart.x.fraction(at))
    for index, dot in enumerate(poses.dots):
        # A dot that moves only across has one y for all of its positions.
        x, y = dot if len(dot[0]) == len(dot[1]) else np.broadcast_arrays(*dot)
        columns[f"x{index}"] = percent_texts(chart.x.fraction(x))
        columns[f"y{index}"] = percent_texts(1 - chart.y.fraction(y))
        columns[f"shown{index}"] = np.where(np.isnan(x + y), "hidden", "visible").tolist()
    for index, inside in enumerate(poses.inside):
        columns[f"inside{index}"] = [str(count) for count in inside.tolist()]
    if chart.has_region:
        columns["region"] = [percent_path(chart, outlines) for outlines in poses.regions]
    return columns
