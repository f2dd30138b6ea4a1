"""A view's picture on matplotlib's axes, in the user's own style."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib import pyplot, rcParams
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from .._render.charts.chart import Chart, Key, Line, Poses, Scatter, region_line
from .._render.palette import ACCENT, GUIDE, OUTCOME_COLOURS, SERIES_COLOURS
from .._render.pictures import (
    ChartPicture,
    Gauge,
    MatrixPicture,
    Picture,
    ReadoutsPicture,
    TableCell,
    TablePicture,
)

_LINE_STYLES = {"solid": "-", "dashed": "--", "dotted": ":", "dash_dotted": "-."}
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
# A line of this width on screen gets the width of the user's style.
_USUAL_WIDTH = 2
# The width of an average letter, and the size of small print, as shares of the font's size.
_LETTER, _SMALL = 0.56, 0.833
_LINES_A_ROW = 2.8
# A longer text is a sentence, for which a cell has no room.
_LONGEST_CELL = 40
_NO_ISOLATES = dict.fromkeys(map(ord, "\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}"))


def plot(picture: Picture, ax: Axes | None) -> Axes:
    if not isinstance(picture, ChartPicture | MatrixPicture | TablePicture | ReadoutsPicture):
        raise TypeError(
            "plot draws charts, matrices and tables, and this view is none of those. Save it with "
            "prw.to_svg(view, 'figure.svg')."
        )
    if isinstance(picture, TablePicture):
        picture = _with_sentences_as_notes(picture)
    if ax is None:
        width, height = rcParams["figure.figsize"]
        if isinstance(picture, TablePicture):
            height = max(
                height, (len(picture.rows) + 3) * _LINES_A_ROW * rcParams["font.size"] / 72
            )
        ax = pyplot.subplots(figsize=(width, height), layout="constrained")[1]
    elif not isinstance(ax, Axes):
        raise TypeError(
            f"ax is a {type(ax).__name__}. Pass one of matplotlib's Axes, such as axes[0] after "
            "figure, axes = matplotlib.pyplot.subplots(1, 2)."
        )
    if isinstance(picture, ChartPicture):
        _ChartDrawer(ax, picture.chart).draw(picture.pose)
    elif isinstance(picture, MatrixPicture):
        _draw_matrix(ax, picture)
    elif isinstance(picture, TablePicture):
        _draw_table(ax, picture.title, picture.rows)
    else:
        rows = [[TableCell(each.heading, gauge=each.gauge)] for each in picture.entries]
        _draw_table(ax, "", rows, has_headings=False)
    _write_notes(ax, picture.notes)
    return ax


def _with_sentences_as_notes(picture: TablePicture) -> TablePicture:
    """Move a row such as "Largest gap" from under the gauges into the small print."""
    if not picture.has_gauges:
        return picture
    headings, *rows = picture.rows
    kept, notes = [headings], []
    for name, *cells in rows:
        if all(cell.gauge or len(cell.text) <= _LONGEST_CELL for cell in cells):
            kept.append([name, *cells])
        else:
            pairs = zip(headings[1:], cells, strict=True)
            notes += [f"{name.text}, {heading.text}: {cell.text}" for heading, cell in pairs]
    return replace(picture, rows=kept, notes=[*notes, *picture.notes])


def _plain(text: str) -> str:
    """Keep a name from being read as mathematics."""
    return text.translate(_NO_ISOLATES).replace("$", r"\$")


def _wrapped(ax: Axes, text: str, share_of_width: float = 1, size: float = _SMALL) -> str:
    points = ax.bbox.width * 72 / ax.figure.dpi * share_of_width
    letters = max(int(points / (rcParams["font.size"] * size * _LETTER)), 8)
    return _plain(textwrap.fill(text, letters, break_long_words=False))


def _write(ax: Axes, x: float, y: float, text: str, **style: Any) -> None:
    defaults: dict[str, Any] = {
        "ha": "center",
        "va": "center",
        "fontsize": "small",
        "usetex": False,
    }
    ax.text(x, y, text, **defaults | style)


def _set_title(ax: Axes, *lines: str) -> None:
    ax.set_title("\n".join(_wrapped(ax, line, 1.15, 1.2) for line in lines if line), usetex=False)


def _write_notes(ax: Axes, notes: Sequence[str]) -> None:
    """Say what the picture leaves out, under the label of its x axis."""
    if text := " ".join(f"{note.rstrip('.')}." for note in notes if note):
        ax.annotate(
            _wrapped(ax, text, 0.85, size=0.694),
            (0, 0),
            xycoords=("axes fraction", ax.xaxis.label if ax.axison else "axes fraction"),
            xytext=(0, -3),
            textcoords="offset points",
            va="top",
            fontsize="x-small",
            usetex=False,
        )


class _ChartDrawer:
    """Series take the next colours of the axes' cycle, so that several views can share the axes."""

    def __init__(self, ax: Axes, chart: Chart) -> None:
        self._ax, self._chart = ax, chart
        self._colours: dict[str, Any] = {}
        for colour in (line.colour for line in chart.lines):
            if colour in SERIES_COLOURS and colour not in self._colours:
                # Drawing a line is the only public way to take a colour from the cycle.
                (probe,) = ax.plot([], [])
                self._colours[colour] = probe.get_color()
                probe.remove()

    def _colour(self, colour: str) -> Any:
        return self._colours.get(colour, colour)

    def draw(self, pose: Poses) -> None:
        ax, chart = self._ax, self._chart
        cuts = iter(pose.cuts)
        for line in (*(each for boxes in chart.boxes for each in boxes.outlines()), *chart.lines):
            self._line(line.cut_at(float(next(cuts)[0])) if line.side else line)
        for outline in pose.regions[0] if chart.has_region else ():
            self._line(region_line(outline.x, outline.y))
        insides = iter(pose.inside)
        for scatter in chart.scatters:
            self._scatter(scatter, next(insides)[0] if scatter.outside_colour else len(scatter.x))
        for (at,) in pose.cursors:
            ax.axvline(at, color=ACCENT, linewidth=rcParams["lines.linewidth"] * 0.75)
        for colour, (x, y) in zip(chart.dot_colours, pose.dots, strict=True):
            ax.plot(x, y, "o", color=self._colour(colour), markeredgecolor="white", zorder=4)
        for note in chart.notes:
            align = _ALIGNMENTS[note.align]
            _write(ax, note.x, note.y, _plain(note.text), ha=align, fontsize="x-small")
        self._axes()
        self._legend()

    def _line(self, line: Line) -> None:
        colour = self._colour(line.colour)
        if line.fill:
            for stroke in line.strokes():
                self._ax.fill(stroke.x, stroke.y, color=colour, alpha=line.fill, linewidth=0)
        if line.width:
            self._ax.plot(
                line.x,
                line.y,
                color=colour,
                linestyle=_LINE_STYLES[line.dash],
                linewidth=rcParams["lines.linewidth"] * line.width / _USUAL_WIDTH,
                marker="." if line.has_markers else "",
            )

    def _scatter(self, scatter: Scatter, inside: int) -> None:
        is_inside = np.arange(len(scatter.x)) < inside
        colours = np.where(is_inside, scatter.colour, scatter.outside_colour or scatter.colour)
        self._ax.scatter(
            scatter.x,
            scatter.y,
            s=rcParams["lines.markersize"] ** 2 / 2,
            edgecolors=colours.tolist(),
            facecolors="none" if scatter.is_hollow else colours.tolist(),
        )

    def _axes(self) -> None:
        ax, chart = self._ax, self._chart
        for ours, theirs in ((chart.x, ax.xaxis), (chart.y, ax.yaxis)):
            labels = list(map(_plain, ours.ticks.values()))
            theirs.set_ticks(list(ours.ticks), labels, usetex=False)
            # On screen, a slider under an axis of scores takes the place of its label.
            is_of_scores = ours is chart.x and chart.cursors
            label = ours.label or ("Score" if is_of_scores else "")
            theirs.set_label_text(_plain(label), usetex=False)
        ax.set(xlim=(chart.x.low, chart.x.high), ylim=(chart.y.low, chart.y.high))
        _set_title(ax, chart.title, chart.tag)

    def _legend(self) -> None:
        """Leave a labelled sample on the axes for each key, so the user can move the legend."""
        for key in self._chart.keys:
            # matplotlib skips a label that starts with an underscore.
            label = _plain(f" {key.text}" if key.text.startswith("_") else key.text)
            self._ax.plot([], [], label=label, **self._sample_of(key))
        if self._chart.keys:
            is_long = any("\n" in _wrapped(self._ax, key.text, 0.7) for key in self._chart.keys)
            compact: dict[str, Any] = {"fontsize": "x-small", "handlelength": 1.4, "borderpad": 0.3}
            legend = self._ax.legend(**compact) if is_long else self._ax.legend(fontsize="small")
            for text in legend.get_texts():
                text.set_usetex(False)

    def _sample_of(self, key: Key) -> dict[str, Any]:
        colour = OUTCOME_COLOURS[key.outcome] if key.outcome else self._colour(key.colour or "none")
        if key.is_area:
            return {"color": colour, "linestyle": "", "marker": "s", "alpha": 0.4}
        if key.outcome or key.is_ring:
            filling = "full" if key.outcome in ("tp", "fn") else "none"
            return {"color": colour, "linestyle": "", "marker": "o", "fillstyle": filling}
        return {"color": colour, "linestyle": _LINE_STYLES[key.dash]}


