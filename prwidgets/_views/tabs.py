"""Tabs whose content is built when it is first opened."""

from collections.abc import Callable, Mapping
from typing import Any

from .._models.model import Model
from .._render.panels.tabs import TabsPanel
from .group import Group
from .view import PanelView, View


class Tabs(Group):
    """A row of tabs above the content of the chosen one."""

    def __init__(self, model: Model[Any], builders: Mapping[str, Callable[[], View]]) -> None:
        self._builders = builders
        self._built: dict[str, View] = {}
        self._panel: TabsPanel[Any] = TabsPanel(list(builders), self._choose)
        self._bar = PanelView(model, self._panel)
        super().__init__("prw-stack", [self._bar])
        self._choose(self._panel.chosen)

    def _choose(self, title: str) -> None:
        if title not in self._built:
            self._built[title] = self._builders[title]()
            self._add(self._built[title])
        for built_title, content in self._built.items():
            content.layout.display = None if built_title == title else "none"
        self._panel.chosen = title
        self._bar._refresh()
