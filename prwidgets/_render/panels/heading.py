"""The line above a dashboard: what the data is, and anything odd about it."""

from collections.abc import Sized
from typing import Any, NamedTuple

from ..._inputs.doubts import backwards_scores
from ..._models.model import AnyState
from ..._models.snapshot import Snapshot
from ..caveats import expectation
from ..numerals import count_text, plural, share_text
from ..panel import Panel


class Heading(NamedTuple):
    """A title if there is one, short facts about the data, and warnings."""

    name: str | None
    facts: list[str]
    hints: list[str]


class HeadingPanel(Panel[AnyState]):
    """Subclasses give the words."""

    template = "heading"
    styles = ("explorer",)

    def heading(self, state: AnyState) -> Heading:
        raise NotImplementedError

    def context(self, state: AnyState) -> dict[str, Any]:
        return self.heading(state)._asdict()


class EvaluationHeading(HeadingPanel[Snapshot]):
    """The name and size of the data, and into how many groups it is split, if it is."""

    def __init__(self, groups: Sized | None = None) -> None:
        self.groups = [] if groups is None else [plural(len(groups), "group")]

    def heading(self, state: Snapshot) -> Heading:
        sample = state.sample
        positives, negatives = sample.class_totals
        share = share_text(positives / (positives + negatives))
        amount = f"{'a weight of ' if sample.is_weighted else ''}{count_text(positives)}"
        rebased = expectation(state) and (
            f"{expectation(state)}: the counts, metrics and curves below are rescaled from this "
            "data, not counted in it."
        )
        facts = [plural(sample.size, "row"), f"{amount} {sample.classes.names[0]} ({share})"]
        hints = ["" if self.groups else rebased, backwards_scores(sample)]
        return Heading(sample.name, facts + self.groups, list(filter(None, hints)))
