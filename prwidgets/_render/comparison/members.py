"""Which members of a comparison are drawn, and the words above them."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeAlias

from ..._core.messages import counted, member_name, named
from ..._core.notes import Note
from ..._inputs.doubts import doubts_about
from ..._models.comparison.state import GroupsState, ModelsState
from ..._models.evaluation.state import EvaluationState
from ..._models.members.state import MembersState
from ..palette import SERIES_COLOURS, series_style
from ..panel import KernelPanel
from ..panels.heading import Heading, HeadingPanel
from ..pictures import Caption

_MOST_MODELS = 8
_MOST_NAMED = 4
# Picks the members that a chart has room for.
Chooser: TypeAlias = Callable[[MembersState], Mapping[Any, EvaluationState]]


def first_models(state: MembersState) -> dict[Any, EvaluationState]:
    return dict(list(state.members.items())[:_MOST_MODELS])


def largest_groups(state: MembersState) -> dict[Any, EvaluationState]:
    """Give as many groups as there are colours, in their own order."""
    state.require_two_outcomes("This chart")
    with_rows = [key for key, group in state.members.items() if group.data.size]
    by_size = sorted(with_rows, key=lambda key: -state.members[key].data.size)
    largest = by_size[: len(SERIES_COLOURS)]
    return {key: group for key, group in state.members.items() if key in largest}


def split_text(state: GroupsState) -> str:
    """Say how the rows are split, as in "20 groups by race and age band"."""
    groups = counted(len(state.members), "group")
    if None in state.split_by:
        return groups
    return f"{groups} by {' and '.join(map(member_name, state.split_by))}"


def left_out_note(state: MembersState, drawn: Collection[Any]) -> str:
    """Name the members that a chart does not draw."""
    others = [key for key in state.members if key not in drawn]
    if not others:
        return ""
    names = named(others, limit=_MOST_NAMED)
    return f"{len(drawn)} of {len(state.members):,} are drawn. Left out: {names}."


class ModelsHeading(HeadingPanel[ModelsState]):
    """How many models there are, and whether they saw the same rows."""

    def heading(self, state: ModelsState) -> Heading:
        shown = first_models(state)
        first, *others = shown
        facts = [counted(len(state.members), "model")]
        hints = []
        if all(state.pair(first, other) for other in others):
            facts.append(f"the same {counted(shown[first].data.size, 'row')}")
        else:
            facts.append("not known to be of the same rows")
        if len(shown) < len(state.members):
            hints.append(f"{left_out_note(state, shown)} A saved page's record has them all.")
        for other in others:
            hints += state.unequal_terms(first, other)
        for key, model in shown.items():
            hints += [
                Note.filled("{}: {}", member_name(key), doubt) for doubt in doubts_about(model.data)
            ]
        return Heading(None, facts, hints)


class MemberTitle(KernelPanel[EvaluationState]):
    """A model's name, beside a sample of its line."""

    template = "member"
    styles = ("explorer",)

    def __init__(self, key: object, index: int) -> None:
        self.name, self.style = member_name(key), series_style(index)

    def context(self, state: EvaluationState) -> dict[str, Any]:
        return {"name": self.name, "colour": self.style[0], "dash": self.style[1]}

    def picture(self, state: EvaluationState) -> Caption:
        return Caption(title=self.name)
