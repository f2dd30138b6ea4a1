"""The data of a ranking, and how it is read."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from ..._core.counts import Floats, Numbers
from ..._core.ranking import Hits, Lists, rank_rows, ranks_within
from ..._core.spelling import did_you_mean, listed, one_of
from ..arguments import read_whole_number
from ..columns import Index, name_rows, read_columns, single_column
from ..labels import Coded, code_labels, plain_label
from ..numbers import read_floats
from ..reading import complete_rows, require_given
from ..table import Table
from .origin import Origin
from .sample import Described


@dataclass(frozen=True, kw_only=True, eq=False)
class RankedSample(Described):
    """Retrieved rows, each with its query's place in `queries`, a relevance and a score."""

    queries: list[Any]
    codes: Numbers
    gains: Floats
    scores: Numbers
    # The relevant items that were never retrieved: a query, a gain and how many of them.
    unretrieved: tuple[Numbers, Floats, Numbers]
    origin: Origin

    @cached_property
    def lengths(self) -> Numbers:
        return np.bincount(self.codes, minlength=len(self.queries))

    @cached_property
    def order(self) -> Numbers:
        return rank_rows(self.codes, self.scores, len(self.queries))

    @cached_property
    def lists(self) -> Lists:
        count, order = len(self.queries), self.order
        is_hit = (self.gains > 0)[order]
        codes = np.repeat(np.arange(count), self.lengths)
        found = Hits(codes[is_hit], ranks_within(codes, count)[is_hit], self.gains[order[is_hit]])
        absent, gains, repeats = self.unretrieved
        query = np.append(found.query, absent.repeat(repeats))
        ideal = Hits.best_first(query, np.append(found.gain, gains.repeat(repeats)), count)
        return Lists(found, ideal, np.bincount(query, minlength=count))

    def code(self, query: Any) -> int:
        if np.ndim(query) or plain_label(query) not in self.queries:
            raise ValueError(
                f"There is no query {query!r}. The queries are {listed(self.queries)}."
                + did_you_mean(query, self.queries)
            )
        return self.queries.index(plain_label(query))

    def places(self, code: int) -> Numbers:
        """Give a query's rows, best first."""
        end = int(self.lengths[: code + 1].sum())
        return self.order[end - self.lengths[code] : end]

    def take(self, places: Numbers) -> pd.DataFrame:
        def passed() -> dict[str, Any]:
            return {"y_true": self.gains[places], "y_score": self.scores[places]}

        return pd.DataFrame(self.origin.take(places, passed, as_pandas=True))

    def to_stored(self) -> dict[str, Any]:
        kept = ("name", "dropped", "queries", "codes", "gains", "scores", "unretrieved")
        return {field: getattr(self, field) for field in kept} | {"origin": self.origin.to_stored()}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "RankedSample":
        fields: dict[str, Any] = stored | {"origin": Origin.from_stored(stored["origin"])}
        return cls(**fields)


def read_ranked_sample(
    y_true: Any,
    y_score: Any,
    query: Any,
    data: Any,
    n_relevant: Any,
    missing: str,
    name: str | None,
) -> RankedSample:
    one_of("missing", missing, ("raise", "drop"))
    require_given(y_true=y_true, y_score=y_score)
    table = None if data is None else Table(data)
    total_column = n_relevant if isinstance(n_relevant, str) else None
    arguments = {"y_true": y_true, "y_score": y_score, "query": query, "n_relevant": total_column}
    columns = {a: single_column(a, c) for a, c in read_columns(arguments, table).items()}
    index = columns["y_true"].index
    numbers = {
        "y_true": _read_relevance(columns["y_true"]),
        "y_score": read_floats("y_score", columns["y_score"]),
    }
    if total_column is not None:
        numbers["n_relevant"] = read_floats("n_relevant", columns["n_relevant"])
    coded = Coded(np.zeros(len(index), dtype=np.int8), [0])
    if query is not None:
        coded = code_labels("query", columns["query"])
    gaps = {argument: np.isnan(values) for argument, values in numbers.items()}
    gaps["query"] = coded.codes < 0
    is_kept, is_dropped = complete_rows(gaps, "y_score", partial(name_rows, index), missing)
    if is_kept is not None:
        coded, numbers = coded.keep(is_kept), {a: values[is_kept] for a, values in numbers.items()}

    gains, queries = numbers["y_true"].astype(np.float64), list(coded.values)
    if total_column is not None:
        n_relevant = _totals_in_column(numbers["n_relevant"], coded)
    totals = None if n_relevant is None else _read_totals(n_relevant, queries)
    found = np.bincount(coded.codes[gains > 0], minlength=len(queries))
    absent = np.zeros_like(found) if totals is None else totals - found
    for place in np.flatnonzero(absent < 0)[:1].tolist():
        raise ValueError(
            f"n_relevant is {found[place] + absent[place]} for the query {queries[place]!r}, but "
            f"{found[place]} of its rows are relevant. Count the retrieved ones too."
        )
    return RankedSample(
        name=name,
        dropped=int(np.count_nonzero(is_dropped)),
        queries=queries,
        codes=coded.codes,
        gains=gains,
        scores=numbers["y_score"],
        unretrieved=(np.arange(len(queries)), np.ones(len(queries)), absent),
        origin=Origin(index, table).keep(is_kept),
    )


def _read_relevance(column: "pd.Series[Any]") -> Numbers:
    try:
        gains = read_floats("y_true", column)
    except ValueError as error:
        raise ValueError(
            "y_true must give each row's relevance: True or False, or a grade with 0 for none. "
            f"For words, compare first, as in y_true == 'relevant'. {error}"
        ) from None
    index: Index = column.index
    if (is_negative := gains < 0).any():
        raise ValueError(
            f"y_true is negative in {name_rows(index, is_negative)}. Use 0 for an item that is "
            "not relevant, for example with .clip(0), and check that the scores come second."
        )
    return gains


def _totals_in_column(totals: Numbers, coded: Coded) -> dict[Any, float]:
    by_query = np.zeros(len(coded.values))
    by_query[coded.codes] = totals
    for row in np.flatnonzero(by_query[coded.codes] != totals)[:1]:
        raise ValueError(
            f"n_relevant varies within the query {coded.values[coded.codes[row]]!r}. "
            "Give all of a query's rows the same total."
        )
    return dict(zip(coded.values, by_query.tolist(), strict=True))


def _read_totals(n_relevant: Any, queries: list[Any]) -> Numbers:
    """Give a total for each query. Queries that retrieved nothing are added to the list."""
    if not isinstance(n_relevant, Mapping | pd.Series):
        if np.ndim(n_relevant):
            raise TypeError("n_relevant is a list. Pass a number, or a dict of query to number.")
        return np.full(len(queries), read_whole_number("n_relevant", n_relevant, at_least=0))
    totals = {plain_label(query): total for query, total in n_relevant.items()}
    if lacking := [query for query in queries if query not in totals]:
        raise ValueError(f"n_relevant lacks {listed(lacking)}. Give a total for every query.")
    known = set(queries)
    queries.extend(query for query in totals if query not in known)
    return np.array(
        [read_whole_number(f"n_relevant[{q!r}]", totals[q], at_least=0) for q in queries]
    )
