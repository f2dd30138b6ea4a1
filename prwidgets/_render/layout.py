"""Panels arranged in a plain tree, from which widgets, previews and pages are all built."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from markupsafe import Markup

from .._models.model import Model
from .chart import ChartPanel
from .panel import Panel, with_styles
from .panels.tabs import TabsPanel

Node: TypeAlias = "Part | Box | Tabbed | Swap"


@dataclass(frozen=True, eq=False)
class Part:
    """One panel, bound to the model whose slider plays it."""

    model: Model[Any]
    panel: Panel[Any]


@dataclass(frozen=True, eq=False)
class Box:
    """Nodes laid out together. styles/explorer.css gives the classes their layout."""

    classes: str
    children: Sequence[Node]


class Tabbed:
    """Tabs whose content is built when it is first opened."""

    def __init__(
        self,
        model: Model[Any],
        builders: Mapping[str, Callable[[], Node]],
        openers: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        """Take the tabs by title. One opens by itself when its opener gives a new value."""
        self.model, self.builders = model, builders
        self.panel: TabsPanel[Any] = TabsPanel(list(builders))
        self._openers = {t: opener for t, opener in (openers or {}).items() if t in builders}
        self._seen = {title: opener() for title, opener in self._openers.items()}
        self._built: dict[str, Node] = {}

    def update(self) -> None:
        for title, opener in self._openers.items():
            before, self._seen[title] = self._seen[title], opener()
            if self._seen[title] not in (before, None):
                self.panel.chosen = title

    @property
    def content(self) -> Node:
        if (title := self.panel.chosen) not in self._built:
            self._built[title] = self.builders[title]()
        return self._built[title]


class Swap:
    """Content that is built afresh for each choice."""

    def __init__(self, model: Model[Any], choice: "Choice", build: Callable[[int], Node]) -> None:
        self.model, self._choice, self._build = model, choice, build
        self._built: tuple[int, Node] | None = None

    @property
    def content(self) -> Node:
        if self._built is None or self._built[0] != self._choice.place:
            self._built = self._choice.place, self._build(self._choice.place)
        return self._built[1]


@dataclass
class Choice:
    """Which class or group the user has asked to see."""

    place: int = 0
    presses: int = 0

    def choose(self, place: int) -> None:
        self.place, self.presses = place, self.presses + 1


def row(*children: Node) -> Box:
    """Put nodes side by side, wrapping when there is no room."""
    return Box("prw-row", children)


def stack(*children: Node, is_wide: bool = False) -> Box:
    return Box("prw-stack prw-wide" if is_wide else "prw-stack", children)


def parts_on_show(node: Node) -> Iterator[Part]:
    if isinstance(node, Part):
        yield node
    else:
        for child in node.children if isinstance(node, Box) else [node.content]:
            yield from parts_on_show(child)


def preview(node: Node) -> str:
    """Write what is on show as static HTML, with its styles."""
    styles = (name for part in parts_on_show(node) for name in part.panel.styles)
    return with_styles(_preview(node), styles)


def _preview(node: Node) -> Markup:
    if isinstance(node, Part):
        return framed(node.panel, node.panel.markup(node.model._snapshot, "preview"))
    if isinstance(node, Box):
        return boxed(node.classes, *map(_preview, node.children))
    return _preview(node.content)


def boxed(classes: str, *children: Markup) -> Markup:
    return Markup('<div class="{}">{}</div>').format(classes, Markup().join(children))


def framed(panel: Panel[Any], markup: Markup) -> Markup:
    """Wrap a panel's markup as its widget would."""
    view = boxed("prw-view", markup)
    return boxed("prw-view prw-chart", view) if isinstance(panel, ChartPanel) else view
