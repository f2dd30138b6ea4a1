"""Lists that a loop filled with a batch at a time, told apart from lists of rows."""

from collections.abc import Mapping, Sized
from typing import Any

import numpy as np
import pandas as pd

from ..._core.notes import Note
from ..notices import note_input
from .arrays import as_array, holds_several, is_array


def is_nested(values: Any) -> bool:
    return isinstance(values, list | tuple) and len(values) > 0 and holds_several(values[0])


def join_batches(arguments: Mapping[str, Any], table_rows: int | None) -> dict[str, Any]:
    """Join the arguments that are lists of batches. The number of rows tells which those are."""
    nested = {argument: values for argument, values in arguments.items() if is_nested(values)}
    joined = dict(arguments)
    if nested:
        flat = (_count_rows(values) for a, values in arguments.items() if a not in nested)
        rows = table_rows or next(filter(None, flat), None) or _count_nested_rows(nested)
        for argument, values in nested.items():
            if _are_batches(values, rows):
                joined[argument] = _join(argument, values)
    return joined


def _are_batches(values: Any, rows: int) -> bool:
    if _holds_tables(values):
        return True
    if len(values) == rows:
        return False
    sizes = _sizes(values)
    return sum(sizes) == rows or len(set(sizes)) > 1


def _count_nested_rows(nested: Mapping[str, Any]) -> int:
    """Count the rows when every argument is nested. The first argument holds the labels."""
    for values in nested.values():
        if _holds_tables(values):
            return sum(_sizes(values))
    argument, labels = next(iter(nested.items()))
    sizes = _sizes(labels)
    if any(len(values) == sum(sizes) for values in nested.values()):
        # Some argument has a list for each single label, so its lists are the rows.
        return sum(sizes)
    is_ragged = len(set(sizes)) > 1
    if any(_sizes(values) != sizes for values in nested.values()):
        if is_ragged:
            raise ValueError(
                f"{' and '.join(nested)} hold lists of different lengths. As batches, they must "
                "have the same sizes. If a row has several labels, use MultilabelEvaluation."
            )
        return len(labels)
    # Arrays are what a loop over batches collects. Plain lists could as well be rows.
    is_doubtful = not is_array(labels[0])
    if not is_ragged:
        grid = np.array([as_array(batch) for batch in labels]).reshape(len(labels), -1)
        are_indicators = grid.dtype.kind in "biuf" and bool(np.isin(grid, (0, 1)).all())
        if are_indicators and (is_doubtful or (grid.sum(axis=1) == 1).all()):
            return len(labels)
        is_doubtful |= are_indicators
    if is_doubtful:
        note_input(
            Note(
                "",
                python=f"{argument} holds {len(labels):,} lists, which were read as batches and "
                "joined. To say so, join them first with numpy.concatenate. If each holds the "
                "labels of one row, use MultilabelEvaluation.",
                view=f"The labels came as {len(labels):,} lists, which were read as batches and "
                "joined.",
            )
        )
    return sum(sizes)


def _holds_tables(values: Any) -> bool:
    return is_nested(values[0]) or len(getattr(values[0], "shape", ())) > 1


def _count_rows(values: Any) -> int | None:
    if shape := getattr(values, "shape", None):
        return int(shape[0])
    is_list = isinstance(values, Sized) and not isinstance(values, Mapping | str) and shape is None
    return len(values) if is_list else None


def _sizes(batches: Any) -> list[int]:
    # A last batch of one row is often squeezed down to a single number.
    return [1 if (rows := _count_rows(batch)) is None else rows for batch in batches]


def _join(argument: str, batches: Any) -> Any:
    if all(isinstance(batch, list | tuple) for batch in batches):
        return [cell for batch in batches for cell in batch]
    if all(isinstance(batch, pd.Series | pd.DataFrame) for batch in batches):
        return pd.concat(batches)
    try:
        return np.concatenate([np.atleast_1d(as_array(batch)) for batch in batches])
    except ValueError:
        raise ValueError(
            f"The batches of {argument} have different numbers of columns. Give each the same "
            "shape after its first axis, and do not squeeze the last one."
        ) from None
