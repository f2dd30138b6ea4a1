"""A query's results, and every query's metrics, as tables."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ...._core.counts import Numbers
from ...._core.ranking_metrics import find_ranking_metric
from ...._models.comparison import member_name
from ...._models.model import Model
from ...._models.ranking import RankingSnapshot
from ...numerals import value_texts
from ...pager import Pager, smallest_first
from ...panel import Slots, render
from ..rows import Listing, RowsPanel
from .cutoff import select_query

_COLUMNS = ("precision", "recall", "ndcg", "average_precision")


class ResultsPanel(RowsPanel[RankingSnapshot]):
    """The selected query's results, best first; the first query's until one is selected."""

    def listing(self, state: RankingSnapshot) -> Listing:
        sample, code = state.sample, state.code or 0
        query = f" for {member_name(sample.queries[code])}" if len(sample.queries) > 1 else ""
        return Listing(f"results{query}", np.arange(sample.lengths[code]))

    def fetch(
        self, state: RankingSnapshot, page: Numbers
    ) -> tuple[pd.DataFrame, Mapping[str, Numbers | None]]:
        places = state.sample.places(state.code or 0)[page]
        return state.sample.take(places), {
            "rank": page + 1,
            "relevant?": np.where(state.sample.gains[places] > 0, "● yes", "○ no"),
            "in the top k?": np.where(page < state.k, "yes", "no"),
        }


class QueriesPanel(RowsPanel[RankingSnapshot]):
    """Each query's metrics, the worst served first. A query's name selects it."""

    needs_kernel = True

    def held(self, state: RankingSnapshot) -> Slots:
        sample, metrics = state.sample, list(map(find_ranking_metric, _COLUMNS))
        (top,) = sample.lists.tops(np.array([state.k]))
        columns = [metric.function(top) for metric in metrics]
        span = self.pager.span(len(sample.queries))
        page = smallest_first(np.nan_to_num(columns[-1], nan=2), span.stop)[span]
        table = render(
            "queries",
            labels=[f"{m.label} at {state.k}" if m.depends_on_k else m.label for m in metrics],
            queries=[(place, member_name(sample.queries[place])) for place in page.tolist()],
            relevant=sample.lists.relevant[page].tolist(),
            columns=[value_texts(column[page]) for column in columns],
        )
        noun = "queries, lowest average precision first"
        return {"table": table, **Pager.slots(span, len(sample.queries), noun)}

    def act(self, model: Model[RankingSnapshot], action: str, value: Any) -> None:
        if action == "open":
            select_query(model, value)
        else:
            super().act(model, action, value)
