"""A layout as HTML that plays its own frames."""

import base64
import json
from dataclasses import replace

from markupsafe import Markup, escape

from .._data.notices import warn
from .._render.assets import packed, player
from .._render.layout import Box, Node, Part, Steps, Switch, Walker
from .._render.panels.tabs import TabsPanel
from .._render.record import Record
from .._render.templating import boxed, render, with_styles
from .._version import __version__
from .page_data import PageData

_ROWS_NOT_ASKED_FOR = "This view shows rows of your data. Pass rows=True to save it."


class PageBuilder(Walker[Markup]):
    """Gathers the panels of one page. A node that cannot be shown without a kernel is empty."""

    def __init__(self, *, may_list_rows: bool) -> None:
        self._may_list_rows = may_list_rows
        self._is_in_a_step = False
        self._data = PageData()
        self._styles: list[str] = []
        # Why each panel that was left out had to be.
        self.omissions: list[str] = []
        self.lists_rows = False
        # What the page holds of the user's data. A dict keeps each sentence once, in order.
        self.disclosures: dict[str, None] = {}

    def add(self, node: Node) -> Markup:
        """Add one view to the page, which for a lesson holds several.

        Each keeps the costs and the base rate that it had, as a later cell may have set others.
        """
        self._data.start_view()
        return self.walk(node)

    def part(self, part: Part) -> Markup:
        if part.panel.is_made_of_rows and not self._may_list_rows:
            # Asking it would start a search whose result could not be saved.
            self.omissions.append(_ROWS_NOT_ASKED_FOR)
            return Markup()
        saved = part.panel.saved(part.model, part.state, with_rows=self._may_list_rows)
        panel, omission = saved.panel, saved.omission
        if not omission and saved.shows_rows and not self._may_list_rows:
            omission = _ROWS_NOT_ASKED_FOR
        if omission:
            self.omissions.append(omission)
            return Markup()
        warn(saved.warning)
        self._styles += panel.styles
        self.lists_rows |= saved.shows_rows
        if saved.disclosure:
            self.disclosures[saved.disclosure] = None
        if saved.stills is None:
            return panel.wrapped(self._data.add_part(replace(part, panel=panel), saved.role))
        # A list of rows cannot be played, so the page gets it as it stands.
        note = boxed("prw prw-note", Markup("These rows do not follow the slider."))
        notes = [note] if saved.shows_rows else []
        return boxed("prw-stack", *notes, *map(panel.wrapped, saved.stills))

    def walk(self, node: Node) -> Markup:
        if isinstance(node, Box) and node.steps and self._may_list_rows:
            self.lists_rows = True
            return self._steps(node.steps())
        return super().walk(node)

    def box(self, box: Box, children: list[Markup]) -> Markup:
        appendix = {title: self.walk(node) for title, node in box.appendix.items()}
        children = [*children, *(_titled(*each) for each in appendix.items() if each[1])]
        return boxed(box.classes, *children) if any(children) else Markup()

    def switch(self, switch: Switch) -> Markup:
        """Give tabs as sections, which all show on paper and with scripts off."""
        if switch.steps is not None:
            return self._steps(switch.steps())
        if switch.choice.follows_model:
            return self.walk(switch.content)
        sections = {title: self.walk(switch.build(title)) for title in switch.titles}
        titles = [title for title, body in sections.items() if body]
        children = [
            boxed(f"prw-stack prw-tab prw-tab-{index}", _titled(title, sections[title]))
            for index, title in enumerate(titles)
        ]
        if titles:
            children.insert(0, self.part(Part(switch.model, TabsPanel.at_the_first(titles))))
        missing = [title for title in sections if title not in titles]
        if missing and not self._is_in_a_step:
            note = f"Tabs of the notebook that this file leaves out: {', '.join(missing)}."
            children.append(boxed("prw prw-note", escape(note)))
        return boxed("prw-stack", *children)

    def _steps(self, steps: Steps) -> Markup:
        """Give a menu of the groups, classes or queries that the reader can step into.

        Each one's dashboard is stored gzipped, and the page lays it out only once it is chosen.
        """
        if not steps.names:
            return Markup()
        # The whole lists its rows, so a part of it does not list them again.
        may_list_rows, self._may_list_rows = self._may_list_rows, False
        self._is_in_a_step = True
        # The menu that names a step is not printed.
        title = Markup('<h3 class="prw prw-section-title prw-words prw-on-paper">Showing {}</h3>')
        markups = {
            value: title.format(name) + self.walk(steps.build(value))
            for value, name in steps.names.items()
        }
        self._may_list_rows, self._is_in_a_step = may_list_rows, False
        self._styles.append("form")
        shown = Markup()
        if steps.shown is not None:
            shown = Markup('<div data-step="{}">{}</div>').format(
                steps.shown, markups.pop(steps.shown)
            )
        is_whole = len(steps.names) == steps.out_of
        menu = render("steps", names=steps.names, shown=steps.shown, is_whole=is_whole)
        return Markup('<div class="prw-stack" data-packed-steps="{}">{}{}</div>').format(
            self._data.add_steps(markups), menu, shown
        )

    def assets(self, *more_sheets: str, entry: str = "saved/file") -> tuple[Markup, Markup]:
        """Give the styles and the scripts for all that was walked, with any more style sheets."""
        data = json.dumps(self._data.as_json(), separators=(",", ":"))
        scripts = Markup(
            '<script id="prw-frames" type="text/plain">{}</script>'
            '<script id="prw-player" type="text/plain">{}</script><script type="module">{}</script>'
        ).format(_encoded(data), _encoded(player(entry)), Markup(player("saved/boot")))
        styles = with_styles(Markup(), ["explorer", "saved", *self._styles, *more_sheets])
        return Markup(styles), scripts


def _encoded(text: str) -> str:
    return base64.b64encode(packed(text, level=7)).decode()


def _titled(title: str, body: Markup) -> Markup:
    return Markup('<h3 class="prw prw-section-title prw-words">{}</h3>{}').format(title, body)


def page(node: Node, record: Record | None, *, may_list_rows: bool) -> str:
    builder = PageBuilder(may_list_rows=may_list_rows)
    explorable = builder.add(node)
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
