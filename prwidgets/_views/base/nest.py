"""Boxes and charts for marimo, which runs anywidget but neither ipywidgets' boxes nor bqplot."""

from contextvars import Context, copy_context
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..._render.assets import player
from .view import View


class BoxOfViews(View, ipywidgets.Box):  # type: ignore[misc]
    """A view that holds others."""

    _nest: "_Nest | None" = None
    # marimo lets a widget be made only on behalf of a cell, as when a tab is first opened.
    _cell_context: Context | None = None

    def _refresh(self) -> None:
        if self._cell_context is None:
            super()._refresh()
        else:
            self._cell_context.copy().run(super()._refresh)

    def _nested_children(self) -> list[View]:
        return list(self.children)

    def _display_(self) -> Any:
        """Give marimo, which alone calls this, what to show."""
        if self._nest is None or self._nest.comm is None:
            self._nest = _Nest(self, is_outermost=True)
        return self._nest

    def close(self) -> None:
        """Remove the view from every output, and free all that it made."""
        if self._nest is not None:
            self._nest.close()
        super().close()


class _Nest(anywidget.AnyWidget):
    """Shows the children of a box. The outermost shows the box itself, to give it its classes."""

    _esm = traitlets.Unicode(player("nest")).tag(sync=True)
    _children: Any = traitlets.List().tag(sync=True)

    def __init__(self, box: BoxOfViews, *, is_outermost: bool = False) -> None:
        self._box, self._is_outermost = box, is_outermost
        box._cell_context = copy_context()
        self._shown: dict[View, Any] = {}
        super().__init__(_children=self._listed())
        box.observe(self._follow, "children")

    def _follow(self, _: object) -> None:
        self._children = self._listed()

    def _listed(self) -> list[dict[str, Any]]:
        views = [self._box] if self._is_outermost else self._box._nested_children()
        for view in self._shown.keys() - set(views):
            self._let_go(view)
        for view in views:
            if view not in self._shown:
                self._shown[view] = _Nest(view) if isinstance(view, BoxOfViews) else view
                view.layout.observe(self._follow, "display")
        return [
            {
                "ref": f"anywidget:{self._shown[view].model_id}",
                "classes": list(view._dom_classes),
                "isHidden": view.layout.display == "none",
            }
            for view in views
        ]

    def _let_go(self, view: View) -> None:
        view.layout.unobserve(self._follow, "display")
        if (shown := self._shown.pop(view)) is not view:
            shown.close()

    def close(self) -> None:
        if self.comm is not None:
            self._box.unobserve(self._follow, "children")
            for view in list(self._shown):
                self._let_go(view)
            super().close()
            self.layout.close()
