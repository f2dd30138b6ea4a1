"""Tables with a column for each label, and which column is which label's."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..._core.counts import Mask, Numbers
from ..._core.messages import did_you_mean, listed
from ..._data.columns.arrays import as_array, is_array
from ..._data.columns.containers import as_pandas
from ..._data.columns.pairing import require_given
from ..._data.columns.records import KEYED
from ..._data.labels import plain_label
from ..classes.score_columns import ScoreColumns

MOST_LABELS = 2000
# The check of the columns' order looks at so many rows, and at tables up to so wide.
_ROWS_TO_LOOK_AT, _WIDEST_TO_CHECK = 2000, 300
_SUSPICIOUS_GAIN = 0.3


def check_label_count(argument: str, count: int) -> None:
    if count > MOST_LABELS:
        raise ValueError(
            f"{argument} has {count:,} labels, and the most is {MOST_LABELS:,}. Check that each "
            "row is an item and each column a label, or keep only the commonest labels."
        )


def check_width(argument: str, given: Any) -> None:
    """Refuse too many columns before a sparse matrix is filled in."""
    shape: Sequence[int] = getattr(given, "shape", ())
    if len(shape) == 2:
        check_label_count(argument, int(shape[1]))


def score_table(y_score: Any) -> pd.DataFrame:
    require_given(y_score=y_score)
    check_width("y_score", y_score)
    if isinstance(y_score, list) and y_score and is_array(y_score[0]) and y_score[0].ndim == 2:
        y_score = _from_a_table_per_label(y_score)
    table = as_pandas("y_score", y_score)
    if not isinstance(table, pd.DataFrame):
        raise ValueError(
            "y_score has one column. Pass a column for each label, or use Evaluation for one label."
        )
    return table


def _from_a_table_per_label(tables: list[Any]) -> pd.DataFrame:
    """Read what scikit-learn's multi-output classifiers give from predict_proba."""
    arrays = [as_array(table) for table in tables]
    if len({array.shape for array in arrays}) > 1 or not all(
        array.shape[1] == 2 and abs(array.sum(axis=1) - 1).max() < 1e-3 for array in arrays
    ):
        raise ValueError(
            "y_score is a list of tables, but not one of two probabilities for each label. If they "
            "are batches, join them with numpy.concatenate. A label that had one class in fitting "
            "has one column: build the table with numpy.column_stack."
        )
    return pd.DataFrame({place: array[:, 1] for place, array in enumerate(arrays)})


def names_of(table: pd.DataFrame) -> ScoreColumns:
    names = [plain_label(name) for name in table.columns]
    if len(set(names)) < len(names):
        raise ValueError(f"Columns share a name among {listed(names)}. Give each label one column.")
    return ScoreColumns(names, KEYED in table.attrs)


def places_of(argument: str, table: pd.DataFrame, labels: Sequence[Any]) -> list[int]:
    """Give each label's column: by name if the names tell it, and else in order."""
    columns = names_of(table)
    if (named := columns.named_classes(labels)) and set(labels) <= set(named):
        places = {label: place for place, label in enumerate(named)}
        return [places[label] for label in labels]
    if not columns.is_unnamed and set(columns.names) < set(labels):
        lacking_ones = [label for label in labels if label not in columns.names]
        message = f"{argument} has no column for {listed(lacking_ones)}."
        if argument == "y_true":
            message += " If no row has it, add zeros: .reindex(columns=labels, fill_value=0)."
        raise ValueError(message)
    if len(columns.names) != len(labels):
        lacking = next((label for label in labels if label not in columns.names), labels[0])
        raise ValueError(
            f"{argument} has {len(columns.names):,} columns, but there are {len(labels):,} labels: "
            f"{listed(labels)}.{did_you_mean(lacking, columns.names)} Name the columns after "
            "the labels, or list the label of each in labels=."
        )
    if columns.is_unnamed:
        return list(range(len(labels)))
    fix = f"To settle it, name the columns of {argument} after the labels."
    likely = columns.likely_classes(labels, fix)
    return [likely.index(label) for label in labels]


def check_column_order(labels: Sequence[Any], is_true: Mask, scores: Numbers) -> None:
    """Refuse unnamed columns if some scores follow another label far better than their own."""
    some = slice(None, None, is_true.shape[1] // _ROWS_TO_LOOK_AT + 1)
    if len(labels) > _WIDEST_TO_CHECK or (rows := is_true[:, some].shape[1]) < 10:
        return
    with np.errstate(all="ignore"):
        both = np.corrcoef(is_true[:, some], np.nan_to_num(scores[:, some]))
    fit = np.nan_to_num(both[: len(labels), len(labels) :])
    gains = fit - np.maximum.outer(fit.diagonal(), fit.diagonal())
    label, column = map(int, np.unravel_index(gains.argmax(), gains.shape))
    if gains[label, column] < max(_SUSPICIOUS_GAIN, 3.5 / rows**0.5):
        return
    raise ValueError(
        f"The columns were taken in the order {listed(labels)}. But the scores that were given to "
        f"{labels[column]!r} follow {labels[label]!r} far better. To say which is which, "
        "pass y_true and y_score as DataFrames whose columns are named after the labels."
    )
