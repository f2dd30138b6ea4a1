"""Columns of scores and weights, checked."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ..._core.counts import Numbers
from ..._core.notes import Note
from ..notices import note_input
from .arrays import LARGEST_EXACT_INTEGER
from .containers import Column, Columns
from .pairing import name_rows

# Text is read so many rows at a time, so that a wrong column is refused at once.
_BLOCK = 10_000
# Intervals and some metrics multiply sums of weights, which must stay within a float's range.
_USUAL_TOTAL_WEIGHT = (1e-75, 1e75)


def read_floats(argument: str, column: Column) -> Numbers:
    """Give a fresh array with NaN for missing values. float32 and float16 keep their type."""
    if isinstance(column.dtype, pd.CategoricalDtype | pd.SparseDtype):
        column = pd.Series(np.asarray(column), index=column.index)
    dtype: Any = getattr(column.dtype, "numpy_dtype", column.dtype)
    values: Numbers
    if dtype.kind in "fiub":
        target = np.dtype(f"f{min(dtype.itemsize, 8)}" if dtype.kind == "f" else "f8")
        if isinstance(column.dtype, np.dtype):
            values = column.to_numpy().astype(target)
        else:
            values = column.to_numpy(dtype=target, na_value=np.nan, copy=True)
    elif dtype.kind in "OUST":
        values = _parse(argument, column)
    else:
        raise TypeError(f"{argument} holds values of type {column.dtype}. Pass real numbers.")

    if (is_infinite := np.isinf(values)).any():
        raise infinite_error(argument, name_rows(column.index, is_infinite))
    return values


def read_scores(given: Columns) -> Numbers:
    """Give a score for each row, or a row of them if there are several columns."""
    if not isinstance(given, pd.DataFrame):
        scores = read_floats("y_score", given)
        _warn_if_merged(given, scores)
        return scores
    if given.shape[1] == 0:
        raise ValueError("y_score has no columns. Pass a score per row.")
    kinds = set(given.dtypes)
    if len(kinds) == 1 and kinds <= {np.dtype("f4"), np.dtype("f8")}:
        scores = np.array(given.to_numpy(), order="C")
        if not np.isinf(scores).any():
            return scores
    return np.column_stack([read_scores(column) for _, column in given.items()])


def _warn_if_merged(column: Column, scores: Numbers) -> None:
    if column.dtype.kind == "f" or not (np.abs(scores) >= LARGEST_EXACT_INTEGER).any():
        return
    if column.nunique() > pd.Series(scores).nunique():
        note_input(merged_scores_notice())


def merged_scores_notice() -> str:
    on_screens = "The scores are such large whole numbers that neighbours among them tie."
    return Note(
        "",
        python="y_score holds whole numbers beyond 2**53, where neighbours become one float and "
        "so tie. Check that it is not an id. To keep them apart, subtract the smallest from each.",
        view=f"{on_screens} Check that they are not ids.",
        app=f"{on_screens} If that column holds ids, change Score.",
    )


def read_weights(column: Column) -> Numbers:
    weights = read_floats("sample_weight", column).astype(np.float64, copy=False)
    if (is_negative := weights < 0).any():
        raise negative_error(name_rows(column.index, is_negative))
    return weights


def check_total_weight(total: float) -> None:
    if total == 0:
        raise ValueError("sample_weight is 0 in every row. Give at least one row some weight.")
    fix = "Divide the weights by the largest of them, which changes no rate."
    if not np.isfinite(4 * total):
        raise ValueError(f"sample_weight adds up to more than a float can hold. {fix}")
    if not _USUAL_TOTAL_WEIGHT[0] < total < _USUAL_TOTAL_WEIGHT[1]:
        finding = f"up to {total:.3g}, too extreme for intervals and views. {fix}"
        note_input(
            Note("", python=f"sample_weight adds {finding}", view=f"The weights add {finding}")
        )


def infinite_error(argument: str, rows: str) -> ValueError:
    return ValueError(
        f"{argument} is infinite in {rows}. Replace those values with finite ones just beyond "
        f"the rest, as in numpy.clip({argument}, lowest, highest)."
    )


def negative_error(rows: str) -> ValueError:
    return ValueError(f"sample_weight is negative in {rows}. Weights must be 0 or more.")


def unreadable_error(
    argument: str, first: object, rows: str, column_name: object, is_whole_column: bool
) -> ValueError:
    return ValueError(
        f"{argument} holds {first!r:.80}, which is not a number; {rows} cannot be read. "
        + _fix_for(str(first).strip(), column_name, is_whole_column)
    )


def _parse(argument: str, column: Column) -> Numbers:
    values = np.empty(len(column))
    for start in range(0, len(column), _BLOCK):
        block = column.iloc[start : start + _BLOCK]
        cells = block.to_numpy(dtype=object, na_value=np.nan)
        numbers = [_parse_cell(cell) for cell in cells]
        if None in numbers:
            is_unreadable = np.array([number is None for number in numbers])
            first = cells[is_unreadable][0]
            rows = name_rows(block.index, is_unreadable)
            if start + _BLOCK < len(column):
                rows = f"at least {rows}"
            raise unreadable_error(argument, first, rows, column.name, bool(is_unreadable.all()))
        values[start : start + _BLOCK] = numbers
    return values


def _parse_cell(cell: Any) -> float | None:
    if isinstance(cell, str) and not cell.strip():
        return np.nan
    try:
        return float(cell)
    except (TypeError, ValueError, OverflowError):
        return None


def _fix_for(text: str, column_name: object, is_whole_column: bool) -> str:
    if re.fullmatch(r"[-+]?[\d.]*,\d+([eE][-+]?\d+)?", text):
        return (
            "If that is a decimal comma, read the file with pandas.read_csv(..., decimal=','); "
            "if it groups thousands, with thousands=','."
        )
    if text.endswith("%"):
        return "Remove the percent sign, for example with .str.rstrip('% ').astype(float) / 100."
    if text == column_name:
        return "The header seems to be repeated among the rows: remove those lines."
    if re.search(r"\d", text) and not text.startswith("#"):
        return "Write each value as a plain number, such as -1234.5, with no other signs."
    if is_whole_column:
        return (
            "Check that this is the right column and that the labels come first. For predicted "
            "labels, use from_labels. To use them as scores, write them as 1 and 0."
        )
    return (
        f"If it marks a missing value, read the file with na_values={text!r} and pass "
        "missing='drop'."
    )
