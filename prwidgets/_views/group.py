"""Widgets for the branches of a layout."""

import ipywidgets

from .._render.chart import ChartPanel
from .._render.layout import Box, Node, Part, Swap, Tabbed
from .chart_view import ChartView
from .view import PanelView, View


def build(node: Node) -> View:
    if isinstance(node, Part):
        if isinstance(node.panel, ChartPanel):
            return ChartView(node.model, node.panel)
        return PanelView(node.model, node.panel)
    if isinstance(node, Box):
        return Group(node)
    return Tabs(node) if isinstance(node, Tabbed) else Swapper(node)


class Group(View, ipywidgets.Box):  # type: ignore[misc]
    """A box that owns the views in it."""

    def __init__(self, box: Box) -> None:
        self._node = box
        self._views = [build(child) for child in box.children]
        super().__init__(children=self._views, _dom_classes=box.classes.split())

    def _describe(self) -> str:
        return f"{len(self._views)} views"

    def _release(self) -> None:
        for view in self._views:
            view.close()


class Tabs(Group):
    """A row of tabs above the content of the chosen one."""

    def __init__(self, tabbed: Tabbed) -> None:
        super().__init__(Box("prw-stack", [Part(tabbed.model, tabbed.panel)]))
        self._node = self._tabbed = tabbed
        self._built: dict[str, View] = {}
        self._follow(None)
        tabbed.model._listen(self._follow)

    def _follow(self, _: object) -> None:
        self._tabbed.update()
        chosen = self._tabbed.panel.chosen
        if chosen not in self._built:
            self._built[chosen] = build(self._tabbed.content)
            self._views.append(self._built[chosen])
            self.children = tuple(self._views)
        for title, content in self._built.items():
            content.layout.display = None if title == chosen else "none"
        self._views[0]._refresh()

    def _release(self) -> None:
        self._tabbed.model._ignore(self._follow)
        super()._release()


class Swapper(Group):
    """Shows the content for the latest choice, and closes that of the one before."""

    def __init__(self, swap: Swap) -> None:
        super().__init__(Box("prw-stack", [swap.content]))
        self._node = self._swap = swap
        swap.model._listen(self._follow)

    def _follow(self, _: object) -> None:
        (old,) = self._views
        if old._node is not self._swap.content:
            self._views = [build(self._swap.content)]
            self.children = tuple(self._views)
            old.close()

    def _release(self) -> None:
        self._swap.model._ignore(self._follow)
        super()._release()
