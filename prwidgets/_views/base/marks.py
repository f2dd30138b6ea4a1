"""The marks of a chart description, each as a bqplot mark."""

from collections.abc import Iterator, Sequence
from typing import Any

import bqplot
import ipywidgets
import numpy as np

from ..._core.counts import Numbers
from ..._render.charts.chart import Annotation, Boxes, Line, Scatter, joined


class _CanMute(ipywidgets.Widget):  # type: ignore[misc]
    """A mark that sends no changes while it is muted.

    A drawing mutes it while the browser moves it, as a late update would make it jump back.
    """

    is_muted = False

    def send_state(self, key: Any = None) -> None:
        # The key is None when a page asks for the whole state, which it must always get.
        if key is None or not self.is_muted:
            super().send_state(key)


class MovingLines(_CanMute, bqplot.Lines):  # type: ignore[misc]
    """Lines that the browser can move by itself."""


class MovingDot(_CanMute, bqplot.Scatter):  # type: ignore[misc]
    """A dot that the browser can move by itself."""


class MarkMaker:
    """Makes the marks of one chart, out of those of the chart before it where it can.

    The page takes several frames to show a new mark, so replacing them would make a chart flicker.
    """

    def __init__(self, scales: dict[str, Any], earlier: Sequence[Any]) -> None:
        self._scales = scales
        # The earlier marks that have not been used again.
        self.spare = list(earlier)

    def _mark(self, mark_class: Any, **traits: Any) -> Any:
        mark = next((each for each in self.spare if _can_become(each, mark_class, traits)), None)
        if mark is None:
            return mark_class(scales=self._scales, **traits)
        self.spare.remove(mark)
        with mark.hold_sync():
            for name, value in traits.items():
                setattr(mark, name, value)
        return mark

    def lines(self, lines: Sequence[Line], mark_class: Any = bqplot.Lines) -> Any:
        """Draw lines of equal length as one mark, with the width and the dash of the first."""
        first = lines[0]
        colours = [line.colour for line in lines]
        x = np.array([line.x for line in lines], dtype=float)
        y = np.array([line.y for line in lines], dtype=float)
        return self._mark(
            mark_class,
            x=x if len(lines) > 1 else x[0],
            y=y if len(lines) > 1 else y[0],
            colors=colours,
            stroke_width=first.width,
            line_style=first.dash,
            marker="circle" if first.has_markers else None,
            marker_size=28,
            fill="inside" if first.fill else "none",
            fill_colors=colours if first.fill else [],
            fill_opacities=[line.fill for line in lines],
        )

    def boxes(self, boxes: Boxes) -> Any:
        line = Line(*joined(boxes.outlines()), boxes.colour, boxes.width, boxes.dash, boxes.fill)
        return self.lines([line])

    def scatter(self, scatter: Scatter, colour: str) -> Any:
        return self._mark(
            bqplot.Scatter,
            x=scatter.x.copy(),
            y=scatter.y.copy(),
            colors=[colour],
            fill=not scatter.is_hollow,
            default_size=26 if scatter.is_hollow else 38,
        )

    def dot(self, colour: str) -> Any:
        return self._mark(
            MovingDot, colors=[colour], stroke="white", default_size=120, apply_clip=False
        )

    def labels(self, notes: Sequence[Annotation]) -> Iterator[Any]:
        """Give a mark for each alignment, because a bqplot label has only one."""
        for align in sorted({note.align for note in notes}):
            aligned = [note for note in notes if note.align == align]
            yield self._mark(
                bqplot.Label,
                x=np.array([note.x for note in aligned], dtype=float),
                y=np.array([note.y for note in aligned], dtype=float),
                text=[note.text for note in aligned],
                align=align,
            )


def _can_become(mark: Any, mark_class: Any, traits: dict[str, Any]) -> bool:
    """Whether only a mark's points and texts would change. bqplot does not redraw all the rest."""
    looks = traits.keys() - {"x", "y", "text"}
    return type(mark) is mark_class and all(getattr(mark, name) == traits[name] for name in looks)


def put_at(mark: Any, x: Numbers, y: Numbers) -> None:
    """Move a mark in one message, so that the page never has an x without its y."""
    with mark.hold_sync():
        mark.x, mark.y = x.copy(), y.copy()
