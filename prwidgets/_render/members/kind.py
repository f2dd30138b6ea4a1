"""Several labels, and groups with thresholds of their own, as two kinds of model."""

from dataclasses import replace
from typing import Any

from ..._core.messages import counted
from ..._inputs.doubts import doubts_of_members
from ..._models.comparison import Comparison
from ..._models.comparison.state import GroupsState
from ..._models.members.model import Members
from ..._models.multilabel import MultilabelEvaluation
from ..._models.multilabel.state import LabelsState
from ..comparison.difference import DifferencePanel, SelectedPair
from ..comparison.kind import MODELS
from ..comparison.members import split_text
from ..evaluation.heading import EvaluationHeading
from ..evaluation.sampling_words import how_drawn
from ..layout import Box, Builders, Part, stack
from ..panels.heading import Heading, HeadingPanel
from ..record import Record
from ..text.caveats import units_text
from .dashboard import MembersLayout
from .listing import MemberList
from .mistakes import MemberMistakesPanel
from .pooled import PooledPanel
from .record import members_record
from .rows import MemberRowsPanel


class LabelsHeading(HeadingPanel[LabelsState]):
    """How many rows and labels there are."""

    def heading(self, state: LabelsState) -> Heading:
        datas = {key: member.data for key, member in state.members.items()}
        first = next(iter(datas.values()))
        size = counted(max(data.size + data.dropped for data in datas.values()), "row")
        facts = [size if first.units is None else f"{size} in {units_text(first.units)}"]
        facts.append(counted(len(datas), "label"))
        hints = first.remember("doubts of all the labels", lambda: doubts_of_members(datas))
        if gaps := sum(data.dropped > 0 for data in datas.values()):
            hints = [*hints, f"Rows with missing values are left out of {counted(gaps, 'label')}."]
        return Heading(state.name, facts, hints)


class OwnGroupsHeading(HeadingPanel[GroupsState]):
    """The whole, and how it is split."""

    def heading(self, state: GroupsState) -> Heading:
        return EvaluationHeading(lambda: split_text(state)).heading(state.whole)


def _dashboard(model: Members[Any], heading: HeadingPanel[Any], more_tabs: Builders) -> Box:
    layout = MembersLayout(model)
    top = [Part(model, heading), Part(model, PooledPanel(layout.members)), layout.listed()]
    tabbed = layout.tabs({"Curves": layout.curves, **more_tabs})
    mistakes = stack(*(Part(model, MemberMistakesPanel(outcome)) for outcome in ("fp", "fn")))
    return Box("prw-explorer", [*top, tabbed], appendix={"Mistakes": mistakes})


def _groups_dashboard(model: Comparison) -> Box:
    more: Builders = {"Difference": lambda: Part(model, DifferencePanel(SelectedPair(model)))}
    return _dashboard(model, OwnGroupsHeading(), more)


def _labels_record(state: LabelsState) -> Record:
    sampling = how_drawn(next(iter(state.members.values())).data)
    return members_record(state, LabelsHeading().heading(state), {"Sampling": sampling})


def _groups_record(state: GroupsState) -> Record:
    positive, negative = state.whole.data.classes.names
    facts = {
        "Looking for": f"{positive} (the positive class), as against {negative}",
        "Sampling": how_drawn(state.whole.data),
    }
    return members_record(state, OwnGroupsHeading().heading(state), facts)


def summary(model: Members[Any]) -> str:
    state = model._state
    return f"{counted(len(model), state.noun)}, {PooledPanel(MemberList(state)).describe(state)}"


_PANELS = {
    **MODELS.panels,
    "ThresholdSlider": lambda state: MemberRowsPanel(MemberList(state), None),
}
KINDS = [
    replace(
        MODELS,
        model=MultilabelEvaluation,
        state=LabelsState,
        dashboard=lambda model: _dashboard(model, LabelsHeading(), {}),
        record=_labels_record,
        summary=summary,
        panels=_PANELS,
    ),
    replace(
        MODELS,
        state=GroupsState,
        dashboard=_groups_dashboard,
        record=_groups_record,
        summary=summary,
        panels=_PANELS,
    ),
]
