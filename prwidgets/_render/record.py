"""A decision in plain words, for someone who has to sign it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .._core.notes import on_screen
from .panels.readouts import Readout

# A reader who must sign the decision needs these last, so they follow all the other facts.
_DETAILS = (
    "Looking for",
    "Data",
    "Counts",
    "Averages",
    "Matching",
    "Scores",
    "Sampling",
    "Conditions",
    "Intervals",
    "Methods",
    "File",
)


class RecordLine(NamedTuple):
    """One metric in a record."""

    label: str
    value: str
    interval: str
    meaning: str


@dataclass(frozen=True)
class Section:
    """Facts by their titles, above some metrics."""

    title: str
    facts: dict[str, str]
    lines: list[RecordLine]
    # Any further table, whose first row holds the headings.
    table: Sequence[Sequence[str]] = ()

    @classmethod
    def of(
        cls,
        title: str,
        facts: Mapping[str, str],
        notes: Sequence[str] = (),
        readouts: Sequence[Readout] = (),
    ) -> "Section":
        """Join the notes into one last fact, and leave out whatever is empty."""
        kept = {name: text for name, text in facts.items() if text}
        lines = [
            RecordLine(r.label, r.value_texts()[0], r.range_texts()[0], r.sentences[0])
            for r in readouts
        ]
        return cls(title, kept, lines).with_notes(notes)

    @property
    def opening(self) -> dict[str, str]:
        """The facts that say what the rule is and what it does."""
        return {name: text for name, text in self.facts.items() if name not in _DETAILS}

    @property
    def details(self) -> dict[str, str]:
        """The facts that say how the figures were made."""
        return {name: self.facts[name] for name in _DETAILS if name in self.facts}

    def with_notes(self, notes: Sequence[str]) -> "Section":
        sentences = [on_screen(note) for note in (self.facts.get("Note", ""), *notes) if note]
        if not sentences:
            return self
        note = " ".join(f"{sentence.removesuffix('.')}." for sentence in sentences)
        return replace(self, facts=self.facts | {"Note": note})


@dataclass(frozen=True)
class Record:
    """The record at the head of a saved page."""

    name: str | None
    sections: list[Section]
