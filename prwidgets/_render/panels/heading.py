"""The line above a dashboard: what the data is, and anything odd about it."""

from typing import Any, NamedTuple

from ..._core.notes import Screen, on_screen
from ..._decisions.rules import Control
from ..._models.model import Model
from ..._models.state import AnyState
from ..panel import Panel
from ..pictures import Caption


class Heading(NamedTuple):
    """A title if there is one, short facts about the data, and warnings."""

    name: str | None
    facts: list[str]
    hints: list[str]
    # That the numbers are expected at a base rate. A saved page rewrites it as that changes.
    rate_hint: str = ""


class HeadingPanel(Panel[AnyState]):
    """Subclasses give the words."""

    template = "heading"
    styles = ("explorer",)

    # The first heading of a dashboard also gives the notes on its model's input.
    notes_of: Model[Any] | None = None
    screen: Screen = "view"

    def heading(self, state: AnyState) -> Heading:
        raise NotImplementedError

    def _as_shown(self, state: AnyState) -> Heading:
        heading = self.heading(state)
        input_notes = [] if self.notes_of is None else self.notes_of._all_input_notes()
        notes = *input_notes, *heading.hints
        return heading._replace(hints=[on_screen(note, self.screen) for note in notes])

    def controls(self, state: AnyState) -> list[Control]:
        return []

    def context(self, state: AnyState) -> dict[str, Any]:
        return self._as_shown(state)._asdict()

    def picture(self, state: AnyState) -> Caption:
        name, facts, hints, rate_hint = self._as_shown(state)
        title = " · ".join([name, *facts] if name else facts)
        return Caption(
            title=title, notes=[rate_hint, *hints] if rate_hint else hints, is_banner=True
        )
