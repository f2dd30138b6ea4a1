"""Each kind of picture as SVG, from the same context and slots as its template."""

from collections.abc import Callable, Sequence
from typing import Any

from .._core.counts import OUTCOMES
from .._render.chart import ChartPanel, Key
from .._render.layout import Node, parts_on_show
from .._render.palette import ACCENT, OUTCOME_COLOURS
from .._render.panel import Slots
from .._render.panels.rows import RowsPanel
from .._render.row_markup import row_texts
from .._render.words import OUTCOME_NAMES
from .canvas import QUIET, Canvas, sheet, text_width, wrapped
from .chart_figure import draw_chart, legend

Context = dict[str, Any]
_WIDTH = 540


def figure(node: Node) -> str:
    canvases = []
    for part in parts_on_show(node):
        panel, state, canvas = part.panel, part.model._snapshot, Canvas(_WIDTH)
        if isinstance(panel, ChartPanel):
            draw_chart(canvas, panel, state)
        elif isinstance(panel, RowsPanel) and part is node:
            _rows(canvas, panel, state)
        elif draw := _BY_TEMPLATE.get(panel.template):
            context = panel.context(state)
            draw(canvas, context, panel.frame(state))
            canvas.height += 4
            for note in (context.get("tag"), context.get("scale"), *context.get("notes", ())):
                canvas.paragraph(note or "", fill=QUIET)
        else:
            continue
        canvases.append(canvas)
    if not canvases:
        raise ValueError("This view is a control, not a picture. Use to_html.")
    return sheet(canvases)


def _table(canvas: Canvas, rows: Sequence[Sequence[str]]) -> list[list[tuple[float, ...]]]:
    """Write a table under its first row, and give each cell's left, top, width and height."""
    widths = [
        min(max(text_width(text, 13) for text in column), 170) + 16
        for column in zip(*rows, strict=True)
    ]
    canvas.width = max(canvas.width, sum(widths))
    widths = [width * canvas.width / sum(widths) for width in widths]
    boxes: list[list[tuple[float, ...]]] = []
    for row in rows:
        lines = max(
            len(wrapped(text, 13, width - 12)) for text, width in zip(row, widths, strict=True)
        )
        height, left = 12 + 16 * lines, 0.0
        boxes.append([])
        for text, width in zip(row, widths, strict=True):
            x, anchor = (left + width / 2, "middle") if left else (0, "start")
            canvas.block(x, canvas.height + height / 2, text, width - 12, anchor)
            boxes[-1].append((left, canvas.height, width, height))
            left += width
        canvas.height += height
        canvas.shape("path", d=f"M0 {canvas.height:g}H{left:g}", stroke="#d5d8dc")
    return boxes


def _tint(
    canvas: Canvas, box: Sequence[float], colour: str, opacity: float, **more: object
) -> None:
    x, y, width, height = box
    size = {"x": x + 2, "y": y + 2, "width": width - 4, "height": height - 4, "rx": 6}
    canvas.shape("rect", fill=colour, fill_opacity=opacity, **size, **more)


def _matrix(canvas: Canvas, context: Context, slots: Slots) -> None:
    left, width = 130, 165
    canvas.height = 10 + 16 * max(len(wrapped(title, 13, width)) for title, _ in context["columns"])
    for place, title in enumerate([*(title for title, _ in context["columns"]), "total"]):
        canvas.block(
            left + width * place + min(width, _WIDTH - left - width * place) / 2,
            canvas.height / 2,
            title,
            width,
        )
    for title, cells, total in context["rows"]:
        top, height = canvas.height, max(80, 16 * len(wrapped(title, 13, left - 10)) + 8)
        canvas.block(left - 8, middle := top + height / 2, title, left - 10, "end")
        for place, cell in enumerate(cells):
            colour, x = OUTCOME_COLOURS[cell], left + width * (place + 0.5)
            box = (left + width * place, top, width, height)
            _tint(
                canvas, box, colour, 0.16 * (cell in ("tp", "fn")), stroke=colour, stroke_width=1.5
            )
            share = f" ({slots[f'{cell}_share']})" if context["has_shares"] else ""
            canvas.text(x, middle, slots[cell], 22, text_anchor="middle", font_weight="bold")
            canvas.text(x, middle + 19, OUTCOME_NAMES[cell] + share, 12, text_anchor="middle")
        canvas.block((left + 2 * width + _WIDTH) / 2, middle, slots[total], _WIDTH)
        canvas.height += height
    canvas.block(left - 8, canvas.height + 12, "total", left, "end")
    totals = [slots[name] for name in (*(name for _, name in context["columns"]), "total")]
    for x, text in zip(
        (left + width / 2, left + width * 1.5, (left + 2 * width + _WIDTH) / 2), totals, strict=True
    ):
        canvas.block(x, canvas.height + 12, text, _WIDTH)
    canvas.height += 24


def _grid(canvas: Canvas, context: Context, slots: Slots) -> None:
    names, answers = context["names"], context["answers"]
    rows = [["really \\ predicted", *("no answer" if a is None else names[a] for a in answers)]]
    for actual, name in enumerate(names):
        rows.append(
            [name, *(slots[f"count{actual * len(answers) + at}"] for at in range(len(answers)))]
        )
    for actual, boxes in enumerate(_table(canvas, rows)[1:]):
        for place, (answer, box) in enumerate(zip(answers, boxes[1:], strict=True)):
            colour = OUTCOME_COLOURS["tp" if answer == actual else "tn" if answer is None else "fp"]
            _tint(canvas, box, colour, int(slots[f"heat{actual * len(answers) + place}"]) / 100)
            canvas.root.insert(0, canvas.root[-1])  # Under the text.
            del canvas.root[-1]


