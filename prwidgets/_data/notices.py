"""Warnings that point at the user's own line, and the notes that reading the input leaves."""

import inspect
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Readers are many calls deep, and most have nothing to say, so their notes go round them.
_gathered: ContextVar[list[str] | None] = ContextVar("notes on the input", default=None)


def warn(*notes: str) -> None:
    """Warn of each note that is not empty, at the line of the first caller outside this package."""
    level = 1
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("prwidgets."):
        level = level + 1
        frame = frame.f_back
    for note in filter(None, notes):
        warnings.warn(str(note), UserWarning, stacklevel=level)


def note_input(note: str) -> None:
    """Warn of how the input was read, and have the model that is being made keep the note."""
    if note and (notes := _gathered.get()) is not None:
        notes.append(note)
    warn(note)


@contextmanager
def gathering_notes() -> Iterator[list[str]]:
    """Give a list that gets each note on the input. Any enclosing list gets them too."""
    outer = _gathered.get()
    notes = list[str]()
    token = _gathered.set(notes)
    try:
        yield notes
    finally:
        _gathered.reset(token)
        if outer is not None:
            outer += notes
