"""The heading and the controls of a ranking: which query, and how far down its list."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..._core.messages import count_text, counted, member_name
from ..._inputs.doubts import doubtful_ranking
from ..._models.model import Model
from ..._models.ranking.state import RankingState
from ..panel import KernelPanel, Slots
from ..panels.heading import Heading, HeadingPanel
from ..panels.slider import SliderPanel
from ..pictures import Caption
from ..positions import Positions
from ..text.words import narrate_shares
from .means import shares_at_k

_MOST_OPTIONS = 300


def select_query(model: Model[RankingState], state: RankingState, index: str) -> None:
    """Select the query whose index a field holds, or none if the field is empty."""
    model.set_trait("selection", state.data.queries[int(index)] if index else None)


def query_value(state: RankingState) -> str:
    return "" if state.query_index is None else str(state.query_index)


def query_options(state: RankingState, indices: Iterable[int]) -> dict[str, str]:
    queries = state.data.queries
    names = {str(index): f"the query {member_name(queries[index])}" for index in indices}
    return {"": f"the mean of all {len(queries):,} queries", **names}


class RankingHeading(HeadingPanel[RankingState]):
    """The size of the data, and queries that have nothing to find or nothing to show."""

    def heading(self, state: RankingState) -> Heading:
        data, hints = state.data, []
        facts = [counted(len(data.codes), "result"), f"{data.lists.relevant.sum():,} relevant"]
        if len(data.queries) > 1:
            facts.insert(0, f"{len(data.queries):,} queries")
            if hopeless := np.count_nonzero(data.lists.relevant == 0):
                hints.append(
                    f"Nothing is relevant to {hopeless:,} of the queries. They count as 0 in "
                    "precision and F1, and are left out of the other means."
                )
        if empty := np.count_nonzero(data.lengths == 0):
            hints.append(f"{count_text(int(empty))} of the queries got no results, and count as 0.")
        if doubt := doubtful_ranking(data, state.start.k):
            hints.append(doubt)
        return Heading(data.name, facts, hints)


class CutoffPanel(SliderPanel[RankingState]):
    """How many of the top results count as retrieved."""

    takes_whole_numbers = True

    def __init__(self) -> None:
        super().__init__("k", noun="threshold k")

    def lead(self, state: RankingState) -> str:
        return "Retrieve the top k\N{NO-BREAK SPACE}="

    def narrations(self, state: RankingState, positions: Positions) -> list[str]:
        return narrate_shares(positions.texts("k"), shares_at_k(state, positions["k"]))


class QueryPanel(KernelPanel[RankingState]):
    """A choice of one query or the mean. The table of queries reaches those that do not fit."""

    template = "query"
    styles = ("form",)

    def rebuild_key(self, state: RankingState) -> object:
        # A query beyond the list of options is added to it when it is selected.
        return state.query_index if (state.query_index or 0) >= _MOST_OPTIONS else None

    def context(self, state: RankingState) -> dict[str, Any]:
        first = range(min(len(state.data.queries), _MOST_OPTIONS))
        return {"options": query_options(state, [*first, state.query_index or 0])}

    def kernel_slots(self, state: RankingState) -> Slots:
        return {"query": query_value(state)}

    def picture(self, state: RankingState) -> Caption:
        shown = self.context(state)["options"][self.kernel_slots(state)["query"]]
        return Caption(title=f"Showing {shown}", is_banner=True)

    def act(self, model: Model[RankingState], state: RankingState, action: str, value: Any) -> None:
        select_query(model, state, value["query"])
