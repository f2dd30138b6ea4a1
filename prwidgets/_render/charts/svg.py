"""The drawer of charts as SVG: for previews, drags, saved pages and figures."""

from xml.etree import ElementTree

import numpy as np
from markupsafe import Markup

from ..._core.counts import Mask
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
    offset = viewport.chart.y_label_offset
    viewport.turned_label((x.low, y.low / 2 + y.high / 2), y.label, dx=-offset)


def draw_still_marks(viewport: Viewport) -> None:
    chart = viewport.chart
    for boxes in chart.boxes:
        if outlines := boxes.outlines():
            viewport.lines(outlines, paint_of(outlines[0]))
    for line in chart.lines:
        if line.slot:
            viewport.bind(viewport.lines(line.strokes(), paint_of(line)), d=f"{{{line.slot}}}")
        elif not line.side and (strokes := line.strokes()):
            viewport.lines(strokes, paint_of(line))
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
    for index, (line, (cut,)) in enumerate(zip(chart.cut_lines, pose.cuts, strict=True)):
        viewport.cut_line(line, float(cut), slot=f"cut{index}")
    if chart.has_region:
        region = viewport.lines(pose.regions[0], paint_of(region_line(np.empty(0), np.empty(0))))
        viewport.bind(region, d="{region}")
    for index, (scatter, inside) in enumerate(zip(chart.split_scatters, pose.inside, strict=True)):
        viewport.scatter(scatter, int(inside[0]), slot=f"inside{index}")
    # A mark that is off the axes is kept only if the player may bring it back.
    for index, at in enumerate(pose.cursors):
        (visibility,) = _visibilities(chart.x.holds(at))
        if visibility == "visible" or viewport.is_played:
            foot, head = (at[0], chart.y.low), (at[0], chart.y.high)
            cursor = viewport.straight_line(foot, head, stroke=ACCENT, stroke_width=2)
            cursor.attrib |= {"class": "prw-cursor", "visibility": visibility}
            across = f"{{cursor{index}}}%"
            viewport.bind(cursor, x1=across, x2=across, visibility=f"{{cursor_shown{index}}}")
    for index, (colour, (x, y)) in enumerate(zip(chart.dot_colours, pose.dots, strict=True)):
        (visibility,) = _visibilities(chart.x.holds(x) & chart.y.holds(y))
        if visibility == "visible" or viewport.is_played:
            dot = viewport.circle((x[0], y[0]), r=6, fill=colour, stroke="white", stroke_width=1.5)
            dot.attrib |= {"class": "prw-dot", "visibility": visibility}
            place = {"cx": f"{{x{index}}}%", "cy": f"{{y{index}}}%"}
            viewport.bind(dot, **place, visibility=f"{{shown{index}}}")


def _visibilities(are_shown: Mask) -> list[str]:
    return ["visible" if is_shown else "hidden" for is_shown in are_shown.tolist()]


def draw_plot(viewport: Viewport, pose: Poses) -> None:
    draw_axes(viewport)
    draw_still_marks(viewport)
    draw_moving_marks(viewport, pose)


def stretchy_plot(chart: Chart, pose: Poses, mode: Mode) -> Markup:
    """Give the inside of a chart panel's <svg>."""
    viewport = StretchyViewport(chart)
    if mode == "live":
        # bqplot draws the chart. These stand in for its moving marks during a drag.
        draw_moving_marks(viewport, pose)
    else:
        draw_plot(viewport, pose)
    return Markup(ElementTree.tostring(viewport.root, encoding="unicode"))


def bare_plot(chart: Chart, pose: Poses, slot_prefix: str) -> Markup:
    """Give the moving marks alone, for one of several small charts in a panel."""
    viewport = StretchyViewport(chart, slot_prefix)
    draw_moving_marks(viewport, pose)
    return Markup(ElementTree.tostring(viewport.root, encoding="unicode"))


def pose_columns(chart: Chart, poses: Poses) -> Columns:
    """Fill the slots of the moving marks, as percentages of the plotting area."""
    columns: Columns = {}
    for index, at in enumerate(poses.cursors):
        columns[f"cursor{index}"] = percent_texts(chart.x.fraction(at))
        columns[f"cursor_shown{index}"] = _visibilities(chart.x.holds(at))
    for index, cut in enumerate(poses.cuts):
        columns[f"cut{index}"] = percent_texts(chart.x.fraction(cut))
    for index, dot in enumerate(poses.dots):
        # A dot that moves only across has one y for all of its positions.
        x, y = dot if len(dot[0]) == len(dot[1]) else np.broadcast_arrays(*dot)
        columns[f"x{index}"] = percent_texts(chart.x.fraction(x))
        columns[f"y{index}"] = percent_texts(1 - chart.y.fraction(y))
        columns[f"shown{index}"] = _visibilities(chart.x.holds(x) & chart.y.holds(y))
    for index, inside in enumerate(poses.inside):
        columns[f"inside{index}"] = [str(count) for count in inside.tolist()]
    if chart.has_region:
        columns["region"] = [percent_path(chart, outlines) for outlines in poses.regions]
    return columns
