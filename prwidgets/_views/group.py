"""Views laid out together."""

from collections.abc import Iterator, Sequence

import ipywidgets
from markupsafe import Markup

from .view import View


class Group(View, ipywidgets.Box):  # type: ignore[misc]
    """A box that owns the views in it. styles/explorer.css gives its classes their layout."""

    def __init__(self, classes: str, views: Sequence[View]) -> None:
        self._classes, self._views = classes, list(views)
        super().__init__(children=self._views, _dom_classes=classes.split())

    def _add(self, view: View) -> None:
        self._views.append(view)
        self.children = tuple(self._views)

    def _describe(self) -> str:
        return f"{len(self._views)} views"

    def _preview(self) -> Markup:
        shown = [view._preview() for view in self._views if view.layout.display != "none"]
        return Markup('<div class="{}">{}</div>').format(self._classes, Markup().join(shown))

    def _styles(self) -> Iterator[str]:
        for view in self._views:
            yield from view._styles()

    def _release(self) -> None:
        for view in self._views:
            view.close()


def row(*views: View) -> Group:
    """Put views side by side, wrapping when there is no room."""
    return Group("prw-row", views)


def stack(*views: View, is_wide: bool = False) -> Group:
    return Group("prw-stack prw-wide" if is_wide else "prw-stack", views)
