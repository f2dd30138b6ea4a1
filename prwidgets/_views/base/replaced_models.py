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
    """After each cell, reports what a view should say of its models: usually nothing."""

    def __init__(self, model: Model[Any], report: Callable[[str], None]) -> None:
        self._report = report
        self._models: list[Model[Any]] = []
        # The variable that last held each model, by the model's id.
        self._variables: dict[int, str] = {}
        self.add(model)
        if (shell := get_ipython()) is not None:
            _listen_to(shell)
            _watches.add(self)

    def add(self, model: Model[Any]) -> None:
        """Watch a model, and those that it was made from."""
        self._models.append(model)
        for source in model._made_from:
            self.add(source)

    def stop(self) -> None:
        _watches.discard(self)

    def check(self, held: dict[str, Model[Any]]) -> None:
        """Take the models that the notebook's variables now hold."""
        variables = {id(model): name for name, model in reversed(held.items())}
        replaced: dict[str, None] = {}
        for model_id in map(id, self._models):
            if model_id in variables:
                self._variables[model_id] = variables[model_id]
            elif self._variables.get(model_id) in held:
                replaced[self._variables[model_id]] = None
        self._report(_notice(list(replaced)))


def _notice(variables: list[str]) -> str:
    if not variables:
        return ""
    names = " and ".join(f"“{name}”" for name in variables)
    if len(variables) == 1:
        return (
            f"This shows an earlier evaluation: {names} has since been set to another. "
            "Run this cell again to show that one."
        )
    return (
        f"This shows earlier evaluations: {names} have since been set to others. "
        "Run this cell again to show those."
    )


@cache
def _listen_to(shell: Any) -> None:
    shell.events.register("post_run_cell", _check_all)


def _check_all(_: object) -> None:
    # Unlike isinstance, this asks nothing of the user's objects, of which some may be lazy.
    models = {n: v for n, v in notebook_variables().items() if issubclass(type(v), Model)}
    for watch in list(_watches):
        watch.check(models)
