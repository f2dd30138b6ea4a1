"""Read predictions that each match a relevant item or do not."""

from collections.abc import Mapping, Sized
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Mask, Numbers
from .._core.messages import counted, listed
from .._data.columns.containers import Column, single_column
from .._data.columns.numbers import read_scores
from .._data.columns.pairing import look_up, name_rows, read_columns, require_given
from .._data.columns.table import Table
from .._data.labels import Classes, plain_label
from .._data.matches import MatchData
from .._data.rows import Rows
from .._data.source_rows import SourceRows
from .arguments import read_whole_number

_ONCE_EACH = "An item can be matched once: mark any further prediction of it as no match."


def read_match_data(
    is_match: Any, y_score: Any, *, n_relevant: Any, data: Any, cluster: Any, name: str | None
) -> MatchData:
    require_given(is_match=is_match, y_score=y_score)
    table = None if data is None else Table(data)
    columns = _columns({"is_match": is_match, "y_score": y_score, "cluster": cluster}, table)
    matches, scores = _read_matches(columns["is_match"]), _read_match_scores(columns["y_score"])
    clusters = unscored_clusters = None
    if cluster is None:
        unscored = _unscored(n_relevant, int(np.count_nonzero(matches)))
    else:
        clusters, unscored_clusters = _by_cluster(columns["cluster"], matches, n_relevant)
        unscored = len(unscored_clusters)
    if not len(scores) + unscored:
        raise ValueError("There are no predictions, and n_relevant is 0. Pass some of either.")
    source = SourceRows(columns["is_match"].index, table)
    return MatchData(
        classes=Classes("relevant", "not relevant"),
        name=name,
        rows=Rows(
            is_positive=matches, scores=scores, weights=None, clusters=clusters, source_rows=source
        ),
        unscored=unscored,
        unscored_clusters=unscored_clusters,
    )


def _columns(arguments: Mapping[str, Any], table: Table | None) -> dict[str, Column]:
    found = {a: look_up(a, given, table) for a, given in arguments.items() if given is not None}
    # A model that predicts nothing has missed everything, which is a result like any other.
    if all(isinstance(values, Sized) and not len(values) for values in found.values()):
        return {argument: pd.Series([], dtype=float) for argument in found}
    return {a: single_column(a, column) for a, column in read_columns(found, table).items()}


def _read_matches(column: Column) -> Mask:
    if (is_odd := ~column.astype(object).isin([0, 1]).to_numpy()).any():
        raise ValueError(
            f"is_match holds {plain_label(column[is_odd].iloc[0])!r:.80} in "
            f"{name_rows(column.index, is_odd)}. Pass True where a prediction matches a relevant "
            "item and False where not, and then the scores."
        )
    return column.to_numpy(dtype=bool, copy=True)


def _read_match_scores(column: Column) -> Numbers:
    scores = read_scores(column.mask(column.isin([-np.inf])))
    if (is_missing := np.isnan(scores)).any():
        raise ValueError(
            f"y_score is missing in {name_rows(column.index, is_missing)}. If those items were "
            "never predicted, leave their rows out: n_relevant counts them."
        )
    return scores


def _unscored(n_relevant: object, matches: int) -> int:
    if isinstance(n_relevant, Mapping | pd.Series):
        raise TypeError(
            "n_relevant has a number for each cluster. Pass cluster= too, or their sum."
        )
    if (relevant := read_whole_number("n_relevant", n_relevant, at_least=0)) < matches:
        raise ValueError(
            f"n_relevant is {relevant:,}, but is_match is true in {counted(matches, 'row')}. "
            f"Count every relevant item, found or not. {_ONCE_EACH}"
        )
    return relevant - matches


def _by_cluster(column: Column, matches: Mask, n_relevant: object) -> tuple[Numbers, Numbers]:
    """Give the cluster of each prediction, and of each item that none matches."""
    if not isinstance(n_relevant, Mapping | pd.Series):
        raise TypeError(
            "With cluster, n_relevant must say how many relevant items each cluster has. Pass a "
            "dict, or a Series such as truth['document'].value_counts()."
        )
    if (is_missing := column.isna().to_numpy()).any():
        raise ValueError(
            f"cluster is missing in {name_rows(column.index, is_missing)}. Fill it in."
        )
    given = {
        plain_label(key): read_whole_number(f"n_relevant[{key!r}]", count, at_least=0)
        for key, count in n_relevant.items()
    }
    codes, values = pd.factorize(column)
    own = [plain_label(value) for value in values]
    spellings = {str(key): key for key in given}
    if unlike := [key for key in own if key not in given and str(key) in spellings]:
        raise ValueError(
            f"cluster has {unlike[0]!r} where n_relevant has {spellings[str(unlike[0])]!r}. Write "
            "them alike."
        )
    keys = sorted({*own, *given}, key=repr)
    places = {key: place for place, key in enumerate(keys)}
    clusters = np.array([places[key] for key in own], dtype=np.intp)[codes]
    relevant = np.array([given.get(key, 0) for key in keys], dtype=np.intp)
    unscored = relevant - np.bincount(clusters[matches], minlength=len(keys))
    if over := [key for key, count in zip(keys, unscored, strict=True) if count < 0]:
        raise ValueError(
            f"These clusters have more matches than n_relevant gives them: {listed(over)}. Check "
            f"that its keys are written as in cluster. {_ONCE_EACH}"
        )
    return clusters, np.repeat(np.arange(len(keys)), unscored)
