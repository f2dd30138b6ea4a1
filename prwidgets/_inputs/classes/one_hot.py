"""Labels that come as a column for each class, with a 1 in one of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..._core.counts import Numbers
from ..._core.messages import listed
from ..._core.notes import Note
from ..._data.columns.numbers import read_floats
from ..._data.columns.pairing import name_rows
from ..._data.labels import Coded, in_order, plain_label
from ..._data.notices import note_input
from .names import class_names_in, column_numbers, match_names
from .score_columns import ScoreColumns


def read_one_hot(argument: str, table: pd.DataFrame, classes: list[Any]) -> Coded:
    """Give each row the class of the column that it marks."""
    opening = f"{argument} has {table.shape[1]:,} columns"
    try:
        marks = _as_numbers(argument, table)
    except (TypeError, ValueError):
        raise ValueError(
            f"{opening}. Pass one column, with a label per row, or use MultilabelEvaluation."
        ) from None
    is_missing = np.isnan(marks).any(axis=1)
    is_marked = marks == 1
    if (is_odd := ~(is_marked | (marks == 0)).all(axis=1) & ~is_missing).any():
        fix = (
            "These look like scores, which go to the constructor and not to from_labels."
            if argument == "y_pred"
            else "The true labels come first, then the scores. For soft labels, pass "
            "y_true.argmax(axis=1)."
        )
        raise ValueError(
            f"{opening}, with values other than 0 and 1 in {name_rows(table.index, is_odd)}. {fix}"
        )
    counts = np.where(is_missing, 1, is_marked.sum(axis=1))
    if (counts > 1).any():
        raise ValueError(
            f"{opening}, and marks several in {name_rows(table.index, counts > 1)}. If a row can "
            "have several labels, use MultilabelEvaluation. If these are batches of labels, "
            "join them with numpy.concatenate."
        )
    if (counts == 0).any():
        raise ValueError(
            f"{opening}, and marks none in {name_rows(table.index, counts == 0)}. If their class "
            "has no column, as after drop_first=True, add it. If it is unknown, leave them out. "
            "If a row can have any number of labels, use MultilabelEvaluation."
        )
    return Coded(np.where(is_missing, -1, is_marked.argmax(axis=1)), classes)


def one_hot_classes(
    table: pd.DataFrame, known: Sequence[Any], scores: ScoreColumns | None
) -> list[Any]:
    """Name the class of each column, in the terms of the labels that the user has given."""
    names = [plain_label(name) for name in table.columns]
    if len(set(names)) < len(names):
        raise ValueError("Columns of labels share a name. Give each class one column.")
    if names != list(range(len(names))):
        if known and (matched := match_names(names, known)):
            return matched
        return names if scores and set(scores.names) == set(names) else class_names_in(names)
    if len(known) == len(names):
        return list(known)
    if scores is None or len(scores.names) != len(names):
        return names
    if scores.is_keyed or column_numbers(scores.names):
        return names
    classes = match_names(scores.names, known) if known else class_names_in(scores.names)
    if classes and classes != in_order(classes):
        note_input(
            Note(
                "",
                python=f"y_true's columns were read in the order of y_score's, {listed(classes)}, "
                "which is not the sorted order that encoders give. To settle it, name them, as in "
                "pandas.DataFrame(y_true, columns=encoder.classes_).",
                view=f"The columns of true labels have no names, and were read as {listed(classes)}"
                ", which is not the sorted order that encoders give.",
            )
        )
    return classes or names


def _as_numbers(argument: str, table: pd.DataFrame) -> Numbers:
    if all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in set(table.dtypes)):
        return table.to_numpy(dtype=np.float32)
    return np.column_stack([read_floats(argument, column) for _, column in table.items()])
