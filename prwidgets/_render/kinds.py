"""Every kind of model that can be shown."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any

from .._core.notes import Screen
from .._models.model import Model, wrong_model_error
from .kind import Kind
from .layout import Box, Part
from .panel import Panel
from .panels.heading import HeadingPanel
from .record import Record

# Each of these folders has a module "kind", which lists its KINDS. The first that fits a
# model is taken, so periods come before other groups.
_FOLDERS = (
    "evaluation",
    "band",
    "periods",
    "comparison",
    "members",
    "detection",
    "multiclass",
    "ranking",
)
KINDS: list[Kind] = [
    kind for folder in _FOLDERS for kind in import_module(f".{folder}.kind", __package__).KINDS
]


def find_kind(model: object) -> Kind | None:
    """Give a model's kind, or None for anything else, such as a question's attempts."""
    if not isinstance(model, Model):
        return None
    state = model._state
    return next((kind for kind in KINDS if isinstance(state, kind.state)), None)


def checked_kind(user: object, model: object, among: Sequence[Kind] = KINDS) -> Kind:
    """Give a model's kind, or raise an error that says which kinds `user` takes."""
    kind = find_kind(model)
    if kind is None or kind not in among:
        raise wrong_model_error(user, model, list(dict.fromkeys(each.model for each in among)))
    return kind


def panel_for(view: object, name: str, model: Model[Any], **options: Any) -> Panel[Any]:
    """Make the panel with which the view of this name shows a model."""
    kind = checked_kind(view, model, [kind for kind in KINDS if name in kind.panels])
    return kind.panels[name](model._state, **options)


def dashboard_of(model: Model[Any], screen: Screen = "view") -> Box:
    """Lay out a model's dashboard, under a heading that has the notes on its input."""
    dashboard = checked_kind(dashboard_of, model).dashboard(model)
    heading = dashboard.children[0]
    assert isinstance(heading, Part)
    assert isinstance(heading.panel, HeadingPanel)
    heading.panel.input_notes, heading.panel.screen = model._all_input_notes(), screen
    return dashboard


def record_of(model: Model[Any], own_models: Sequence[Model[Any]] = ()) -> Record:
    """Write a model's record, and add that of any model of its dashboard that was given a goal."""
    record = checked_kind(record_of, model).record(model._state)
    first, *others = record.sections
    sections = [first.with_notes(model._all_input_notes()), *others]
    for own in own_models:
        if own._state.reason is not None:
            added = record_of(own)
            sections += [replace(section, title=added.name or "") for section in added.sections]
    return Record(record.name, sections)
