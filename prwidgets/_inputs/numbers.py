"""Columns of scores and weights, checked."""

import re
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Numbers
from .columns import Column, name_rows


def read_floats(argument: str, column: Column) -> Numbers:
    """Give a fresh array with NaN for missing values. float32 and float16 keep their type."""
    if isinstance(column.dtype, pd.CategoricalDtype):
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


def read_weights(column: Column) -> Numbers:
    weights = read_floats("sample_weight", column).astype(np.float64, copy=False)
    if (is_negative := weights < 0).any():
        raise negative_error(name_rows(column.index, is_negative))
    return weights


def infinite_error(argument: str, rows: str) -> ValueError:
    return ValueError(
        f"{argument} is infinite in {rows}. Replace those values with finite ones, for example "
        "with numpy.nan_to_num."
    )


def negative_error(rows: str) -> ValueError:
    return ValueError(f"sample_weight is negative in {rows}. Weights must be 0 or more.")


def unreadable_error(
    argument: str, first: object, rows: str, column_name: object, is_whole_column: bool
) -> ValueError:
    return ValueError(
        f"{argument} holds {first!r}, which is not a number; {rows} cannot be read. "
        + _fix_for(str(first).strip(), column_name, is_whole_column)
    )


def _parse(argument: str, column: Column) -> Numbers:
    cells = column.to_numpy(dtype=object, na_value=np.nan)
    numbers = [_parse_cell(cell) for cell in cells]
    if None in numbers:
        is_unreadable = np.array([number is None for number in numbers])
        first, rows = cells[is_unreadable][0], name_rows(column.index, is_unreadable)
        raise unreadable_error(argument, first, rows, column.name, bool(is_unreadable.all()))
    return np.array(numbers, dtype=np.float64)


def _parse_cell(cell: Any) -> float | None:
    if isinstance(cell, str) and not cell.strip():
        return np.nan
    try:
        return float(cell)
    except (TypeError, ValueError):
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
            "labels, use from_labels."
        )
    return (
        f"If it marks a missing value, read the file with na_values={text!r} and pass "
        "missing='drop'."
    )
