"""Dicts of labels and scores, as the pipelines of text and image models return them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..._core.messages import listed

# Marks a table in `attrs` whose columns came from dicts, so that their order means nothing.
KEYED = "is_keyed"

_EVERY_CLASS = "Ask the model for the score of every class, as with top_k=None"


def is_record(cell: Any) -> bool:
    """Whether a row is a dict, or a list of them."""
    if isinstance(cell, list | tuple | np.ndarray) and len(cell):
        cell = cell[0]
    return isinstance(cell, Mapping)


def read_records(argument: str, cells: list[Any]) -> "pd.Series[Any] | pd.DataFrame":
    """Give a column of scores for each class or, for an argument of labels, the top labels."""
    try:
        rows = [{} if cell is None else _scores_by_class(cell) for cell in cells]
    except (TypeError, ValueError, KeyError, AttributeError):
        example = next(cell for cell in cells if cell is not None)
        raise TypeError(
            f"{argument} holds dicts such as {example!r:.80}, which are not all of labels and "
            f"scores. Pick the value out of each, as in [row[key] for row in {argument}]."
        ) from None
    if argument != "y_score":
        return pd.Series([max(row, key=row.__getitem__, default=None) for row in rows])
    table = pd.DataFrame(rows)
    sizes = {len(row) for row in rows if row}
    if all(isinstance(cell, Mapping) and set(cell) == {"score"} for cell in cells):
        return table["score"]
    if sizes == {1}:
        table = _with_the_other_class(table)
    elif sizes != {table.shape[1]}:
        raise ValueError(f"y_score lacks some classes in some rows. {_EVERY_CLASS}.")
    table.attrs[KEYED] = True
    return table


def _scores_by_class(cell: Any) -> dict[Any, float]:
    if not isinstance(cell, Mapping):
        pairs = [(record["label"], record["score"]) for record in cell]
    elif "label" in cell:
        pairs = [(cell["label"], cell["score"])]
    elif "labels" in cell:
        pairs = list(zip(cell["labels"], cell["scores"], strict=True))
    else:
        pairs = list(cell.items())
    return {label: np.nan if score is None else float(score) for label, score in pairs}


def _with_the_other_class(table: pd.DataFrame) -> pd.DataFrame:
    """Complete rows that score one label each, which can be done for two probabilities only."""
    labels = table.columns.tolist()
    scores = table.max(axis=1)
    # A label that won among two has at least half. One label throughout can have any share.
    least = 0 if len(labels) == 1 else 0.5
    if len(labels) > 2 or scores.min() < least or scores.max() > 1:
        raise ValueError(
            f"y_score scores one label in each row, out of {listed(labels)}, and the other scores "
            f"do not follow from it. {_EVERY_CLASS}, or evaluate the labels alone with from_labels."
        )
    if len(labels) == 1:
        table[f"not {labels[0]}"] = np.nan
    return pd.DataFrame({label: column.fillna(1 - scores) for label, column in table.items()})
