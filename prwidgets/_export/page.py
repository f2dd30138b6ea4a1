"""A layout as HTML that plays its own frames."""

import base64
import json
from typing import Any

from markupsafe import Markup, escape

from .._render.assets import packed, player
from .._render.layout import Box, Node, Part, Switch, Walker
from .._render.record import Record
from .._render.templating import boxed, render, with_styles
from .._version import __version__

_ROWS_NOT_ASKED_FOR = "This view shows rows of your data. Pass rows=True to save it."


class PageBuilder(Walker[Markup]):
    """Gathers the panels of one page. A node that cannot be shown without a kernel is empty."""

    def __init__(self, *, may_list_rows: bool) -> None:
        self._may_list_rows = may_list_rows
        self._channels: dict[str, str] = {}
        self._parts: list[dict[str, Any]] = []
        self._styles: list[str] = []
        # Why each panel that was left out had to be.
        self.omissions: list[str] = []
        self.lists_rows = False
        self.disclosures: dict[str, None] = {}

    def part(self, part: Part) -> Markup:
        longer = part.panel.for_file()
        part = Part(part.model, longer if self._may_list_rows else longer.without_rows())
        panel, state = part.panel, part.state
        omission = panel.why_not_in_page(state)
        if not omission and panel.shows_rows and not self._may_list_rows:
            omission = _ROWS_NOT_ASKED_FOR
        if omission:
            self.omissions.append(omission)
            return Markup()
        self._styles += panel.styles
        self.lists_rows |= panel.shows_rows
        self.disclosures |= dict.fromkeys(filter(None, [panel.disclosure]))
        # A list of rows cannot be played, so the page gets it as it stands.
        if (stills := panel.still_markups(state)) is not None:
            note = boxed("prw prw-note", Markup("These rows do not follow the slider."))
            return Markup().join([note, *map(panel.wrapped, stills)])
        frame, tables = part.exact_frame(state), panel.tables(state)
        self._parts.append({"wiring": self._wiring(part), "frame": frame, "tables": tables})
        root = Markup('<div data-part="{}">{}</div>')
        markup = panel.markup(state, "page", frame["slots"], tables)
        return panel.wrapped(root.format(len(self._parts) - 1, markup))

    def box(self, box: Box, children: list[Markup]) -> Markup:
        appendix = {title: self.walk(node) for title, node in box.appendix.items()}
        children = [*children, _sections(appendix)]
        return boxed(box.classes, *children) if any(children) else Markup()

    def switch(self, switch: Switch) -> Markup:
        """Turn tabs into sections. A switch without titles, as into one group, is left out."""
        sections = {title: self.walk(switch.build(title)) for title in switch.titles}
        if not (missing := [title for title, body in sections.items() if not body]):
            return _sections(sections)
        note = escape(f"Tabs of the notebook that this file leaves out: {', '.join(missing)}.")
        return _sections(sections) + boxed("prw prw-note", note)

    def _wiring(self, part: Part) -> dict[str, Any]:
        """With no kernel to wait for, only panels with the same stops can share a channel."""
        ids = [self._numbered(handle.stops_id) for handle in part.handles]
        leader = part.model._leader and self._numbered(part.model._leader.stops_id)
        return part.wiring() | {
            "leader": leader and {"channel": leader, "stops": leader},
            "model": self._numbered(part.model._uid),
            "controls": [{"channel": each, "stops": each} for each in ids],
            "awaited": [],
        }

    def _numbered(self, channel: str) -> str:
        """Give each channel the next number, so that the same input gives the same bytes."""
        return self._channels.setdefault(channel, str(len(self._channels)))

    def assets(self, *more_sheets: str) -> tuple[Markup, Markup]:
        """Give the styles and the scripts for all that was walked, with any more style sheets."""
        data = base64.b64encode(packed(json.dumps(self._parts, separators=(",", ":")))).decode()
        scripts = Markup(
            '<script id="prw-frames" type="text/plain">{}</script><script type="module">{}</script>'
        )
        styles = with_styles(Markup(), ["explorer", *self._styles, *more_sheets])
        return Markup(styles), scripts.format(data, Markup(player("page")))


def _sections(bodies: dict[str, Markup]) -> Markup:
    heading = Markup('<h3 class="prw prw-section-title prw-words">{}</h3>')
    return Markup().join(heading.format(title) + body for title, body in bodies.items() if body)


def page(node: Node, record: Record | None, *, may_list_rows: bool) -> str:
    builder = PageBuilder(may_list_rows=may_list_rows)
    explorable = builder.walk(node)
    if not explorable:
        raise ValueError(builder.omissions[0])
    styles, scripts = builder.assets("table", "page")
    context = {
        "explorable": explorable,
        "styles": styles,
        "scripts": scripts,
        "disclosures": builder.disclosures,
        "version": __version__,
    }
    return str(render("page", record=record, lists_rows=builder.lists_rows, **context))
