"""Plain SVG shapes and text, which slide and paper tools all read."""

import re
import textwrap
import unicodedata
from xml.etree import ElementTree

INK, QUIET = "#1c1e21", "#555a61"
# XML cannot hold these at all.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def text_width(text: str, size: float) -> float:
    """Estimate generously, as the reader's font is not known."""
    return size * sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.58 for c in text)


def wrapped(text: str, size: float, width: float) -> list[str]:
    letters = len(text) * width / max(text_width(text, size), 1)
    return textwrap.wrap(text, max(int(letters), 1))


class Canvas:
    """A group of shapes that grows downwards."""

    def __init__(self, width: float) -> None:
        self.root = ElementTree.Element("g")
        self.width, self.height = width, 0.0

    def shape(self, tag: str, **attributes: object) -> ElementTree.Element:
        texts = {
            name.replace("_", "-"): f"{value:.6g}" if isinstance(value, float) else str(value)
            for name, value in attributes.items()
        }
        return ElementTree.SubElement(self.root, tag, texts)

    def text(self, x: float, y: float, text: str, size: float = 13, **attributes: object) -> None:
        element = self.shape("text", x=x, y=y, font_size=size, **{"fill": INK, **attributes})
        element.text = _FORBIDDEN.sub("\ufffd", text)

    def paragraph(self, text: str, size: float = 12, **attributes: object) -> None:
        for line in wrapped(text, size, self.width):
            self.height += size * 1.4
            self.text(0, self.height - size * 0.35, line, size, **attributes)

    def block(
        self, x: float, middle: float, text: str, width: float, anchor: str = "middle"
    ) -> None:
        """Write text over as many lines as it needs, centred on a height."""
        lines = wrapped(text, 13, width)
        for place, line in enumerate(lines):
            self.text(x, middle + 16 * (place - len(lines) / 2) + 12, line, text_anchor=anchor)

    def pip(self, x: float, y: float, colour: str, is_solid: bool, radius: float = 4) -> None:
        fill = colour if is_solid else "none"
        self.shape("circle", cx=x, cy=y, r=radius, fill=fill, stroke=colour, stroke_width=1.5)


def sheet(canvases: list[Canvas], gap: int = 20) -> str:
    """Lay pictures out two abreast, on white."""
    page, widest = Canvas(0), max(canvas.width for canvas in canvases)
    background = page.shape("rect", fill="white")
    for start in range(0, len(canvases), 2):
        pair = canvases[start : start + 2]
        for place, canvas in enumerate(pair):
            canvas.root.set(
                "transform", f"translate({gap + place * (widest + gap):g} {page.height + gap:g})"
            )
            page.root.append(canvas.root)
        page.height += gap + max(canvas.height for canvas in pair)
    size = {
        "width": f"{gap + min(len(canvases), 2) * (widest + gap):.0f}",
        "height": f"{page.height + gap:.0f}",
    }
    background.attrib |= size
    page.root.tag = "svg"
    page.root.attrib |= size | {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": "0 0 {width} {height}".format_map(size),
        "font-family": "Helvetica, Arial, sans-serif",
    }
    return ElementTree.tostring(page.root, encoding="unicode")
