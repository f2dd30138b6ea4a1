"""Caveats and refusals as values, so that Python and every screen say the same thing."""

from collections.abc import Iterable
from typing import Any, Literal, Self, TypeAlias

# Where a note is shown: in an Explorer or a record, in the Decide tab, or in the app for files.
Screen: TypeAlias = Literal["view", "decide", "app"]


class Note(str):
    """A finding, with advice in the terms of whoever reads it.

    As a string it is Python's version, and so can be the message of a warning or of an error. A
    screen has no arguments to pass, so it has advice of its own, which names its fields.

    Parameters
    ----------
    finding : str
        What every reader is told.
    python, view : str
        What follows in Python, and on a screen.
    decide, app : str, optional
        What follows on a screen that has a field for it, in place of `view`.
    """

    _on_screens: dict[Screen, str]

    def __new__(
        cls, finding: str, *, python: str = "", view: str = "", decide: str = "", app: str = ""
    ) -> Self:
        note = super().__new__(cls, f"{finding} {python}".strip())
        advice: dict[Screen, str] = {"view": view, "decide": decide or view, "app": app or view}
        note._on_screens = {screen: f"{finding} {text}".strip() for screen, text in advice.items()}
        return note

    @classmethod
    def filled(cls, template: str, *parts: str) -> Self:
        """Fill each ``{}`` of a template with a note or a text, in each reader's own version."""

        def version(screen: Screen) -> str:
            return template.format(*(on_screen(part, screen) for part in parts))

        return cls(
            "",
            python=template.format(*parts),
            view=version("view"),
            decide=version("decide"),
            app=version("app"),
        )

    @classmethod
    def joined(cls, parts: Iterable[str], separator: str = " ") -> Self:
        """Join the notes and texts that are not empty."""
        kept = [part for part in parts if part]
        return cls.filled(separator.join(["{}"] * len(kept)), *kept)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as plain text, so that a stored error names no private class."""
        return str, (str(self),)


def on_screen(note: str, screen: Screen = "view") -> str:
    """Give a screen's version of a note. A plain string is the same everywhere."""
    return note._on_screens[screen] if isinstance(note, Note) else note


def note_of(error: Exception) -> str:
    """Give an error's message, as a note if it was raised with one."""
    is_note = len(error.args) == 1 and isinstance(error.args[0], Note)
    message: str = error.args[0] if is_note else str(error)
    return message


def notes_to_stored(notes: Iterable[str]) -> list[dict[str, str]]:
    screens: tuple[Screen, ...] = ("view", "decide", "app")
    return [
        {"python": str(note)} | {str(screen): str(on_screen(note, screen)) for screen in screens}
        for note in notes
    ]


def notes_from_stored(stored: Iterable[dict[str, str]]) -> tuple[str, ...]:
    return tuple(Note("", **versions) for versions in stored)
