"""How each kind of picture is drawn on a canvas."""

from collections.abc import Callable, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from .._render.charts.chart import Key
from .._render.charts.fixed_viewport import FixedViewport
from .._render.charts.svg import draw_plot
from .._render.palette import ACCENT, BOX_STYLES, DASH_PATTERNS, FRUIT_COLOURS, OUTCOME_COLOURS
from .._render.pictures import (
    Caption,
    ChartPicture,
    MatrixPicture,
    Picture,
    PipsPicture,
    ReadoutsPicture,
    ScenesPicture,
    TableCell,
    TablePicture,
)
from .._render.svg_elements import INK, QUIET, add_element
from .canvas import RULED, Area, Canvas, text_width, wrapped

# A figure is wider than a chart in a dashboard, so its charts are made this much taller.
_CHART_STRETCH = 1.15
_TALLEST_PIPS, _TALLEST_SCENE = 260, 320
_WIDEST_COLUMN = 170


def _caption(canvas: Canvas, picture: Caption) -> None:
    canvas.paragraph(picture.title, 16, font_weight="bold")


def _chart(canvas: Canvas, picture: ChartPicture) -> None:
    chart, margin = picture.chart, picture.chart.margin
    canvas.paragraph(chart.title, 15, font_weight="bold")
    canvas.paragraph(". ".join(filter(None, (picture.narration, chart.tag))), fill=QUIET)
    canvas.legend(chart.keys)
    top_left = margin["left"], canvas.height + margin["top"] + 4
    canvas.height += chart.height * _CHART_STRETCH
    bottom_right = canvas.width - margin["right"], canvas.height - margin["bottom"]
    draw_plot(FixedViewport(chart, canvas.root, top_left, bottom_right), picture.pose)


def _table(canvas: Canvas, picture: TablePicture) -> None:
    canvas.paragraph(picture.title, 15, font_weight="bold")
    needed = [
        min(max(text_width(cell.text, 13) for cell in column), _WIDEST_COLUMN) + 16
        for column in zip(*picture.rows, strict=True)
    ]
    canvas.width = max(canvas.width, sum(needed))
    widths = [width * canvas.width / sum(needed) for width in needed]
    for row in picture.rows:
        cells = list(zip(row, widths, strict=True))
        height = 12 + 16 * max(len(wrapped(cell.text, 13, width - 12)) for cell, width in cells)
        canvas.shape("path", d=f"M0 {canvas.height + height:g}H{canvas.width:g}", stroke=RULED)
        left = 0.0
        for cell, width in cells:
            _table_cell(canvas, cell, Area(left, canvas.height, width, height))
            left += width
        canvas.height += height


def _table_cell(canvas: Canvas, cell: TableCell, area: Area) -> None:
    if cell.colour is not None:
        canvas.tint(area, cell.colour, cell.opacity)
    middle = area.top + area.height / 2
    if area.left == 0:
        canvas.block(0, middle, cell.text, area.width - 12, anchor="start")
    else:
        canvas.block(area.left + area.width / 2, middle, cell.text, area.width - 12)
    if cell.gauge is not None:
        canvas.gauge(cell.gauge, area.left + 8, area.width - 16, area.top + area.height)


def _matrix(canvas: Canvas, picture: MatrixPicture) -> None:
    left, width = 120, 160
    # The middle of each column of cells, and of the totals beside them.
    middles = [left + width / 2, left + width * 1.5, (left + 2 * width + canvas.width) / 2]
    title_height = 10 + 16 * max(len(wrapped(title, 13, width)) for title in picture.column_titles)
    for x, title in zip(middles, [*picture.column_titles, "total"], strict=True):
        canvas.block(x, canvas.height + title_height / 2, title, width)
    canvas.height += title_height
    for row in picture.rows:
        top = canvas.height
        height = max(80, 16 * len(wrapped(row.title, 13, left - 10)) + 8)
        y = top + height / 2
        canvas.block(left - 8, y, row.title, left - 10, anchor="end")
        for x, (outcome, count, caption) in zip(middles[:2], row.cells, strict=True):
            colour = OUTCOME_COLOURS[outcome]
            opacity = 0.16 if outcome in ("tp", "fn") else 0
            area = Area(x - width / 2, top, width, height)
            canvas.tint(area, colour, opacity, stroke=colour, stroke_width=1.5)
            canvas.text(x, y, count, 22, text_anchor="middle", font_weight="bold")
            canvas.text(x, y + 19, caption, 12, text_anchor="middle")
        canvas.block(middles[2], y, row.total, canvas.width)
        canvas.height += height
    canvas.block(left - 8, canvas.height + 12, "total", left, anchor="end")
    for x, total in zip(middles, picture.totals, strict=True):
        canvas.block(x, canvas.height + 12, total, canvas.width)
    canvas.height += 24


