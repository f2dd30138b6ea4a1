"""How one kind of model is shown, such as a band or a ranking.

Each folder of `_render` that shows a model has a module `kind`, and `kinds.py` lists them all.
Views and files look the model up there, so none of them has to ask which kind it is.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .._models.model import Model
from .._models.state import State
from .layout import Box
from .panel import Panel
from .record import Record


@dataclass(frozen=True, kw_only=True)
class Kind:
    """A model whose state is of the class `state` is of this kind."""

    model: type[Model[Any]]
    state: type[State]
    # Where two kinds have one class of state, this tells them apart. It takes the state.
    fits: Callable[[Any], bool] = lambda state: True
    # What an Explorer shows. It takes the model. The first child of its box is the heading.
    dashboard: Callable[[Any], Box]
    # What a saved page starts with. It takes the state.
    record: Callable[[Any], Record]
    # The key numbers, for an Explorer's repr. It takes the model.
    summary: Callable[[Any], str]
    # For each view that serves several kinds, by its name: what makes its panel. That takes the
    # state, and the view's options as keywords.
    panels: Mapping[str, Callable[..., Panel[Any]]] = field(default_factory=dict)


def inside_of_repr(model: Model[Any]) -> str:
    """Give what stands between the brackets of a model's repr, as its summary."""
    return repr(model).partition("(")[2].removesuffix(")")
