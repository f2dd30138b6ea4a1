"""Read ranked rows, with their queries and how much is relevant to each."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Numbers
from .._core.messages import listed, one_of
from .._core.notes import Note
from .._data.columns.arrays import LARGEST_EXACT_INTEGER, holds_several, plain_cell
from .._data.columns.batches import is_nested
from .._data.columns.containers import Column, Index, single_column
from .._data.columns.numbers import read_floats, read_scores
from .._data.columns.pairing import (
    check_pairing,
    name_rows,
    read_column,
    read_columns,
    require_given,
)
from .._data.columns.table import Table
from .._data.labels import Coded, code_labels, plain_label, read_digits
from .._data.notices import note_input
from .._data.ranking import RankingData
from .._data.source_rows import SourceRows
from .arguments import read_whole_number
from .classes.mismatches import IGNORED
from .reading import keep_complete


def read_ranking_data(
    y_true: Any,
    y_score: Any,
    query: Any,
    data: Any,
    n_relevant: Any,
    missing: str,
    name: str | None,
) -> RankingData:
    one_of("missing", missing, ("raise", "drop"))
    require_given(y_true=y_true, y_score=y_score)
    if query is None:
        _refuse_a_list_per_query(y_true)
    table = None if data is None else Table(data)
    given = read_columns({"y_true": y_true, "y_score": y_score, "query": query}, table)
    columns = {argument: single_column(argument, column) for argument, column in given.items()}
    index = columns["y_true"].index
    numbers = {
        "y_true": _read_relevance(columns["y_true"]),
        "y_score": read_scores(columns["y_score"]),
    }
    coded = Coded(np.zeros(len(index), dtype=np.int8), [0])
    if query is not None:
        coded = read_digits({"query": code_labels("query", columns["query"])})["query"]
    query_name = None if query is None else columns["query"].name
    if _is_by_row(n_relevant, index, coded, query_name):
        numbers["n_relevant"] = _read_totals_by_row(n_relevant, index, table)
    gaps = {argument: np.isnan(values) for argument, values in numbers.items()}
    gaps["query"] = coded.codes < 0
    if missing == "raise" and (is_unjudged := gaps["y_true"] & ~gaps["y_score"]).any():
        raise ValueError(
            f"y_true is missing in {name_rows(index, is_unjudged)}. For results that were never "
            "judged, fill in 0. missing='drop' leaves them out, which moves the others up."
        )
    is_kept, dropped = keep_complete(gaps, "y_score", missing, index, table)
    if is_kept is not None:
        coded = coded.keep(is_kept)
        numbers = {a: values[is_kept] for a, values in numbers.items()}

    gains = numbers["y_true"].astype(np.float64)
    queries = list(coded.values)
    if "n_relevant" in numbers:
        n_relevant = _totals_in_column(numbers["n_relevant"], coded)
    totals = None if n_relevant is None else _read_totals(n_relevant, queries)
    found = np.bincount(coded.codes[gains > 0], minlength=len(queries))
    absent = np.zeros_like(found) if totals is None else totals - found
    if (absent < 0).any():
        short = int(np.argmax(absent < 0))
        raise ValueError(
            f"n_relevant is {found[short] + absent[short]} for the query {queries[short]!r}, but "
            f"{found[short]} of its rows are relevant. Count the retrieved ones too."
        )
    return RankingData(
        name=name,
        dropped=dropped,
        queries=queries,
        codes=coded.codes,
        gains=gains,
        scores=numbers["y_score"],
        unretrieved=(np.arange(len(queries)), np.ones(len(queries)), absent),
        source_rows=SourceRows(index, table).keep(is_kept),
    )


def _refuse_a_list_per_query(y_true: Any) -> None:
    """Keep lists that may be one a query from being joined into a single ranking."""
    has_lists = is_nested(y_true) or len(getattr(y_true, "shape", ())) == 2
    if has_lists and not isinstance(y_true, pd.DataFrame) and any(len(row) > 1 for row in y_true):
        raise ValueError(
            "y_true holds several lists, but there is no query. For a list per query, pass "
            "query=[n for n, row in enumerate(y_true) for _ in row], and join y_true and y_score "
            "with numpy.concatenate."
        )


def _read_relevance(column: Column) -> Numbers:
    try:
        gains = read_floats("y_true", column)
    except ValueError as error:
        raise ValueError(
            "y_true must give each row's relevance: True or False, or a grade with 0 for none. "
            f"For words, compare first, as in y_true == 'relevant'. {error}"
        ) from None
    if (is_negative := gains < 0).any():
        fix = (
            f"{IGNORED} usually marks rows to ignore, such as padding. Leave those rows out."
            if (gains[is_negative] == IGNORED).all()
            else "Use 0 for an item that is not relevant, for example with .clip(0), and leave "
            "out rows that are only padding. Check too that the scores come second."
        )
        raise ValueError(f"y_true is negative in {name_rows(column.index, is_negative)}. {fix}")
    return gains


def _is_by_row(n_relevant: Any, index: Index, queries: Coded, query_name: object) -> bool:
    """Tell a total for each row from a total for each query. A Series can hold either."""
    if not isinstance(n_relevant, pd.Series):
        return isinstance(n_relevant, str) or holds_several(n_relevant)
    keys = n_relevant.index
    if len(keys) != len(index) or (keys.name is not None and keys.name == query_name):
        return False
    if not (keys.is_unique and pd.Index(queries.values, tupleize_cols=False).isin(keys).all()):
        return True
    if len(queries.values) == len(index):
        return keys.equals(index)
    if (n_relevant.groupby(queries.codes).nunique() <= 1).all():
        return True
    note_input(
        Note(
            "",
            python="n_relevant has a value for each row, but they vary within a query, so its "
            "index was read as the queries. If that is right, pass n_relevant.to_dict().",
            view="The numbers of relevant items were matched to the queries by their index.",
        )
    )
    return False


def _read_totals_by_row(n_relevant: Any, index: Index, table: Table | None) -> Numbers:
    column = read_column("n_relevant", n_relevant, table)
    if len(column) != len(index):
        raise TypeError(
            f"n_relevant has {len(column):,} values for {len(index):,} rows. Pass a number, a dict "
            "of query to number, or a value per row."
        )
    if isinstance(n_relevant, pd.Series):
        check_pairing({"y_true": index, "n_relevant": column.index})
    return read_floats("n_relevant", column)


def _totals_in_column(totals: Numbers, coded: Coded) -> dict[Any, float]:
    by_query = np.zeros(len(coded.values))
    by_query[coded.codes] = totals
    if (differs := by_query[coded.codes] != totals).any():
        raise ValueError(
            f"n_relevant varies within the query {coded.values[coded.codes[differs.argmax()]]!r}. "
            "Give all of a query's rows the same total."
        )
    return dict(zip(coded.values, by_query.tolist(), strict=True))


def _read_totals(n_relevant: Any, queries: list[Any]) -> Numbers:
    """Give a total for each query. Queries that retrieved nothing are added to the list."""
    if not isinstance(n_relevant, Mapping | pd.Series):
        return np.full(len(queries), _read_total("n_relevant", n_relevant))
    totals = {plain_label(query): total for query, total in n_relevant.items()}
    if lacking := [query for query in queries if query not in totals]:
        raise ValueError(
            f"n_relevant lacks {listed(lacking)}. It has {listed(list(totals)) or 'nothing'}. "
            "Give a total for every query."
        )
    known = set(queries)
    queries.extend(query for query in totals if query not in known)
    return np.array([_read_total(f"n_relevant[{query!r}]", totals[query]) for query in queries])


def _read_total(argument: str, given: object) -> int:
    total = read_whole_number(argument, plain_cell(given), at_least=0)
    if total > LARGEST_EXACT_INTEGER:
        raise ValueError(f"{argument} is {given!r}. Pass a count of items, and not an id.")
    return total
