"""Widgets for the branches of a layout."""

from collections.abc import Hashable, Sequence
from typing import Any

from ..._models.state import State
from ..._render.charts.chart_panel import ChartPanel
from ..._render.choice import ModelsChoice
from ..._render.layout import Box, Node, Part, Switch, Walker
from ..._render.panel import KernelPanel
from ..._render.panels.tabs import TabsPanel
from .chart_view import ChartView
from .nest import BoxOfViews
from .panel_view import PanelView
from .view import View, error_text


class FaultPanel(KernelPanel[State]):
    """One sentence that says what went wrong."""

    template = "fault"

    def __init__(self, message: str) -> None:
        self.message = message

    def context(self, state: State) -> dict[str, Any]:
        return {"message": self.message}


class _WidgetBuilder(Walker[View]):
    def __init__(self) -> None:
        self.made: list[View] = []

    def walk(self, node: Node) -> View:
        self.made.append(view := super().walk(node))
        return view

    def part(self, part: Part) -> View:
        view_class = ChartView if isinstance(part.panel, ChartPanel) else PanelView
        return view_class(part.model, part.panel, carries_player=not self.made)

    def box(self, box: Box, children: list[View]) -> View:
        return BoxView(box, children)

    def switch(self, switch: Switch) -> View:
        return SwitchView(switch)


def build_views(nodes: Sequence[Node]) -> list[View]:
    """Make the widgets of some nodes. If any fails, none is left open."""
    builder = _WidgetBuilder()
    try:
        return [builder.walk(node) for node in nodes]
    except Exception:
        for view in builder.made:
            view.close()
        raise


class BoxView(BoxOfViews):
    """A box that owns the views in it."""

    def __init__(self, box: Box, views: Sequence[View] | None = None) -> None:
        self._node = box
        self._views = build_views(box.children) if views is None else list(views)
        super().__init__(children=self._views, _dom_classes=box.classes.split())

    def _set_hidden(self, is_hidden: bool) -> None:
        for view in self._views:
            view._set_hidden(is_hidden)

    def _describe(self) -> str:
        return f"{len(self._views)} views"

    def _release(self) -> None:
        for view in self._views:
            view.close()


class SwitchView(BoxOfViews):
    """Shows the content of the latest choice, under a bar of tabs if the switch has titles.

    A tab that is left is hidden, so that it opens again at once. Other content is closed, because
    there can be a thousand groups to choose from.
    """

    def __init__(self, switch: Switch) -> None:
        self._node = self._switch = switch
        self._is_hidden = False
        self._selection = self._current_selection()
        bar = [Part(switch.model, TabsPanel(switch.titles, switch.choice))] if switch.titles else []
        *self._bar, content = build_views([*bar, switch.content])
        self._contents: dict[Hashable, View] = {}
        self._keep(content)
        self._notices: list[View] = []
        super().__init__(children=[*self._bar, content], _dom_classes=["prw-stack"])
        follows_model = switch.selection_tab or switch.choice.follows_model
        of_model = switch.model._signals if follows_model else []
        self._listen([switch.choice.changed, *of_model])
        if isinstance(switch.choice, ModelsChoice):
            # Content that no longer suits the model must be closed before it tries to follow.
            for signal in of_model:
                signal.put_first(self._hear)

    def _keep(self, content: View) -> None:
        """Keep the content of the latest choice, with the classes by which tabs.js finds a tab."""
        chosen, titles = self._switch.choice.chosen, self._switch.titles
        self._contents[chosen] = content
        if titles:
            tab_classes = "prw-tab", f"prw-tab-{titles.index(chosen)}"
            content._dom_classes = (*content._dom_classes, *tab_classes)

    def _current_selection(self) -> object:
        model: Any = self._switch.model
        return model.selection if self._switch.selection_tab else None

    def _update(self) -> None:
        if self._is_hidden:
            return
        switch = self._switch
        before = self._selection
        self._selection = self._current_selection()
        if self._selection not in (before, None):
            # The choice's signal brings this view back here, to show the tab.
            switch.choice.choose(switch.selection_tab)
            return
        chosen = switch.choice.chosen
        for option in self._contents.keys() - {chosen}:
            self._leave(option)
        if chosen not in self._contents:
            self._keep(*build_views([switch.content]))
        self._contents[chosen].layout.display = None
        self._contents[chosen]._set_hidden(False)
        self._show([])

    def _leave(self, option: Hashable) -> None:
        if self._switch.titles:
            self._contents[option].layout.display = "none"
            self._contents[option]._set_hidden(True)
        else:
            left = self._contents.pop(option)
            self._show(self._notices)
            left.close()

    def _show_fault(self, error: Exception) -> None:
        notice = FaultPanel(f"This could not be shown. {error_text(error)}")
        self._show([PanelView(self._switch.model, notice)])

    def _show(self, notices: list[View]) -> None:
        """Lay out the bar and the contents, with these notices in place of any earlier ones."""
        earlier, self._notices = self._notices, notices
        self.children = (*self._bar, *self._contents.values(), *notices)
        for notice in set(earlier) - set(notices):
            notice.close()

    def _set_hidden(self, is_hidden: bool) -> None:
        self._is_hidden = is_hidden
        for view in self._bar:
            view._set_hidden(is_hidden)
        if is_hidden:
            for view in self._contents.values():
                view._set_hidden(True)
        self._refresh()

    def _describe(self) -> str:
        return str(self._switch.choice.chosen)

    def _release(self) -> None:
        for view in self.children:
            view.close()
