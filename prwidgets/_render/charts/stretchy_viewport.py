"""A plotting area that fills whatever room a page gives it."""

from collections.abc import Mapping, Sequence
from typing import ClassVar
from xml.etree.ElementTree import Element

import numpy as np

from ..._core.counts import Floats
from ..svg_elements import add_element, add_text
from ..text.numerals import percent_texts
from .chart import Chart, Line, Scatter
from .viewport import Point, TextRole, Viewport, paint_of

# Paths cannot take percentages. They are drawn in a 100 by 100 box that is then stretched, with
# strokes that keep their width.
_STRETCHED = {"preserveAspectRatio": "none"}
_STEADY_STROKE = {"vector_effect": "non-scaling-stroke"}


def percent_path(chart: Chart, lines: Sequence[Line]) -> str:
    """Give SVG path data in a 100 by 100 box."""
    return "".join("M" + " ".join(_percent_pairs(chart, line.x, line.y)) for line in lines)


def _percent_pairs(chart: Chart, x: Floats, y: Floats) -> list[str]:
    across = percent_texts(chart.x.fraction(x))
    down = percent_texts(1 - chart.y.fraction(y))
    return [f"{a},{b}" for a, b in zip(across, down, strict=True)]


class StretchyViewport(Viewport):
    """Places everything by percentages, so that the chart stretches while its text does not."""

    grid_paint: ClassVar[Mapping[str, object]] = {"stroke": "gray", "stroke_opacity": 0.2}
    is_played = True

    def __init__(self, chart: Chart, slot_prefix: str = "") -> None:
        """Take a prefix for the slots if the panel has several charts."""
        super().__init__(chart, Element("g"))
        self._slot_prefix = slot_prefix

    def bind(self, element: Element, **patterns: str) -> None:
        own = {name: each.replace("{", "{" + self._slot_prefix) for name, each in patterns.items()}
        super().bind(element, **own)

    def locate(self, point: Point) -> tuple[str, str]:
        fractions = [self.chart.x.fraction(point[0]), 1 - self.chart.y.fraction(point[1])]
        x, y = percent_texts(np.array(fractions))
        return f"{x}%", f"{y}%"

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
        self._write(self.root, text, role, x=x, y=y, dx=dx, dy=dy, text_anchor=anchor)

    def turned_label(self, point: Point, text: str, *, dx: int) -> None:
        # A transform cannot take percentages either, so an inner <svg> moves the origin.
        origin = add_element(self.root, "svg", y=self.locate(point)[1], overflow="visible")
        self._write(origin, text, "label", transform="rotate(-90)", y=dx, text_anchor="middle")

    @staticmethod
    def _write(parent: Element, text: str, role: TextRole, **placing: object) -> None:
        # In units of the panel's own text, which is 14 px unless the host enlarges it.
        size = "0.857em" if role == "label" else "0.786em"
        element = add_text(parent, text, font_size=size, fill="currentColor", **placing)
        element.set("class", "prw-quiet")

    def _stretched_box(self) -> Element:
        return add_element(
            self.root, "svg", viewBox="0 0 100 100", overflow="visible", **_STRETCHED
        )

    def lines(self, lines: Sequence[Line], paint: Mapping[str, object]) -> Element:
        path = percent_path(self.chart, lines)
        return add_element(self._stretched_box(), "path", d=path, **paint, **_STEADY_STROKE)

    def cut_line(self, line: Line, cut: float, slot: str) -> None:
        # The whole line is drawn behind a window, so that a drag only has to move the window.
        if line.side == "below":
            patterns = {"width": f"{{{slot}}}%", "viewBox": f"0 0 {{{slot}}} 100"}
        else:
            patterns = {"x": f"{{{slot}}}%", "viewBox": f"{{{slot}}} 0 100 100"}
        (percent,) = percent_texts(self.chart.x.fraction(np.array([cut])))
        now = {name: pattern.format_map({slot: percent}) for name, pattern in patterns.items()}
        window = add_element(self.root, "svg", **now, **_STRETCHED)
        self.bind(window, **patterns)
        path = percent_path(self.chart, [line])
        add_element(window, "path", d=path, **paint_of(line), **_STEADY_STROKE)

    def scatter(self, scatter: Scatter, inside: int, slot: str | None) -> None:
        # Each point is a tiny stroke, whose round cap stays round when the chart is stretched.
        points = [f"M{pair}h.01" for pair in _percent_pairs(self.chart, scatter.x, scatter.y)]
        box = self._stretched_box()
        box.attrib |= {"fill": "none", "stroke-linecap": "round"}

        def add_points(parent: Element, some: list[str], colour: str, width: int) -> Element:
            paint = {"stroke": colour, "stroke_width": width, **_STEADY_STROKE}
            return add_element(parent, "path", d="".join(some), **paint)

        group = add_element(box, "g")
        add_points(group, points[:inside], scatter.colour, 7)
        if slot is not None:
            add_points(group, points[inside:], str(scatter.outside_colour), 7)
            group.set("data-split", slot)
        if scatter.is_hollow:
            add_points(box, points, "white", 4).set("class", "prw-holes")
