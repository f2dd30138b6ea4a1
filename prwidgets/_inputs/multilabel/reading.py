"""From a constructor's arguments to two-class data for each label."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..._core.counts import Mask, Numbers
from ..._core.messages import listed, one_of
from ..._core.sweep import NO_SCORE
from ..._core.threads import two_at_a_time
from ..._data.columns.containers import single_column
from ..._data.columns.numbers import check_total_weight, read_scores, read_weights
from ..._data.columns.pairing import look_up, name_rows, read_columns, require_given
from ..._data.columns.table import Table
from ..._data.labels import Classes
from ..._data.left_out import LeftOutRows
from ..._data.memory import MemoryData
from ..._data.notices import note_input
from ..._data.rows import Rows
from ..._data.source_rows import SourceRows
from ..classes.names import class_names_in, column_numbers, match_names
from ..many_classes import read_labels
from ..reading import keep_complete
from ..repeats import find_repeats, repeats_note
from ..units import code_units, refuse_a_sample_without_weights
from .columns import check_column_order, check_label_count, names_of, places_of, score_table
from .truth import LabelLists, marks_of_table, read_truth, turned_over


def read_multilabel_data(
    y_true: Any, y_score: Any, *, data: Any, labels: Any, missing: str, **optional: Any
) -> dict[Any, MemoryData]:
    """Read the labels and their scores, with any `sample_weight` and `cluster`."""
    one_of("missing", missing, ("raise", "drop", "unflagged"))
    require_given(y_true=y_true, y_score=y_score)
    table = None if data is None else Table(data)
    if optional["sample_weight"] is None:
        refuse_a_sample_without_weights(table, y_true, y_score)
    given = {
        "y_true": look_up("y_true", y_true, table),
        "y_score": look_up("y_score", y_score, table),
    }
    scored = score_table(given["y_score"])
    truth = read_truth(given["y_true"], scored.shape[1])
    # Only the lengths and the indexes of these two are paired here.
    stand_ins = {
        "y_true": _stand_in(given["y_true"], truth),
        "y_score": _stand_in(given["y_score"], scored),
    }
    columns = read_columns(stand_ins | optional, table)
    index = columns["y_true"].index
    labels = _choose_labels(truth, scored) if labels is None else read_labels(labels)
    check_label_count("labels", len(labels))

    if isinstance(truth, LabelLists) and None in truth.rows and missing != "drop":
        raise ValueError(
            f"y_true is missing in {name_rows(index, np.array([r is None for r in truth.rows]))}. "
            "If a blank means no labels, put [] there, as column.fillna('').str.split(',') does. "
            "If nobody labelled those rows, pass missing='drop'."
        )
    scores = _scores_by_label(_chosen("y_score", scored, labels).set_axis(index))
    if isinstance(truth, LabelLists):
        is_true, is_unknown = truth.marks(labels, unused=_own_names(scored))
    else:
        is_true, is_unknown = marks_of_table(_chosen("y_true", truth, labels).set_axis(index))
    if names_of(scored).is_unnamed or (
        isinstance(truth, pd.DataFrame) and names_of(truth).is_unnamed
    ):
        check_column_order(labels, is_true, scores)
    by_row: dict[str, Numbers] = {}
    if "sample_weight" in columns:
        by_row["sample_weight"] = read_weights(
            single_column("sample_weight", columns["sample_weight"])
        )
    if "cluster" in columns:
        by_row["cluster"] = code_units("cluster", single_column("cluster", columns["cluster"]))
    every = Rows(
        is_positive=is_true[0],
        weights=by_row.get("sample_weight"),
        clusters=by_row.get("cluster"),
        source_rows=SourceRows(index, table),
    )
    if missing == "unflagged":
        is_blank = (
            np.zeros(len(index), dtype=bool) if is_unknown is None else is_unknown.all(axis=0)
        )
        scores = np.where(np.isnan(scores) & ~is_blank, NO_SCORE, scores)
    gaps = _MissingValues(every, scores, is_unknown, missing)

    def data_at(place: int) -> MemoryData:
        rows = replace(every, is_positive=is_true[place], scores=scores[place])
        return gaps.data_of(labels[place], place, rows)

    datas = two_at_a_time(data_at, range(len(labels)))
    return _with_repeats_as_clusters(dict(zip(labels, datas, strict=True)))


def _with_repeats_as_clusters(datas: dict[Any, MemoryData]) -> dict[Any, MemoryData]:
    """Judge by the commonest label, in which a coincidence is least likely, and serve them all."""
    commonest = max(datas.values(), key=lambda data: min(data.class_totals))
    if (repeats := find_repeats(commonest)) is None:
        return datas
    note_input(repeats_note(repeats))
    source = commonest.rows.source_rows
    # A row that this label leaves out stays a cluster of its own.
    clusters = repeats.max() + 1 + np.arange(len(source.given))
    clusters[source.positions] = repeats
    return {
        label: replace(
            data, rows=replace(data.rows, clusters=clusters[data.rows.source_rows.positions])
        )
        for label, data in datas.items()
    }


def _stand_in(given: Any, read: pd.DataFrame | LabelLists) -> Any:
    blank = np.zeros(len(read), dtype=bool)
    return (
        pd.Series(blank, index=given.index)
        if isinstance(given, pd.Series | pd.DataFrame)
        else blank
    )


def _own_names(table: pd.DataFrame) -> list[Any]:
    columns = names_of(table)
    return [] if columns.is_unnamed else [*columns.names, *class_names_in(columns.names)]


def _choose_labels(truth: pd.DataFrame | LabelLists, scored: pd.DataFrame) -> list[Any]:
    columns = names_of(scored)
    if isinstance(truth, LabelLists):
        seen = list(dict.fromkeys(x.strip() if isinstance(x, str) else x for x in truth.seen))
        if named := seen and columns.named_classes(seen):
            return named
        if not columns.is_unnamed and not column_numbers(columns.names):
            return columns.names
        numbers = list(range(len(columns.names)))
        return numbers if set(seen) <= set(numbers) else seen
    own = names_of(truth)
    if len(own.names) != len(columns.names):
        raise ValueError(
            f"y_true has {len(own.names):,} columns, and y_score has {len(columns.names):,}. Pass "
            "the same labels in both, or name the columns and pick some with labels=."
        )
    if own.is_unnamed and columns.is_keyed:
        raise ValueError(
            "y_score holds dicts, whose order means nothing, and y_true's columns have no names. "
            "List the label of each of those columns in labels=."
        )
    if own.is_unnamed:
        return columns.names
    is_matched = columns.is_unnamed or match_names(columns.names, own.names)
    return own.names if is_matched else class_names_in(own.names)


def _chosen(argument: str, table: pd.DataFrame, labels: Sequence[Any]) -> pd.DataFrame:
    places = places_of(argument, table, labels)
    return table if places == list(range(table.shape[1])) else table.iloc[:, places]


def _scores_by_label(table: pd.DataFrame) -> Numbers:
    if set(table.dtypes) in ({np.dtype("f4")}, {np.dtype("f8")}):
        scores = turned_over(table.to_numpy())
        if not np.isinf(scores).any():
            return scores
    return turned_over(read_scores(table))


class _MissingValues:
    """The missing values. A row that lacks one label's truth or score still counts for the rest."""

    def __init__(self, every: Rows, scores: Numbers, is_unknown: Mask | None, missing: str) -> None:
        self._is_unknown: Mask | None = is_unknown
        self._may_drop = missing == "drop"
        self._keeps_unscored = missing == "unflagged"
        self._is_unscored = np.isnan(scores)
        source = every.source_rows
        gaps: dict[str, Any] = {"y_true": np.zeros(scores.shape[1], dtype=bool)}
        if is_unknown is not None:
            gaps["y_true"] = is_unknown.all(axis=0)
        gaps["y_score"] = self._is_unscored.all(axis=0)
        if every.weights is not None:
            gaps["sample_weight"] = np.isnan(every.weights)
        if every.clusters is not None:
            gaps["cluster"] = every.clusters < 0
        self._is_kept, self._dropped = keep_complete(
            gaps, "y_score", missing, source.given, source.table, may_keep_unscored=True
        )

    def data_of(self, label: Any, place: int, rows: Rows) -> MemoryData:
        is_unscored = self._is_unscored[place]
        is_unknown = (
            np.zeros_like(is_unscored) if self._is_unknown is None else self._is_unknown[place]
        )
        is_kept = ~(is_unscored | is_unknown)
        dropped = self._dropped
        every = rows
        if self._is_kept is not None or not is_kept.all():
            is_whole = np.ones_like(is_kept) if self._is_kept is None else self._is_kept
            self._check(label, rows, is_unknown & is_whole, is_unscored & is_whole)
            dropped += int(np.count_nonzero(is_whole & ~is_kept))
            rows = rows.select(np.flatnonzero(is_kept & is_whole))
        if not len(rows.is_positive) or (rows.weights is not None and not rows.weights.any()):
            if every.weights is not None:
                check_total_weight(float(np.nansum(every.weights)))
            raise ValueError(
                f"No row that counts has both the truth and the score of {label!r}. Leave that "
                "label out, by listing the others in labels=."
            )
        left_out = None
        if dropped:
            is_left_out = ~(is_unknown & is_unscored)
            is_left_out[rows.source_rows.positions] = False
            gaps = every.select(np.flatnonzero(is_left_out))
            left_out = LeftOutRows(
                positions=gaps.source_rows.positions,
                has_label=~is_unknown[is_left_out],
                is_positive=gaps.is_positive & ~is_unknown[is_left_out],
                scores=gaps.scores_or_flags,
                weights=gaps.weights,
                clusters=gaps.clusters,
            )
        classes = Classes(label, None)
        return MemoryData.with_gaps(
            rows,
            left_out,
            classes=classes,
            name=str(label),
            dropped=dropped,
            keeps_unscored=self._keeps_unscored,
        )

    def _check(self, label: Any, rows: Rows, is_unknown: Mask, is_unscored: Mask) -> None:
        for argument, is_gap in (("y_true", is_unknown), ("y_score", is_unscored)):
            if is_gap.any() and not self._may_drop:
                raise ValueError(
                    f"{argument} is missing for {listed([label])} in "
                    f"{name_rows(rows.source_rows.given, is_gap)}. Fill the gaps, as with 0 if a "
                    "blank means no. Or pass missing='drop' to leave them out of that label only."
                )
