"""The parts of a dashboard whose members each have a threshold."""

from collections.abc import Hashable
from typing import Any

from ..._core.messages import member_name
from ..._decisions.rules import Control
from ..._models.members.model import Members
from ..._models.members.state import MembersState
from ..choice import Choice, MemberChoice, ModelsChoice
from ..comparison.overlay import Curve, ModelsOverlayPanel, curves_for, line_styles
from ..evaluation.dashboard import evaluation_dashboard
from ..evaluation.decide.naming import VariableSource, as_literal, name_of
from ..layout import MOST_STEPS, Box, Builders, Node, Part, Steps, Switch, row, stack, tabs
from .decide import MembersGoalPanel, goal_form
from .listing import IN_A_PAGE, FinderPanel, MemberList
from .rows import MemberRowsPanel


class MembersLayout:
    """A list of members, and tabs of which one opens a member's own Explorer."""

    def __init__(self, model: Members[Any], first_tab: str = "Curves") -> None:
        self.model = model
        self.members = MemberList(model._state)
        self._one_title = f"One {model._state.noun}"
        shown = [key for key in self.members.found if model[key]._state.data.size]
        self._member = MemberChoice(model, [*shown, *model][0])
        self.tab = Choice(first_tab)
        self.form = goal_form(model)

    def listed(self) -> Node:
        def build(is_long: bool) -> Node:
            rows = Part(self.model, MemberRowsPanel(self.members, self._open))
            return stack(Part(self.model, FinderPanel(self.members)), rows) if is_long else rows

        return Switch(self.model, ModelsChoice(lambda: len(self.model) > IN_A_PAGE), build)

    def curves(self) -> Node:
        state = self.model._state
        panels = (ListedCurvesPanel(curve, self.members) for curve in curves_for(state))
        return row(*(Part(self.model, panel) for panel in panels))

    def tabs(self, first: Builders, selection_tab: str | None = None) -> Switch:
        builders: Builders = {
            **first,
            "Decide": lambda: Part(self.model, MembersGoalPanel(self.model, self.form)),
            self._one_title: lambda: Switch(self.model, self._member, self._one, steps=self._steps),
        }
        return tabs(self.model, builders, self.tab, selection_tab)

    def _steps(self) -> Steps:
        self.members.keep_up_with(self.model._state)
        keys = self.members.for_file().on_show
        places = [at for at, key in enumerate(keys) if self.model[key]._state.data.size]
        names = {str(at): member_name(keys[at]) for at in places[:MOST_STEPS]}
        return Steps(names, lambda value: self._one(keys[int(value)]), len(self.model))

    def _open(self, key: Hashable) -> None:
        self._member.choose(key)
        self.tab.choose(self._one_title)
        self.members.opened = [key]
        self.members.changed.send()

    def _one(self, key: Hashable) -> Box:
        def expression() -> str:
            name = name_of(self.model)
            literal = as_literal(key)
            place = list(self.model).index(key)
            return f"{name}[{literal}]" if literal else f"list({name}.values())[{place}]"

        return evaluation_dashboard(self.model[key], VariableSource("one", expression))


class ListedCurvesPanel(ModelsOverlayPanel):
    """It follows the list's search, order and page."""

    def __init__(self, curve: Curve, members: MemberList) -> None:
        super().__init__(curve)
        self.members = members
        self.signals = [members.changed]

    def take_data(self, state: MembersState) -> None:
        super().take_data(state)
        self.members.keep_up_with(state)
        self._follow_list(state)

    def _follow_list(self, state: MembersState) -> None:
        # A search that finds nothing leaves the last curves up.
        listed = line_styles({key: state.members[key] for key in self.members.on_show})
        self.line_styles = listed or self.line_styles

    def controls(self, state: MembersState) -> list[Control]:
        self._follow_list(state)
        return super().controls(state)

    def rebuild_key(self, state: MembersState) -> object:
        self._follow_list(state)
        return list(self.line_styles), state.settings
