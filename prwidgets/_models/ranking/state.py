"""Search results at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..._core.counts import Floats, Outcome
from ..._core.ranking import Lists
from ..._core.ranking_metrics import Means, RankingMetric, means_at
from ..._data.ranking import RankingData
from ..._decisions.rules import Control, TopK
from ..._decisions.stops import Stops, rank_stops
from ..state import State

# What views follow as k moves. One pass over the queries at each stop gives them all.
_FOLLOWED = ("tp", "precision", "recall", "f1", "ndcg")


@dataclass(frozen=True, kw_only=True, eq=False)
class RankingState(State):
    """The data, how many results count as retrieved, and the selected query."""

    data: RankingData
    rule: TopK
    start: TopK
    selection: Any = None

    @property
    def k(self) -> int:
        return self.rule.k

    @property
    def settings(self) -> object:
        return self.selection

    @cached_property
    def query_index(self) -> int | None:
        """The index of the one query on show, or None for the mean of several."""
        if self.selection is None:
            return 0 if len(self.data.queries) == 1 else None
        return self.data.code(self.selection)

    @property
    def lists(self) -> Lists:
        """The ranked list of each query on show."""
        if self.query_index is None:
            return self.data.lists
        return self.data.lists.of_query(self.query_index)

    def stops(self, control: Control = "k") -> Stops:
        return self.data.remember("stops", lambda: rank_stops(int(self.data.lengths.max())))

    def means(self, name: str, ks: Floats) -> Means:
        """Summarise a metric, or the count "tp", over the queries on show at each k."""
        if name not in _FOLLOWED:
            return self._means_of_whole_lists(name, len(ks))
        # The means at the slider's stops are kept. Any other k is worked out afresh.
        stops = self.stops().values
        indices = stops.searchsorted(ks).clip(max=len(stops) - 1)
        if (stops[indices] != ks).any():
            return means_at([name], self.lists, ks.astype(int))[name]
        at_stops = self.data.remember(
            ("means", self.query_index), lambda: means_at(_FOLLOWED, self.lists, stops.astype(int))
        )
        return Means(*(column[indices] for column in at_stops[name]))

    def mean_counts(self, ks: Floats) -> dict[Outcome, Floats]:
        """Give the mean of each outcome over the queries on show. There are no true negatives."""
        tp = self.means("tp", ks).mean
        return {"tp": tp, "fp": self.mean_retrieved(ks) - tp, "fn": self.lists.relevant.mean() - tp}

    def mean_retrieved(self, ks: Floats) -> Floats:
        """Give the mean number of results in the top k, which is less than k if a list is short."""
        lengths = self.data.lengths
        lengths = np.sort(lengths) if self.query_index is None else lengths[[self.query_index]]
        short_lists = lengths.searchsorted(ks)
        in_short_lists = np.append([0], np.cumsum(lengths))[short_lists]
        in_full_lists = ks * (len(lengths) - short_lists)
        return np.asarray((in_short_lists + in_full_lists) / len(lengths))

    def _means_of_whole_lists(self, name: str, repeats: int) -> Means:
        """Summarise a metric that is the same at every k."""
        any_k = np.ones(1, dtype=int)
        once = self.data.remember(
            (name, self.query_index), lambda: means_at([name], self.lists, any_k)[name]
        )
        return Means(*(column.repeat(repeats) for column in once))

    def by_query(self, metrics: Sequence[RankingMetric]) -> list[Floats]:
        """Give each metric's value for every query, selected or not."""
        (top,) = self.data.lists.tops(np.array([self.k]))
        return [metric.function(top) for metric in metrics]
