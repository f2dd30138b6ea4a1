"""What is on show as static HTML, for hosts that cannot run a widget.

GitHub, and JupyterLab until it trusts a notebook, strip stylesheets and inline SVG. They keep
images. So each drawing is an image here, and the tables and words read well with no stylesheet.
"""

import base64

from markupsafe import Markup

from .._render.layout import Box, Node, Part, Walker
from .._render.pictures import Picture
from .._render.templating import boxed, with_styles
from .canvas import Canvas, sheet
from .drawers import draw

# The widths of a drawing, in pixels, by the classes of the box that it is in.
_WIDTH_ALONE, _WIDTH_IN_A_ROW, _WIDTH_IF_WIDE = 540, 380, 500
_MARGIN = 8


class _Preview(Walker[Markup]):
    def __init__(self) -> None:
        self.styles: list[str] = []
        self._width = _WIDTH_ALONE

    def walk(self, node: Node) -> Markup:
        outer = self._width
        if isinstance(node, Box) and "prw-row" in node.classes:
            self._width = _WIDTH_IN_A_ROW
        if isinstance(node, Box) and "prw-wide" in node.classes:
            self._width = _WIDTH_IF_WIDE
        markup = super().walk(node)
        self._width = outer
        return markup

    def part(self, part: Part) -> Markup:
        panel, state = part.panel, part.state
        if panel.is_drawing and (picture := panel.picture(state)) is not None:
            return boxed("prw-view", _image(picture, self._width))
        self.styles += panel.styles
        return panel.wrapped(panel.markup(state, "preview", panel.frame(state)))

    def box(self, box: Box, children: list[Markup]) -> Markup:
        if "prw-row" in box.classes:
            # With no stylesheet, this still puts them side by side.
            beside = Markup('<div style="display:inline-block;vertical-align:top">{}</div>')
            children = [beside.format(child) for child in children]
        return boxed(box.classes, *children)


def preview(node: Node) -> str:
    walker = _Preview()
    markup = walker.walk(node)
    return with_styles(markup, walker.styles)


def _image(picture: Picture, width: int) -> Markup:
    canvas = Canvas(width)
    draw(canvas, picture)
    svg = sheet(Canvas(0), [canvas], gap=_MARGIN)
    return Markup(
        '<img src="data:image/svg+xml;base64,{}" alt="{}" style="max-width:100%">'
    ).format(base64.b64encode(svg.encode()).decode(), picture.alt_text)
