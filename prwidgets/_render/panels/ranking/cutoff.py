"""The heading and the controls of a ranking: which query, and how far down its list."""

from typing import Any

import numpy as np

from ...._core.counts import Floats
from ...._inputs.doubts import doubtful_ranking
from ...._models.comparison import member_name
from ...._models.model import Model
from ...._models.ranking import RankingSnapshot
from ...numerals import count_text, plural
from ...panel import Panel, Slots
from ...words import spoken
from ..heading import Heading, HeadingPanel
from ..slider import SliderPanel
from .means import shares_at_k

_MOST_OPTIONS = 300


def select_query(model: Model[RankingSnapshot], place: str) -> None:
    model.set_trait("selection", model._snapshot.sample.queries[int(place)] if place else None)


class RankingHeading(HeadingPanel[RankingSnapshot]):
    """The size of the data, and queries that have nothing to find or nothing to show."""

    def heading(self, state: RankingSnapshot) -> Heading:
        sample, hints = state.sample, []
        facts = [plural(len(sample.codes), "result"), f"{sample.lists.relevant.sum():,} relevant"]
        if len(sample.queries) > 1:
            facts.insert(0, f"{len(sample.queries):,} queries")
            if hopeless := np.count_nonzero(sample.lists.relevant == 0):
                hints.append(
                    f"Nothing is relevant to {hopeless:,} of the queries. They count as 0 in "
                    "precision and F1, and are left out of the other means."
                )
        if empty := np.count_nonzero(sample.lengths == 0):
            hints.append(f"{count_text(int(empty))} of the queries got no results, and count as 0.")
        if doubt := doubtful_ranking(sample, int(state.start or state.k)):
            hints.append(doubt)
        return Heading(sample.name, facts, hints)


class CutoffPanel(SliderPanel[RankingSnapshot]):
    """How many of the top results count as retrieved."""

    is_whole = True

    def __init__(self) -> None:
        super().__init__("threshold k")

    def rule(self, state: RankingSnapshot) -> str:
        return "Retrieve the top k\N{NO-BREAK SPACE}="

    def readings(self, state: RankingSnapshot, positions: Floats) -> list[str]:
        return spoken(state, positions, shares_at_k(state, positions))

    def describe(self, state: RankingSnapshot) -> str:
        return f"k={state.k}"


class QueryPanel(Panel[RankingSnapshot]):
    """A choice of one query or the mean. The table of queries reaches those that do not fit."""

    template = "query"
    styles = ("form",)

    def basis(self, state: RankingSnapshot) -> object:
        return state.code if (state.code or 0) >= _MOST_OPTIONS else None

    def context(self, state: RankingSnapshot) -> dict[str, Any]:
        queries = state.sample.queries
        places = [*range(min(len(queries), _MOST_OPTIONS)), state.code or 0]
        names = {str(place): f"the query {member_name(queries[place])}" for place in places}
        return {"options": {"": f"the mean of all {len(queries):,} queries", **names}}

    def held(self, state: RankingSnapshot) -> Slots:
        return {"query": "" if state.code is None else str(state.code)}

    def act(self, model: Model[RankingSnapshot], action: str, value: Any) -> None:
        select_query(model, value["query"])
