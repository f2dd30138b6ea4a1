"""Which members of a comparison are drawn, and the words above them."""

from typing import Any

from ...._inputs.doubts import backwards_scores
from ...._models.comparison import Comparison, Members, member_name
from ...._models.evaluation import Evaluation
from ...._models.snapshot import Snapshot
from ...numerals import plural
from ...palette import SERIES_COLOURS, series_style
from ...panel import Panel
from ..heading import Heading, HeadingPanel

_MOST_MODELS = 8


def shown_members(comparison: Comparison) -> dict[Any, Evaluation]:
    """Give the first few models, or the few largest groups in their own order."""
    keys = list(comparison)
    if comparison._parent is None:
        return {key: comparison[key] for key in keys[:_MOST_MODELS]}
    by_size = sorted(keys, key=lambda key: -comparison[key]._snapshot.sample.size)
    largest = by_size[: len(SERIES_COLOURS)]
    return {key: comparison[key] for key in keys if key in largest}


class ComparisonHeading(HeadingPanel[Members]):
    """How many models there are, and whether they saw the same rows."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison

    def heading(self, state: Members) -> Heading:
        first, *others = keys = list(shown_members(self.comparison))
        facts, hints = [plural(len(state.states), "model")], []
        if all(self.comparison._pair(first, other) for other in others):
            facts.append(f"the same {plural(state.states[first].sample.size, 'row')}")
        else:
            facts.append("not known to be of the same rows")
        if len(keys) < len(state.states):
            hints.append(f"The first {len(keys)} are shown. metrics() has them all.")
        for other in others:
            hints += self.comparison._unequal_terms(first, other)
        for key in keys:
            if hint := backwards_scores(state.states[key].sample):
                hints.append(f"{member_name(key)}: {hint}")
        return Heading(None, facts, hints)


class MemberTitle(Panel[Snapshot]):
    """A model's name, beside a sample of its line."""

    template = "member"
    styles = ("explorer",)

    def __init__(self, key: object, place: int) -> None:
        self.name, self.style = member_name(key), series_style(place)

    def context(self, state: Snapshot) -> dict[str, Any]:
        return {"name": self.name, "colour": self.style[0], "dash": self.style[1]}
