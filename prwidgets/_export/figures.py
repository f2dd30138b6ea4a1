"""A layout as one SVG figure: a sheet of the pictures that are on show."""

from .._render.layout import Box, Node, Part, Walker
from .._render.pictures import Caption, ChartPicture, Picture, TablePicture
from .canvas import Canvas, sheet
from .drawers import draw

_WIDTH = 540


class _PartsOnShow(Walker[list[Part]]):
    def part(self, part: Part) -> list[Part]:
        return [part]

    def box(self, box: Box, children: list[list[Part]]) -> list[Part]:
        return [part for parts in children for part in parts]


def figure(node: Node) -> str:
    pictures = _pictures(node)
    if all(isinstance(picture, Caption) for picture in pictures):
        raise ValueError("This view is a control, not a picture. Use to_html.")
    banner = Canvas(2 * _WIDTH)
    canvases = []
    canvas = Canvas(_WIDTH)
    for picture in pictures:
        if isinstance(picture, Caption):
            draw(banner if picture.is_banner else canvas, picture)
        else:
            draw(canvas, picture)
            canvases.append(canvas)
            canvas = Canvas(_WIDTH)
    return sheet(banner, canvases)


def only_picture(node: Node) -> Picture:
    """Give the one picture of a view, for `plot`."""
    pictures = [picture for picture in _pictures(node) if not isinstance(picture, Caption)]
    if not pictures:
        raise TypeError("This view is a control, so there is nothing to plot.")
    # An FScoreMap is one chart with its figures beside it.
    if len(pictures) == 1 or (len(pictures) == 2 and isinstance(pictures[0], ChartPicture)):
        return pictures[0]
    # The table of groups or of models has no view of its own, so it stands for their Explorer.
    tables = [each for each in pictures if isinstance(each, TablePicture) and each.has_gauges]
    if len(tables) == 1:
        return tables[0]
    raise TypeError(
        f"This view has {len(pictures)} pictures, and plot draws one. Make the view that you "
        "want, as in prw.PrecisionRecallCurve(ev).plot()."
    )


def _pictures(node: Node) -> list[Picture]:
    pictures = []
    parts = _PartsOnShow().walk(node)
    for part in parts:
        saved = part.panel.saved(part.model, part.state, with_rows=False)
        # The user's rows are drawn only when they are all that was asked for.
        if saved.shows_rows and len(parts) > 1:
            continue
        if (picture := saved.panel.picture(part.state)) is not None:
            pictures.append(picture)
    return pictures
