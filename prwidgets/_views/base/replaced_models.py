"""Tell a view when the variable that held its model has been given another one.

A view keeps the model that it was made with. Running again the cell that makes `ev` therefore
leaves older views on the older model, and on the page they would look just like the new ones.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

from ..._models.model import Model
from ..._render.variables import notebook_variables

_watches: set["ModelWatch"] = set()


class ModelWatch:
    """After each cell, reports what a view should say of its model: usually nothing."""

    def __init__(self, model: Model[Any], report: Callable[[str], None]) -> None:
        self._model, self._report = model, report
        self._variable: str | None = None
        if (shell := get_ipython()) is not None:
            _listen_to(shell)
            _watches.add(self)

    def stop(self) -> None:
        _watches.discard(self)

    def check(self, models: dict[str, Model[Any]]) -> None:
        names = [name for name, model in models.items() if model is self._model]
        if names:
            self._variable = names[0]
        is_replaced = not names and self._variable in models
        self._report(
            f"This shows an earlier model: “{self._variable}” has since been set to another. "
            "Run this cell again to show that one."
            if is_replaced
            else ""
        )


@cache
def _listen_to(shell: Any) -> None:
    shell.events.register("post_run_cell", _check_all)


def _check_all(_: object) -> None:
    # Unlike isinstance, this asks nothing of the user's objects, of which some may be lazy.
    models = {n: v for n, v in notebook_variables().items() if issubclass(type(v), Model)}
    for watch in list(_watches):
        watch.check(models)
