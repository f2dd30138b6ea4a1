"""The curves of the members that the list has on show."""

from ..._decisions.rules import Control
from ..._models.members.state import MembersState
from ..comparison.overlay import Curve, ModelsOverlayPanel, line_styles
from .listing import MemberList


class ListedCurvesPanel(ModelsOverlayPanel):
    """It follows the list's search, order and page."""

    def __init__(self, state: MembersState, curve: Curve, members: MemberList) -> None:
        super().__init__(state, curve)
        self.members, self.signals = members, [members.changed]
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
