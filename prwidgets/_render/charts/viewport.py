"""The area in which the SVG drawer puts a chart's marks."""

import json
from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal, TypeAlias
from xml.etree.ElementTree import Element

from ..palette import DASH_PATTERNS
from ..svg_elements import add_element
from .chart import Chart, Line, Scatter

# An x and a y, in the units of the chart's axes.
Point: TypeAlias = tuple[float, float]
TextRole: TypeAlias = Literal["tick", "label", "note"]


def paint_of(line: Line) -> dict[str, object]:
    return {
        "stroke": line.colour,
        "stroke_width": line.width,
        "stroke_dasharray": DASH_PATTERNS[line.dash],
        "stroke_linejoin": "round",
        "fill": line.colour if line.fill else "none",
        "fill_opacity": line.fill,
    }


class Viewport:
    """A plotting area. Subclasses turn the axes' units into SVG's."""

    # Whether the player will move the marks, and so needs them bound to slots.
    is_played = False
    grid_paint: ClassVar[Mapping[str, object]]

    def __init__(self, chart: Chart, root: Element) -> None:
        self.chart, self.root = chart, root

    def locate(self, point: Point) -> tuple[object, object]:
        """Give a point's x and y as the values of attributes."""
        raise NotImplementedError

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
        """Write a text some pixels away from a point."""
        raise NotImplementedError

    def turned_label(self, point: Point, text: str, *, dx: int) -> None:
        """Write a label that reads upwards."""
        raise NotImplementedError

    def lines(self, lines: Sequence[Line], paint: Mapping[str, object]) -> Element:
        """Draw lines as one path."""
        raise NotImplementedError

    def cut_line(self, line: Line, cut: float, slot: str) -> None:
        """Draw the part of a line that lies on its side of a cut."""
        raise NotImplementedError

    def scatter(self, scatter: Scatter, inside: int, slot: str | None) -> None:
        """Draw the first so many points in their colour, and the rest in the outside colour."""
        raise NotImplementedError

    def straight_line(self, start: Point, end: Point, **paint: object) -> Element:
        (x1, y1), (x2, y2) = self.locate(start), self.locate(end)
        return add_element(self.root, "line", x1=x1, y1=y1, x2=x2, y2=y2, **paint)

    def grid_line(self, start: Point, end: Point) -> None:
        self.straight_line(start, end, **self.grid_paint)

    def circle(self, point: Point, **paint: object) -> Element:
        x, y = self.locate(point)
        return add_element(self.root, "circle", cx=x, cy=y, **paint)

    def bind(self, element: Element, **patterns: str) -> None:
        """Have the player fill some attributes from slots, as the templates' `bind` does."""
        if self.is_played:
            element.set("data-bind", json.dumps(patterns, separators=(",", ":")))
