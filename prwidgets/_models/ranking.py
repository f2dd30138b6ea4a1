"""The model of search results."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from .._core.metrics import metric_names
from .._core.ranking import Lists
from .._core.ranking_metrics import find_ranking_metric
from .._core.report import average, fill_undefined
from .._core.spelling import checks_keywords
from .._inputs.arguments import read_whole_number, read_zero_division
from .._inputs.doubts import doubtful_ranking
from .._inputs.notices import warn
from .._inputs.rankings import read_ranked_sample
from .._inputs.samples.ranked_sample import RankedSample
from .._inputs.search_results import read_search_results
from .model import Mirror, Model, State


@dataclass(frozen=True, kw_only=True, eq=False)
class RankingSnapshot(State):
    """What a `RankingEvaluation` publishes to its views."""

    sample: RankedSample
    k: int
    selection: Any = None

    @property
    def position(self) -> float:
        return float(self.k)

    @property
    def basis(self) -> object:
        return self.selection

    @cached_property
    def code(self) -> int | None:
        """The place of the one query on show, or None for the mean of several."""
        if self.selection is None:
            return 0 if len(self.sample.queries) == 1 else None
        return self.sample.code(self.selection)

    @property
    def lists(self) -> Lists:
        return self.sample.lists if self.code is None else self.sample.lists.of_query(self.code)


def _check_k(_: object, value: object) -> int:
    k = read_whole_number("k", value, at_least=1)
    if k > 2**53:
        raise ValueError(f"k is {value!r}. Pass a rank, such as 10.")
    return k


def _check_selection(snapshot: RankingSnapshot, value: object) -> Any:
    return None if value is None else snapshot.sample.queries[snapshot.sample.code(value)]


class RankingEvaluation(Model[RankingSnapshot]):
    """Ranked results, their relevance, and how many of the top ones count as retrieved.

    Each query's rows are ranked by falling score. Tied rows keep the order in which they came.

    Parameters
    ----------
    y_true : array-like or column name
        Each row's relevance: a boolean, or a grade with 0 for none. Only nDCG uses the grades.
    y_score : array-like or column name
    query : array-like or column name, optional
        By default all the rows are one list.
    data : pandas, Polars or PyArrow table, optional
    n_relevant : int, dict of query to int, array-like or column name, optional
        How many items are relevant, counting those never retrieved, which get a grade of 1.
        By default there are none beyond the rows.
    k : int, default 10
    missing, name
        As for `Evaluation`.

    Attributes
    ----------
    k : int
        Writable and observable.
    selection : query or None
        The query that the views show; None for the mean of all. Writable and observable.

    Examples
    --------
    >>> import prwidgets as prw
    >>> search = prw.RankingEvaluation([1, 0, 1, 0], [9, 7, 4, 1], n_relevant=4, k=2)
    >>> search.metrics(["precision", "recall"]).to_dict()
    {'precision': 0.5, 'recall': 0.25}
    """

    _how_to_make = "prw.RankingEvaluation(y_true, y_score, query=query)"
    _position_trait = "k"

    k = Mirror(_check_k, doc="How many of the top results count as retrieved.")
    selection = Mirror(_check_selection, doc="The query on show, or None for the mean of all.")

    @checks_keywords
    def __init__(
        self,
        y_true: Any,
        y_score: Any,
        *,
        query: Any = None,
        data: Any = None,
        n_relevant: Any = None,
        k: int = 10,
        missing: Literal["raise", "drop"] = "raise",
        name: str | None = None,
    ) -> None:
        k = _check_k(None, k)
        sample = read_ranked_sample(y_true, y_score, query, data, n_relevant, missing, name)
        warn(doubtful_ranking(sample, k))
        self._start(RankingSnapshot(sample=sample, k=k, start=k))

    @classmethod
    @checks_keywords
    def from_trec(cls, qrels: Any, run: Any, *, k: int = 10, name: str | None = None) -> Self:
        """Read judgements and results by query and document, as TREC has them.

        As in ``trec_eval -c``, ties go by document id, descending; an unjudged document is not
        relevant; and a judged query with no results scores 0.

        Parameters
        ----------
        qrels, run : path, open file, nested dicts or table
            Files are in TREC's format, or for `qrels` in BEIR's. Dicts go from query to document
            to number. A table has the columns ``query``, ``document``, and ``relevance`` or
            ``score``, or those of ir_datasets or PyTerrier.
        k : int, default 10
        name : str, optional

        Returns
        -------
        RankingEvaluation

        Examples
        --------
        >>> import prwidgets as prw
        >>> from io import StringIO
        >>> qrels, run = StringIO("7 0 a 1"), StringIO("7 Q0 a 1 2.5 mine")
        >>> prw.RankingEvaluation.from_trec(qrels, run, k=1)
        RankingEvaluation(1 query, k=1, precision=1, recall=1)
        """
        k = _check_k(None, k)
        sample = read_search_results(qrels, run, name)
        warn(doubtful_ranking(sample, k))
        evaluation: Self = cls.__new__(cls)
        evaluation._start(RankingSnapshot(sample=sample, k=k, start=k))
        return evaluation

    @checks_keywords
    def metrics(
        self, names: str | Iterable[str] | None = None, *, zero_division: float = math.nan
    ) -> "pd.Series[float]":
        """Compute the mean of each metric over all the queries.

        Parameters
        ----------
        names : str or list of str, optional
            ``precision``, ``recall``, F scores, ``hit_rate`` and ``ndcg`` are at k.
            ``average_precision``, ``r_precision`` and ``reciprocal_rank`` use the whole list. By
            default precision, recall and F1.
        zero_division : {nan, 0, 1}, default nan
            The value for a query with nothing relevant. The mean leaves NaN out; trec_eval uses 0.

        Returns
        -------
        pandas.Series

        Examples
        --------
        >>> import prwidgets as prw
        >>> search = prw.RankingEvaluation([1, 0, 0, 1], [2, 1, 2, 1], query=["a", "a", "b", "b"])
        >>> search.metrics("reciprocal_rank").item()
        0.75
        """
        table = self.metrics_by_query(names, zero_division=zero_division)
        return pd.Series(average(table.to_numpy(dtype=float)), index=table.columns, dtype=float)

    @checks_keywords
    def metrics_by_query(
        self, names: str | Iterable[str] | None = None, *, zero_division: float = math.nan
    ) -> pd.DataFrame:
        """Compute metrics for each query.

        Parameters
        ----------
        names, zero_division
            As for `metrics`.

        Returns
        -------
        pandas.DataFrame
            A row per query.

        Examples
        --------
        >>> import prwidgets as prw
        >>> search = prw.RankingEvaluation([1, 0, 0, 1], [2, 1, 2, 1], query=["a", "a", "b", "b"])
        >>> search.metrics_by_query("reciprocal_rank")["reciprocal_rank"].to_dict()
        {'a': 1.0, 'b': 0.5}
        """
        sample, fill = self._snapshot.sample, read_zero_division(zero_division)
        metrics = {name: find_ranking_metric(name) for name in metric_names(names)}
        (top,) = sample.lists.tops(np.array([self.k]))
        return pd.DataFrame(
            {name: fill_undefined(metric.function(top), fill) for name, metric in metrics.items()},
            index=pd.Index(sample.queries, name="query"),
        )

    def __repr__(self) -> str:
        sample = self._snapshot.sample
        parts = [] if sample.name is None else [repr(sample.name)]
        count = len(sample.queries)
        parts += [f"{count:,} {'query' if count == 1 else 'queries'}", f"k={self.k}"]
        parts += [f"{n}={value:.4g}" for n, value in self.metrics(["precision", "recall"]).items()]
        return f"RankingEvaluation({', '.join(parts)})"

    def _to_stored(self) -> dict[str, Any]:
        state = self._snapshot
        settings = {name: getattr(state, name) for name in ("k", "start", "selection")}
        return {"sample": state.sample.to_stored(), "settings": settings}

    def _from_stored(self, stored: dict[str, Any]) -> None:
        sample = RankedSample.from_stored(stored["sample"])
        self._start(RankingSnapshot(sample=sample, **stored["settings"]))
