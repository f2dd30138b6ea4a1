"""The model of search results."""

import math
from collections.abc import Iterable
from typing import Any, Literal, Self

import pandas as pd

from ..._core.messages import checks_keywords
from ..._core.metrics.table import metric_names
from ..._core.ranking_metrics import find_ranking_metric
from ..._core.report import average, fill_undefined
from ..._data.notices import warn
from ..._data.ranking import RankingData
from ..._decisions.rules import TopK
from ..._inputs.arguments import read_whole_number, read_zero_division
from ..._inputs.doubts import doubtful_ranking
from ..._inputs.rankings import read_ranking_data
from ..._inputs.search_results import read_search_results
from ..model import Model, keeps_input_notes
from ..storage import Stored
from ..traits import ControlTrait, StateTrait
from .state import RankingState


def _check_k(_: object, value: object) -> int:
    k = read_whole_number("k", value, at_least=1)
    if k > 2**53:
        raise ValueError(f"k is {value!r}. Pass a rank, such as 10.")
    return k


def _check_selection(state: RankingState, value: object) -> Any:
    return None if value is None else state.data.queries[state.data.code(value)]


class RankingEvaluation(Model[RankingState]):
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

    k = ControlTrait(_check_k, doc="How many of the top results count as retrieved.")
    selection = StateTrait(_check_selection, doc="The query on show, or None for the mean of all.")

    @checks_keywords
    @keeps_input_notes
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
        read = read_ranking_data(y_true, y_score, query, data, n_relevant, missing, name)
        warn(doubtful_ranking(read, k))
        self._start(RankingState(data=read, rule=TopK(k), start=TopK(k)))

    @classmethod
    @checks_keywords
    @keeps_input_notes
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
        data = read_search_results(qrels, run, name)
        warn(doubtful_ranking(data, k))
        evaluation: Self = cls.__new__(cls)
        evaluation._start(RankingState(data=data, rule=TopK(k), start=TopK(k)))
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
        asked, fill = metric_names(names), read_zero_division(zero_division)
        columns = self._state.by_query([find_ranking_metric(name) for name in asked])
        return pd.DataFrame(
            {n: fill_undefined(values, fill) for n, values in zip(asked, columns, strict=True)},
            index=pd.Index(self._state.data.queries, name="query"),
        )

    def __repr__(self) -> str:
        data = self._state.data
        parts = [] if data.name is None else [repr(data.name)]
        count = len(data.queries)
        parts += [f"{count:,} {'query' if count == 1 else 'queries'}", f"k={self.k}"]
        parts += [f"{n}={value:.4g}" for n, value in self.metrics(["precision", "recall"]).items()]
        return f"RankingEvaluation({', '.join(parts)})"

    def _to_stored(self) -> Stored:
        state = self._state
        settings = {"k": state.k, "start": state.start.k, "selection": state.selection}
        return {"sample": state.data.to_stored(), "settings": settings}

    def _from_stored(self, stored: Stored) -> None:
        settings = stored["settings"]
        state = RankingState(
            data=RankingData.from_stored(stored["sample"]),
            rule=TopK(settings["k"]),
            start=TopK(settings["start"]),
            selection=settings["selection"],
        )
        self._start(state)
