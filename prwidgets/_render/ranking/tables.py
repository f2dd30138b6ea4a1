"""A query's results, and every query's metrics, as tables."""

from typing import Any

import numpy as np

from ..._core.counts import Numbers
from ..._core.grouping import smallest_first
from ..._core.messages import key_text, member_name
from ..._core.ranking import ranks_within
from ..._core.ranking_metrics import find_ranking_metric
from ..._models.model import Model
from ..._models.ranking.state import RankingState
from ..panel import KernelPanel, Saved, Slots
from ..panels.pager import Pager
from ..panels.row_lists import Listing, RowPage
from ..panels.rows import RowsPanel
from ..templating import render
from ..text.numerals import value_texts
from .cutoff import select_query

_COLUMNS = ("precision", "recall", "ndcg", "average_precision")
_QUERIES_IN_A_PAGE, _QUERIES_IN_A_FILE = 10, 20


def worst_queries(average_precisions: Numbers, count: int) -> Numbers:
    # An undefined average precision counts as 2, so that those queries come last.
    return smallest_first(np.nan_to_num(average_precisions, nan=2), count)


class ResultsPanel(RowsPanel[RankingState]):
    """The selected query's results, best first; the first query's until one is selected."""

    def listing(self, state: RankingState) -> Listing:
        data = state.data
        query_index = state.query_index or 0
        results = data.results_of(query_index)

        def fetch(span: slice) -> RowPage:
            page = results[span]
            ranks = np.arange(span.start, span.stop) + 1
            extras = {
                "rank": ranks,
                "relevant?": np.where(data.gains[page] > 0, "● yes", "○ no"),
                "in the top k?": np.where(ranks <= state.k, "yes", "no"),
            }
            return RowPage(data.take(page), extras, {})

        query = f" for {member_name(data.queries[query_index])}" if len(data.queries) > 1 else ""
        return Listing(f"results{query}", len(results), fetch)


class MistakesPanel(RowsPanel[RankingState]):
    """Of all the queries: wrong results in the top k, or else relevant ones below it."""

    def __init__(self, *, is_in_top: bool) -> None:
        super().__init__()
        self.is_in_top = is_in_top

    def listing(self, state: RankingState) -> Listing:
        data = state.data
        codes = data.codes[data.order]
        ranks = ranks_within(codes, len(data.queries))
        is_in_top = ranks <= state.k
        is_relevant = data.gains[data.order] > 0
        found = np.flatnonzero((is_in_top == self.is_in_top) & (is_relevant != self.is_in_top))
        found = found[np.argsort(ranks[found], kind="stable")]

        def fetch(span: slice) -> RowPage:
            page = found[span]
            queries = np.array([member_name(data.queries[code]) for code in codes[page]])
            extras = {"for the query": queries, "rank": ranks[page].astype(int)}
            return RowPage(data.take(data.order[page]), extras, {})

        noun = "results in the top k that are not relevant"
        if not self.is_in_top:
            noun = "relevant results below the top k"
        return Listing(f"{noun}, best rank first", len(found), fetch)


class QueriesPanel(KernelPanel[RankingState]):
    """Each query's metrics, the worst served first. A query's name selects it."""

    template = "rows"
    styles = ("form", "table", "rows")
    waits_for_moves = True

    def __init__(self) -> None:
        self.pager = Pager(_QUERIES_IN_A_PAGE)

    def saved(self, model: Any, state: RankingState, *, with_rows: bool) -> Saved:
        if not with_rows:
            return Saved(self, shows_rows=True)
        longer = QueriesPanel()
        longer.pager = Pager(_QUERIES_IN_A_FILE)
        still = longer.markup(state, "page", longer.frame(state))
        return Saved(self, stills=[still], shows_rows=True)

    def context(self, state: RankingState) -> dict[str, Any]:
        return {
            "outcomes": {},
            "orders": {},
            "member_names": None,
            "page_size": _QUERIES_IN_A_PAGE,
            "has_tools": False,
            "searched": "queries" if len(state.data.queries) > _QUERIES_IN_A_PAGE else "",
        }

    def kernel_slots(self, state: RankingState) -> Slots:
        data = state.data
        metrics = list(map(find_ranking_metric, _COLUMNS))
        columns = state.by_query(metrics)
        found = np.arange(len(data.queries))
        if self.pager.search:
            found = found[self.pager.find(map(key_text, data.queries))]
        span = self.pager.span(len(found))
        page = found[worst_queries(columns[-1][found], span.stop)[span]]
        table = render(
            "queries",
            labels=[f"{m.label} at {state.k}" if m.depends_on_k else m.label for m in metrics],
            queries=[(index, member_name(data.queries[index])) for index in page.tolist()],
            relevant=data.lists.relevant[page].tolist(),
            columns=[value_texts(column[page]) for column in columns],
        )
        noun = "queries, lowest average precision first"
        return {"table": table, **self.pager.searched_slots(len(found), len(data.queries), noun)}

    def act(self, model: Model[RankingState], state: RankingState, action: str, value: Any) -> None:
        if action == "open":
            select_query(model, state, value)
        else:
            self.pager.act(action, value)