def _readouts(canvas: Canvas, picture: ReadoutsPicture) -> None:
    for entry in picture.entries:
        canvas.paragraph(entry.heading, 15, font_weight="bold")
        if entry.gauge is not None:
            canvas.gauge(entry.gauge, 0, canvas.width, canvas.height + 7)
            canvas.height += 14
        for remark in entry.remarks:
            canvas.paragraph(remark, fill=QUIET)
        canvas.height += 10


def _pips(canvas: Canvas, picture: PipsPicture) -> None:
    canvas.paragraph(picture.caption, 13)
    left, top, width, height = picture.box
    scale = min(canvas.width / width, _TALLEST_PIPS / height)
    across = (canvas.width - scale * width) / 2 - scale * left
    down = canvas.height + 6 - scale * top
    transform = f"translate({across:g} {down:g}) scale({scale:g})"
    group = add_element(canvas.root, "g", transform=transform, stroke_width=0.8)
    add_element(group, "path", d=picture.boundary, fill=ACCENT, fill_opacity=0.1, stroke=ACCENT)
    for x, y, radius in picture.part_filled:
        add_element(group, "circle", cx=x, cy=y, r=3.3, fill="none", stroke=OUTCOME_COLOURS["tn"])
        add_element(group, "circle", cx=x, cy=y, r=radius, fill=OUTCOME_COLOURS["tp"])
    canvas.height += scale * height + 10
    if picture.crosses is None:
        _paint_by_outcome(canvas, group, picture)
    else:
        _paint_as_fruit(canvas, group, picture, picture.crosses)


def _paint_by_outcome(canvas: Canvas, group: Element, picture: PipsPicture) -> None:
    for outcome, outlines in picture.outlines.items():
        colour = OUTCOME_COLOURS[outcome]
        paint = {"fill": colour} if outcome in ("tp", "fn") else {"fill": "none", "stroke": colour}
        add_element(group, "path", d="".join(outlines), **paint)
    counts = [Key(text, outcome=cell) for cell, text in picture.legend.items()]
    canvas.legend([Key(picture.inside, ACCENT, is_area=True), *counts])


def _paint_as_fruit(
    canvas: Canvas, group: Element, picture: PipsPicture, crosses: Sequence[str]
) -> None:
    for outcome, outlines in picture.outlines.items():
        skin, rim = FRUIT_COLOURS["solid" if outcome in ("tp", "fn") else "hollow"]
        add_element(group, "path", d="".join(outlines), fill=skin, stroke=rim, stroke_width=0.4)
    add_element(group, "path", d="".join(crosses), stroke=INK, stroke_width=0.55)
    legend = picture.legend
    canvas.paragraph(f"Inside the boundary ({picture.inside}): {legend['tp']} and {legend['fp']}.")
    outside = (text for cell, text in legend.items() if cell in ("fn", "tn"))
    canvas.paragraph(f"Outside it: {' and '.join(outside)}.")


def _scenes(canvas: Canvas, picture: ScenesPicture) -> None:
    for scene in picture.scenes:
        width = min(canvas.width, _TALLEST_SCENE * scene.aspect)
        area = {"x": 0, "y": canvas.height + 4, "width": width, "height": width / scene.aspect}
        canvas.shape("rect", **area, fill="#f1f2f4")
        if scene.address is not None:
            canvas.shape("image", **area, href=scene.address, preserveAspectRatio="none")
        for box in scene.boxes:
            (left, top, across, down), (_, colour, dash) = box.place, BOX_STYLES[box.kind]
            shape = {"x": left * width, "y": area["y"] + top * area["height"], "fill": "none"}
            shape |= {"width": across * width, "height": down * area["height"]}
            line = 2.5 if box.kind in ("tp", "fp", "fn") else 1
            canvas.shape("rect", **shape, stroke="white", stroke_width=line + 1)
            paint = {"stroke": colour, "stroke_dasharray": DASH_PATTERNS[dash]}
            canvas.shape("rect", **shape, **paint, stroke_width=line)
        canvas.height += area["height"] + 6
        for text in (scene.title, *scene.notes):
            canvas.paragraph(text, 13)
    kinds = {box.kind for scene in picture.scenes for box in scene.boxes}
    canvas.legend([Key(*style) for kind, style in BOX_STYLES.items() if kind in kinds])


_DRAWERS: dict[type[Picture], Callable[[Canvas, Any], None]] = {
    Caption: _caption,
    ChartPicture: _chart,
    TablePicture: _table,
    MatrixPicture: _matrix,
    ReadoutsPicture: _readouts,
    PipsPicture: _pips,
    ScenesPicture: _scenes,
}


def draw(canvas: Canvas, picture: Picture) -> None:
    _DRAWERS[type(picture)](canvas, picture)
    canvas.height += 4
    for note in picture.notes:
        canvas.paragraph(note, fill=QUIET)
