"""A plotting area of a fixed size, for figures."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar
from xml.etree.ElementTree import Element

import numpy as np

from ..svg_elements import INK, QUIET, add_element, add_pip, add_text
from .chart import Chart, Line, Scatter
from .viewport import Point, TextRole, Viewport, paint_of


class FixedViewport(Viewport):
    """A box in pixels, drawn with only the plain shapes that slide and paper tools all read."""

    grid_paint: ClassVar[Mapping[str, object]] = {"stroke": "#e3e5e8"}
    _FONTS: ClassVar[dict[TextRole, dict[str, object]]] = {
        "tick": {"font_size": 12, "fill": QUIET},
        "label": {"font_size": 13, "fill": INK},
        "note": {"font_size": 11, "fill": QUIET},
    }

    def __init__(self, chart: Chart, root: Element, top_left: Point, bottom_right: Point) -> None:
        super().__init__(chart, root)
        (self._left, self._top), (self._right, self._bottom) = top_left, bottom_right

    def _pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        across = np.clip(self.chart.x.fraction(x), 0, 1)
        up = np.clip(self.chart.y.fraction(y), 0, 1)
        return (
            self._left + (self._right - self._left) * across,
            self._bottom - (self._bottom - self._top) * up,
        )

    def locate(self, point: Point) -> tuple[float, float]:
        return self._pixels(*point)

    def text(
        self,
        point: Point,
        text: str,
        role: TextRole,
        *,
        dx: int = 0,
        dy: int = 0,
        anchor: str = "middle",
    ) -> None:
        x, y = self.locate(point)
        add_text(self.root, text, x=x + dx, y=y + dy, text_anchor=anchor, **self._FONTS[role])

    def turned_label(self, point: Point, text: str, *, dx: int) -> None:
        x, y = self.locate(point)
        turned = f"translate({x + dx:g} {y:g}) rotate(-90)"
        add_text(self.root, text, transform=turned, text_anchor="middle", **self._FONTS["label"])

    def lines(self, lines: Sequence[Line], paint: Mapping[str, object]) -> Element:
        runs = [zip(*self._pixels(line.x, line.y), strict=True) for line in lines]
        path = "".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in run) for run in runs)
        return add_element(self.root, "path", d=path, **paint)

    def cut_line(self, line: Line, cut: float, slot: str) -> None:
        self.lines([line.cut_at(cut)], paint_of(line))

    def scatter(self, scatter: Scatter, inside: int, slot: str | None) -> None:
        points = zip(*self._pixels(scatter.x, scatter.y), strict=True)
        for index, (x, y) in enumerate(points):
            colour = scatter.colour if index < inside else str(scatter.outside_colour)
            add_pip(self.root, x, y, colour, is_solid=not scatter.is_hollow, radius=2.6)
