"""The pooled figures of a detector, above the causes of its mistakes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from ..._core.boxes.causes import CAUSES, MISSED, TOO_LOW
from ..._core.counts import Floats, Numbers, Outcome
from ..._core.messages import count_text
from ..._models.detection.state import DetectionState
from ..._models.evaluation.state import EvaluationState
from ..._models.members.state import MembersState
from ..members.listing import MemberList
from ..members.pooled import PooledPanel
from ..members.rows import CELLS
from ..pictures import TablePicture

# Each cause with its outcome, by the name of its slot.
_CAUSES: dict[str, tuple[str, Outcome]] = {
    cause.replace(" ", "_"): (cause, "fp" if cause in CAUSES else "fn")
    for cause in (*CAUSES, TOO_LOW, MISSED)
}


class TotalsPanel(PooledPanel):
    """The browser adds up the causes as it does the outcomes."""

    styles: ClassVar[tuple[str, ...]] = (*PooledPanel.styles, "boxes")
    count_names: ClassVar[tuple[str, ...]] = (*CELLS, *_CAUSES)

    def __init__(
        self, members: MemberList, list_cause: Callable[[Outcome, str], None] | None = None
    ) -> None:
        """Take what lists the rows of a cause, if the causes are to be buttons."""
        super().__init__(members)
        self._list_cause = list_cause

    def act(self, model: Any, state: MembersState, action: str, value: Any) -> None:
        assert self._list_cause is not None
        cause, outcome = _CAUSES[value]
        self._list_cause(outcome, cause)

    def counts(
        self, state: MembersState, member: EvaluationState, thresholds: Floats | None
    ) -> Floats:
        assert isinstance(state, DetectionState)
        tp, fp, fn = super().counts(state, member, thresholds)
        cuts = member.data.require_sweep("This").in_score_type(member.points(thresholds).threshold)
        wrong = [len(each) - each.searchsorted(cuts) for each in _scores_by_cause(state, member)]
        missed = np.full(len(fn), member.data.never_scored)
        return np.array([tp, fp, fn, *wrong, fn - missed, missed])

    def _titles(self, state: MembersState) -> dict[str, tuple[str, str]]:
        if len(state.members) == 1:
            return {"micro": ("All boxes", "")}
        return super()._titles(state) | {"micro": ("Pooled (micro)", "each box counts once")}

    def context(self, state: Any) -> dict[str, Any]:
        most = max(len(state.boxes.found), len(state.boxes.truth))
        return super().context(state) | {"causes": _CAUSES, "digits": len(count_text(most))}

    def causes_text(self, state: MembersState) -> str:
        slots = self.kernel_slots(state)
        return ", ".join(f"{cause} {slots[slot]}" for slot, (cause, _) in _CAUSES.items())

    def picture(self, state: MembersState) -> TablePicture:
        table = super().picture(state)
        return replace(table, notes=[*table.notes, f"Causes: {self.causes_text(state)}"])


def _scores_by_cause(state: DetectionState, member: EvaluationState) -> list[Numbers]:
    def sort() -> list[Numbers]:
        rows = member.data.rows_in_memory
        assert rows is not None
        causes = state.matching.causes.cause[rows.source_rows.kept]
        return [np.sort(rows.scores_or_flags[causes == cause]) for cause in range(len(CAUSES))]

    return member.data.remember("scores by cause", sort)
