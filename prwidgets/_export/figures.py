"""A layout as one SVG figure: a sheet of the pictures that are on show."""

from .._render.layout import Box, Node, Part, Walker
from .._render.pictures import Picture
from .._render.svg_elements import QUIET
from .canvas import Canvas, sheet
from .drawers import DRAWERS

_WIDTH = 540


class _PartsOnShow(Walker[list[Part]]):
    def part(self, part: Part) -> list[Part]:
        return [part]

    def box(self, box: Box, children: list[list[Part]]) -> list[Part]:
        return [part for parts in children for part in parts]


def figure(node: Node) -> str:
    canvases = []
    for part in _PartsOnShow().walk(node):
        # The user's rows are drawn only when they are all that was asked for.
        if part.panel.shows_rows and part is not node:
            continue
        if (picture := part.panel.picture(part.state)) is not None:
            canvases.append(_drawn(picture))
    if not canvases:
        raise ValueError("This view is a control, not a picture. Use to_html.")
    return sheet(canvases)


def _drawn(picture: Picture) -> Canvas:
    canvas = Canvas(_WIDTH)
    DRAWERS[type(picture)](canvas, picture)
    canvas.height += 4
    for note in picture.notes:
        canvas.paragraph(note, fill=QUIET)
    return canvas
