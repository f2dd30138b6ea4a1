"""The data of a ranking."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Floats, Numbers
from .._core.messages import did_you_mean, listed
from .._core.ranking import Hits, Lists, rank_rows
from .base import Data
from .labels import plain_label
from .source_rows import SourceRows


@dataclass(frozen=True, kw_only=True, eq=False)
class RankingData(Data):
    """Retrieved rows, each with its query's index in `queries`, a relevance and a score."""

    queries: list[Any]
    codes: Numbers
    gains: Floats
    scores: Numbers
    # The relevant items that were never retrieved: a query, a gain and how many of them.
    unretrieved: tuple[Numbers, Floats, Numbers]
    source_rows: SourceRows

    @cached_property
    def lengths(self) -> Numbers:
        return np.bincount(self.codes, minlength=len(self.queries))

    @cached_property
    def order(self) -> Numbers:
        return rank_rows(self.codes, self.scores, len(self.queries))

    @cached_property
    def lists(self) -> Lists:
        found = Hits.among(self.gains[self.order], self.lengths)
        return Lists.of(found, *self.unretrieved, count=len(self.queries))

    def code(self, query: Any) -> int:
        if np.ndim(query) or plain_label(query) not in self.queries:
            raise ValueError(
                f"There is no query {query!r}. The queries are {listed(self.queries)}."
                + did_you_mean(query, self.queries)
            )
        return self.queries.index(plain_label(query))

    def results_of(self, code: int) -> Numbers:
        """Give a query's rows, best first."""
        end = int(self.lengths[: code + 1].sum())
        return self.order[end - self.lengths[code] : end]

    def take(self, indices: Numbers) -> pd.DataFrame:
        def passed() -> dict[str, Any]:
            return {"y_true": self.gains[indices], "y_score": self.scores[indices]}

        return pd.DataFrame(self.source_rows.take(indices, passed, as_pandas=True))

    def to_stored(self) -> dict[str, Any]:
        kept = ("name", "dropped", "queries", "codes", "gains", "scores", "unretrieved")
        return {field: getattr(self, field) for field in kept} | {
            "origin": self.source_rows.to_stored()
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "RankingData":
        fields: dict[str, Any] = dict(stored)
        return cls(source_rows=SourceRows.from_stored(fields.pop("origin")), **fields)
