"""What a pickle of a model holds. docs/contributing.md says how to change it."""

from typing import Any, TypeAlias

from .._core.notes import notes_from_stored, notes_to_stored

Stored: TypeAlias = dict[str, Any]

STORED_FORMAT = 3


class Storable:
    """Pickles as plain values, so that a file does not depend on this package's layout."""

    # What was doubtful about the input when it was read. Views and records show these.
    _input_notes: tuple[str, ...] = ()

    def _to_stored(self) -> Stored:
        raise NotImplementedError

    def _from_stored(self, stored: Stored) -> None:
        """Become what was stored, in any format up to today's. `stored["format"]` says which."""
        raise NotImplementedError

    def __getstate__(self) -> Stored:
        """Keep the data and the settings, and leave views and observers behind."""
        notes = notes_to_stored(self._input_notes)
        return {"format": STORED_FORMAT, "input_notes": notes, **self._to_stored()}

    def __setstate__(self, stored: Stored) -> None:
        if stored["format"] > STORED_FORMAT:
            raise ValueError(
                f"This {type(self).__name__} was saved by a newer prwidgets. Upgrade to open it."
            )
        self._from_stored(stored)
        self._input_notes = notes_from_stored(stored.get("input_notes", ()))
