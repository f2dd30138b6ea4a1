"""The mistakes of all the members in one list, for a saved page."""

from typing import Any

import numpy as np
import pandas as pd

from ..._core.counts import Numbers, Outcome
from ..._core.messages import member_name
from ..._models.members.state import MembersState
from ..panels.row_lists import Listing, RowPage
from ..panels.rows import RowsPanel
from ..text.words import OUTCOME_NAMES


class MemberMistakesPanel(RowsPanel[MembersState]):
    """The members take turns, so that a short list has the most confident mistakes of each."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self.outcome = outcome

    def listing(self, state: MembersState) -> Listing:
        keys = [key for key, member in state.members.items() if member.data.size]
        counts = np.array([state.members[key].row_counts()[self.outcome].item() for key in keys])

        def fetch(span: slice) -> RowPage:
            shares = _shared_out(counts.astype(int), span.stop)
            pages = {
                key: self._first_rows(state, key, share)
                for key, share in zip(keys, shares, strict=True)
                if share
            }
            if not pages:
                return RowPage(pd.DataFrame(), {}, {})
            tables, scores = zip(*pages.values(), strict=True)
            names = np.repeat(list(map(member_name, pages)), list(map(len, tables)))
            extras = {f"of the {state.noun}": names}
            return RowPage(pd.concat(tables), extras, {"its score": np.concatenate(scores)})

        noun = f"{OUTCOME_NAMES[self.outcome]}, the most confident of each {state.noun}"
        return Listing(noun, int(counts.sum()), fetch)

    def _first_rows(self, state: MembersState, key: Any, count: int) -> tuple[pd.DataFrame, Any]:
        member = state.members[key]
        wanted = member.data.outcome_range(self.outcome, member.threshold)
        return member.data.list_rows(wanted, self.outcome == "fp").page(slice(0, count))


def _shared_out(counts: Numbers, total: int) -> list[int]:
    """Deal places to the members in turn, for as long as each has rows left."""
    shares = np.zeros_like(counts)
    while left := total - int(shares.sum()):
        shares[np.flatnonzero(shares < counts)[:left]] += 1
    return list(map(int, shares))
