"""Plain SVG shapes and text, which slide and paper tools all read."""

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from .._render.charts.chart import Key
from .._render.palette import ACCENT, DASH_PATTERNS, OUTCOME_COLOURS
from .._render.pictures import Gauge
from .._render.svg_elements import INK, QUIET, add_element, add_pip, add_text

# The colour of a table's lines and of a gauge's track.
RULED = "#d5d8dc"


def text_width(text: str, size: float) -> float:
    """Estimate generously, as the reader's font is not known."""
    return size * sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.58 for c in text)


def wrapped(text: str, size: float, width: float) -> list[str]:
    letters = len(text) * width / max(text_width(text, size), 1)
    return textwrap.wrap(text, max(int(letters), 1))


class Area(NamedTuple):
    """A rectangle on a canvas, in pixels."""

    left: float
    top: float
    width: float
    height: float


class Canvas:
    """A group of shapes that grows downwards."""

    def __init__(self, width: float) -> None:
        self.root = ElementTree.Element("g")
        self.width, self.height = width, 0.0

    def shape(self, tag: str, **attributes: object) -> None:
        add_element(self.root, tag, **attributes)

    def text(self, x: float, y: float, text: str, size: float = 13, **attributes: object) -> None:
        add_text(self.root, text, x=x, y=y, font_size=size, **{"fill": INK, **attributes})

    def paragraph(self, text: str, size: float = 12, **attributes: object) -> None:
        for line in wrapped(text, size, self.width):
            self.height += size * 1.4
            self.text(0, self.height - size * 0.35, line, size, **attributes)

    def block(
        self, x: float, middle: float, text: str, width: float, anchor: str = "middle"
    ) -> None:
        """Write text over as many lines as it needs, centred on a height."""
        lines = wrapped(text, 13, width)
        for index, line in enumerate(lines):
            self.text(x, middle + 16 * (index - len(lines) / 2) + 12, line, text_anchor=anchor)

    def tint(self, area: Area, colour: str, opacity: float, **attributes: object) -> None:
        """Colour an area, leaving a little room around it."""
        size = {"width": area.width - 4, "height": area.height - 4, "rx": 6}
        paint = {"fill": colour, "fill_opacity": opacity}
        self.shape("rect", x=area.left + 2, y=area.top + 2, **size, **paint, **attributes)

    def gauge(self, gauge: Gauge, left: float, width: float, y: float) -> None:
        """Draw a value as a dot on a track, over its interval."""
        self.shape("path", d=f"M{left:g} {y:g}h{width:g}", stroke=RULED, stroke_width=2)
        value, low, high, zero = (left + width * share for share in gauge)
        if not math.isnan(zero):
            self.shape("path", d=f"M{zero:g} {y - 6:g}v12", stroke=QUIET)
            self.text(zero + 4, y - 3, "0", 10, fill=QUIET)
        if not math.isnan(low):
            self.shape("path", d=f"M{low:g} {y:g}H{high:g}", stroke=ACCENT, stroke_width=3)
        if not math.isnan(value):
            add_pip(self.root, value, y, ACCENT, is_solid=True)

    def legend(self, keys: Sequence[Key]) -> None:
        """Write keys side by side, starting a new line whenever the next would not fit."""
        x = self.width
        for key in keys:
            width = text_width(key.text, 12) + 36
            if x + width > self.width:
                x = 0
                self.height = self.height + 18
            self._key_sample(key, x, self.height - 8)
            for index, line in enumerate(wrapped(key.text, 12, self.width - 22)):
                self.height += 16 if index else 0
                self.text(x + 22, self.height - 4, line, 12)
            x += width

    def _key_sample(self, key: Key, x: float, y: float) -> None:
        if key.outcome is not None:
            colour = OUTCOME_COLOURS[key.outcome]
            is_solid = key.outcome in ("tp", "fn")
            add_pip(self.root, x + 11, y, colour, is_solid=is_solid)
            return
        if key.is_ring:
            add_pip(self.root, x + 11, y, key.colour, is_solid=False)
            return
        self.shape(
            "path",
            d=f"M{x:g} {y:g}h18",
            stroke=key.colour,
            stroke_width=8 if key.is_area else 2,
            stroke_opacity=0.4 if key.is_area else 1,
            stroke_dasharray=DASH_PATTERNS[key.dash],
        )


def sheet(banner: Canvas, canvases: list[Canvas], gap: int = 20) -> str:
    """Lay pictures out two abreast, on white, under a banner if that holds anything."""
    page = Canvas(0)
    widest = max(canvas.width for canvas in canvases)
    background = add_element(page.root, "rect", fill="white")
    lines = [canvases[start : start + 2] for start in range(0, len(canvases), 2)]
    for line in [[banner], *lines] if banner.height else lines:
        for index, canvas in enumerate(line):
            left = gap + index * (widest + gap)
            top = page.height + gap
            canvas.root.set("transform", f"translate({left:g} {top:g})")
            page.root.append(canvas.root)
            page.width = max(page.width, left + canvas.width)
        page.height += gap + max(canvas.height for canvas in line)
    size = {"width": f"{page.width + gap:.0f}", "height": f"{page.height + gap:.0f}"}
    background.attrib |= size
    page.root.tag = "svg"
    page.root.attrib |= size | {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": "0 0 {width} {height}".format_map(size),
        "font-family": "Helvetica, Arial, sans-serif",
    }
    return ElementTree.tostring(page.root, encoding="unicode")