def _draw_matrix(ax: Axes, picture: MatrixPicture) -> None:
    width = 1 / len(picture.column_titles)
    for y, row in enumerate(picture.rows):
        for x, (outcome, count, caption) in enumerate(row.cells):
            colour = OUTCOME_COLOURS[outcome]
            tint = to_rgba(colour, 0.16 if outcome in ("tp", "fn") else 0)
            ax.add_patch(Rectangle((x - 0.47, y - 0.47), 0.94, 0.94, fc=tint, ec=colour))
            _write(ax, x, y, count, va="bottom", fontsize="large", fontweight="bold")
            _write(ax, x, y + 0.05, _wrapped(ax, caption, width * 0.8), va="top")
    columns = [_wrapped(ax, title, width * 0.9, 1) for title in picture.column_titles]
    ax.set_xticks(range(len(columns)), columns, usetex=False)
    rows = [_wrapped(ax, row.title, 0.25, 1) for row in picture.rows]
    ax.set_yticks(range(len(rows)), rows, usetex=False)
    ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5), frame_on=False)
    ax.tick_params(length=0)
    ax.grid(visible=False)


def _draw_table(
    ax: Axes, title: str, rows: Sequence[Sequence[TableCell]], *, has_headings: bool = True
) -> None:
    """Give each cell a unit square. The names of the rows and the columns are the ticks."""
    if has_headings:
        (corner, *headings), *rows = rows
        ax.set_ylabel(_plain(corner.text), usetex=False)
        width = 1 / max(len(headings), 1)
        titles = [_wrapped(ax, cell.text, width, 1) for cell in headings]
        ax.set_xticks(np.arange(len(titles)) + 0.5, titles, usetex=False)
        names = [_plain(row[0].text).replace(" (", "\n(", 1) for row in rows]
        ax.set_yticks(np.arange(len(names)) + 0.5, names, fontsize="small", usetex=False)
        ax.xaxis.tick_top()
        rows = [row[1:] for row in rows]
    else:
        ax.set(xticks=[], yticks=[])
    columns = max(map(len, rows), default=1)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if cell.colour is not None:
                ax.add_patch(Rectangle((x, y), 1, 1, fc=to_rgba(cell.colour, cell.opacity)))
            if cell.gauge is None:
                _write(ax, x + 0.5, y + 0.5, _wrapped(ax, cell.text, 0.8 / columns))
            else:
                # In a narrow column there is room for the interval only as the gauge's line.
                has_room = columns == 1 or "\n" not in _wrapped(ax, cell.text, 0.85 / columns)
                text = cell.text if has_room else cell.text.partition(" (")[0]
                _write(ax, x + 0.5, y + 0.68, _plain(text), va="bottom")
                _draw_gauge(ax, cell.gauge, x + 0.08, 0.84, y + 0.8)
    ax.set(xlim=(0, columns), ylim=(max(len(rows), 1), 0), frame_on=False)
    ax.tick_params(length=0)
    ax.grid(visible=False)
    _set_title(ax, title)


def _draw_gauge(ax: Axes, gauge: Gauge, left: float, width: float, y: float) -> None:
    value, low, high, zero = left + width * np.array(gauge)
    ax.plot([left, left + width], [y, y], color=GUIDE, linewidth=0.5)
    ax.plot(zero, y, "|", color=GUIDE)
    ax.plot([low, high], [y, y], color="C0")
    ax.plot(value, y, "o", color="C0", markersize=rcParams["lines.markersize"] * 0.7)
