"""A layout as HTML that plays its own frames."""

import base64
import json
from typing import Any

from markupsafe import Markup

from .._models.model import Model
from .._render.assets import packed, player
from .._render.layout import Box, Node, Part, Swap, boxed, framed
from .._render.panel import render, with_styles
from .._render.panels.rows import RowsPanel
from .._version import __version__
from .record import record_of


class Stage:
    """Gathers the panels of one page. Those of one model move together."""

    def __init__(self, *, has_rows: bool) -> None:
        self._has_rows = has_rows
        self._models: list[Model[Any]] = []
        self._parts: list[dict[str, Any]] = []
        self._styles: list[str] = []

    def place(self, node: Node) -> Markup:
        """Give a node's markup, which is empty if it has nothing to show without a kernel."""
        if isinstance(node, Part):
            return self._place_part(node)
        if isinstance(node, Swap):
            return Markup()
        if isinstance(node, Box):
            children = list(filter(None, map(self.place, node.children)))
            return boxed(node.classes, *children) if children else Markup()
        # Tabs become sections, which print and need no script.
        sections = ((title, self.place(build())) for title, build in node.builders.items())
        heading = Markup('<h3 class="prw prw-section-title">{}</h3>{}')
        return Markup().join(heading.format(*section) for section in sections if section[1])

    def _place_part(self, part: Part) -> Markup:
        panel, state = part.panel, part.model._snapshot
        if not panel.stands_alone(state) or (panel.shows_rows and not self._has_rows):
            return Markup()
        self._styles += panel.styles
        if isinstance(panel, RowsPanel):
            note = boxed("prw prw-note", Markup("These rows do not follow the slider."))
            return Markup().join([note, *(framed(panel, table) for table in panel.tables(state))])
        channels = list(map(self._channel, (part.model, *panel.guests)))
        self._parts.append(
            {"channels": channels, "slots": panel.frame(state), "frames": panel.frames(state)}
        )
        root = Markup('<div data-part="{}">{}</div>')
        return framed(panel, root.format(len(self._parts) - 1, panel.markup(state, "page")))

    def _channel(self, model: Model[Any]) -> str:
        """Give a model's place in the page, so that the same input gives the same bytes."""
        if not any(known is model for known in self._models):
            self._models.append(model)
        return str([known is model for known in self._models].index(True))

    def assets(self, *more_styles: str) -> tuple[Markup, Markup]:
        """Give the styles and the scripts for everything that has been placed."""
        data = base64.b64encode(packed(json.dumps(self._parts, separators=(",", ":")))).decode()
        scripts = Markup(
            '<script id="prw-frames" type="text/plain">{}</script><script type="module">{}</script>'
        )
        styles = with_styles(Markup(), ["explorer", *self._styles, *more_styles])
        return Markup(styles), scripts.format(data, Markup(player("page")))


def page(node: Node, subject: Model[Any] | None, *, has_rows: bool) -> str:
    stage = Stage(has_rows=has_rows)
    if not (views := stage.place(node)):
        raise ValueError("This view shows rows of your data. Pass rows=True to save it.")
    styles, scripts = stage.assets("table", "page")
    record = None if subject is None else record_of(subject)
    context = {"views": views, "styles": styles, "scripts": scripts, "version": __version__}
    return str(render("page", record=record, has_rows=has_rows, **context))
