"""SVG elements, in which the user's text is always escaped."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

INK, QUIET = "#1c1e21", "#555a61"
# XML cannot hold these at all.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def add_element(parent: Element, tag: str, **attributes: object) -> Element:
    """Add a child. An underscore in an attribute's name stands for a hyphen."""
    texts = {
        name.replace("_", "-"): f"{value:.6g}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    return ElementTree.SubElement(parent, tag, texts)


def add_text(parent: Element, text: str, **attributes: object) -> Element:
    element = add_element(parent, "text", **attributes)
    element.text = _FORBIDDEN.sub("\ufffd", text)
    return element


def add_pip(
    parent: Element, x: float, y: float, colour: str, *, is_solid: bool, radius: float = 4
) -> None:
    fill = colour if is_solid else "none"
    add_element(parent, "circle", cx=x, cy=y, r=radius, fill=fill, stroke=colour, stroke_width=1.5)
