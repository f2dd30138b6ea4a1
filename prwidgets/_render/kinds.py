"""Every kind of model that can be shown."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .._core.notes import Screen
from .._models.model import Model, wrong_model_error
from .band import kind as band_kind
from .comparison import kind as comparison_kind
from .detection import kind as detection_kind
from .evaluation import kind as evaluation_kind
from .kind import Kind
from .layout import Box, Part
from .members import kind as members_kind
from .multiclass import kind as multiclass_kind
from .panel import Panel
from .panels.heading import HeadingPanel
from .periods import kind as periods_kind
from .ranking import kind as ranking_kind
from .record import Record

# The first kind that fits a model is taken, so periods come before other groups.
KINDS: list[Kind] = [
    *evaluation_kind.KINDS,
    *band_kind.KINDS,
    *periods_kind.KINDS,
    *comparison_kind.KINDS,
    *members_kind.KINDS,
    *detection_kind.KINDS,
    *multiclass_kind.KINDS,
    *ranking_kind.KINDS,
]


def find_kind(model: object) -> Kind | None:
    """Give a model's kind, or None for anything else, such as a question's attempts."""
    if not isinstance(model, Model):
        return None
    state = model._state
    return next(
        (kind for kind in KINDS if isinstance(state, kind.state) and kind.fits(state)), None
    )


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
    heading.panel.notes_of = model
    heading.panel.screen = screen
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