def _confusions(canvas: Canvas, context: Context, slots: Slots) -> None:
    names = context["names"]
    rows = [
        [names[actual], names[predicted], slots[f"count{at}"], slots[f"share{at}"]]
        for at, (actual, predicted) in enumerate(context["cells"])
    ]
    _table(canvas, [["Really", "Predicted", "Rows", "Of class"], *rows])


def _report(canvas: Canvas, context: Context, slots: Slots) -> None:
    headings, titles = context["headings"], [*context["classes"], *context["summaries"]]
    rows = [
        [title, *(slots[f"{name}{at}"] for name in headings)] for at, title in enumerate(titles)
    ]
    rows[len(context["classes"])][1:3] = "", ""
    _table(canvas, [["Class", *headings.values()], *rows])


def _rows(canvas: Canvas, panel: RowsPanel[Any], state: object) -> None:
    extent, table, extras = panel.page(state)
    texts = row_texts(table, extras, panel.columns)
    columns = [[texts["index_name"], *texts["labels"]]]
    columns += [[column["name"], *column["texts"]] for column in texts["columns"]]
    canvas.paragraph(extent["extent"], 15, font_weight="bold")
    _table(canvas, list(zip(*columns, strict=True)))


def _interval(
    canvas: Canvas, slots: Slots, at: object, left: float, width: float, y: float
) -> None:
    """Draw a value as a dot on a track, over its interval."""

    def x(slot: str) -> float:
        return left + width * float(slots[f"{slot}{at}"]) / 100

    canvas.shape("path", d=f"M{left:g} {y:g}h{width:g}", stroke="#d5d8dc", stroke_width=2)
    if slots.get(f"range{at}"):
        canvas.shape("path", d=f"M{x('low'):g} {y:g}H{x('high'):g}", stroke=ACCENT, stroke_width=3)
    if slots[f"value{at}"] != "undefined":
        canvas.pip(x("bar"), y, ACCENT, True)


def _with_range(slots: Slots, at: object) -> str:
    return slots[f"value{at}"] + (f" ({text})" if (text := slots.get(f"range{at}")) else "")


def _readout(canvas: Canvas, context: Context, slots: Slots) -> None:
    for at, entry in enumerate(context["entries"]):
        canvas.paragraph(f"{entry['label']} {_with_range(slots, at)}", 15, font_weight="bold")
        if entry["has_bar"]:
            _interval(canvas, slots, at, 0, _WIDTH, canvas.height + 7)
            canvas.height += 14
        for text in (slots[f"sentence{at}"], slots.get(f"worked{at}", "")):
            canvas.paragraph(text, fill=QUIET)
        canvas.height += 10


def _dots(canvas: Canvas, context: Context, slots: Slots) -> None:
    columns = range(len(context["labels"]))
    rows = [
        [row["name"], *(_with_range(slots, f"{row['slot']}_{at}") for at in columns)]
        for row in context["rows"]
    ]
    boxes = _table(canvas, [[context["noun"], *context["labels"]], *rows])
    for row, cells in zip(context["rows"], boxes[1:], strict=True):
        for at, (left, top, width, height) in enumerate(cells[1:]):
            _interval(canvas, slots, f"{row['slot']}_{at}", left + 8, width - 16, top + height)


def _pips(canvas: Canvas, context: Context, slots: Slots) -> None:
    if "positive" in context:
        canvas.paragraph(
            f"Solid: {context['positive']} (relevant). Hollow: {context['negative']}.", 13
        )
    left, top, width, height = map(float, context["box"].split())
    scale = min(_WIDTH / width, 260 / height)
    across, down = (_WIDTH - scale * width) / 2 - scale * left, canvas.height + 6 - scale * top
    placed = {"transform": f"translate({across:g} {down:g}) scale({scale:g})", "stroke_width": 0.8}
    canvas.shape(
        "path", d=slots["boundary"], fill=ACCENT, fill_opacity=0.1, stroke=ACCENT, **placed
    )
    if context.get("is_mean"):
        for x, y, radius in context["shares"]:
            canvas.shape(
                "circle", cx=x, cy=y, r=3.3, fill="none", stroke=OUTCOME_COLOURS["tn"], **placed
            )
            canvas.shape("circle", cx=x, cy=y, r=radius, fill=OUTCOME_COLOURS["tp"], **placed)
    for cell in () if context.get("is_mean") else OUTCOMES:
        kind, colour = "solid" if cell in ("tp", "fn") else "hollow", OUTCOME_COLOURS[cell]
        inside = int(slots[f"{kind}_inside"])
        pips = context[kind][:inside] if cell in ("tp", "fp") else context[kind][inside:]
        paint = {"fill": colour} if kind == "solid" else {"fill": "none", "stroke": colour}
        canvas.shape("path", d="".join(pips), **paint, **placed)
    canvas.height += scale * height + 10
    counts = (
        Key(f"{slots[c]} {name}", outcome=c) for c, name in OUTCOME_NAMES.items() if c in slots
    )
    legend(canvas, [Key("retrieved", ACCENT, is_area=True), *counts])


_BY_TEMPLATE: dict[str, Callable[[Canvas, Context, Slots], None]] = {
    "matrix": _matrix,
    "grid": _grid,
    "confusions": _confusions,
    "report": _report,
    "readout": _readout,
    "dots": _dots,
    "pips": _pips,
    "ranks": _pips,
}
