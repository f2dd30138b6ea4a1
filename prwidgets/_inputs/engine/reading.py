"""Check a table in its engine, with the rules and the words of data in memory."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from ..._core.counts import Mask
from ..._core.spelling import one_of
from ..labels import Classes, choose_classes, code_labels
from ..numbers import infinite_error, negative_error, unreadable_error
from ..reading import complete_rows, no_weight_error
from ..table import check_column
from .query import Lazy, fetch
from .source import Source, is_any_of

_NUMBER = r"^([-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)?$"
# Enough to show that a column is not one of two classes, without fetching a billion ids.
_MOST_LABELS = 5000


def _rows(count: int) -> str:
    """Count rows for an error. In an engine they have no order to be named by."""
    return f"{count:,} row{'s' * (count != 1)}"


def _read_numbers(frame: Lazy, argument: str, name: str) -> nw.Expr:
    dtype = frame.collect_schema()[name]
    if dtype == nw.String:
        text = nw.col(name).str.strip_chars()
        odd = frame.select(text=text).filter(~nw.col("text").is_null())
        odd = odd.filter(~nw.col("text").str.contains(_NUMBER))
        found = fetch(odd.select(nw.col("text").min(), rows=nw.len()), f"Reading {argument}")
        if len(found) and (count := int(found["rows"][0])):
            raise unreadable_error(argument, found["text"][0], _rows(count), name, False)
        return nw.when(text != "").then(text).cast(nw.Float64)
    if not (dtype.is_numeric() or dtype == nw.Boolean):
        raise TypeError(f"{argument} holds values of type {dtype}. Pass real numbers.")
    return nw.col(name).cast(nw.Float64)


def _is_missing(values: nw.Expr) -> nw.Expr:
    return nw.any_horizontal(values.is_null(), values.is_nan(), ignore_nulls=True)


def _survey(frame: Lazy, label: nw.Expr, numbers: dict[str, nw.Expr]) -> pd.DataFrame:
    """Count the rows by label and by what is wrong with them, with the range of each number."""
    faults: dict[str, nw.Expr] = {}
    ends: dict[str, nw.Expr] = {}
    for argument, values in numbers.items():
        faults[f"{argument}_missing"] = _is_missing(values)
        known = nw.when(~_is_missing(values)).then(values).otherwise(0.0)
        faults[f"{argument}_infinite"] = known.abs() > float(np.finfo(np.float64).max)
        ends |= {f"{argument}_low": known, f"{argument}_high": known}
        if argument == "sample_weight":
            faults["is_negative"] = known < 0
    ranges = [nw.col(name).min() if name.endswith("low") else nw.col(name).max() for name in ends]
    summary = frame.select(label=label, **faults, **ends).group_by("label", *faults)
    return fetch(summary.agg(*ranges, rows=nw.len()).head(_MOST_LABELS), "Checking the rows")


def read_source(
    data: Any, columns: dict[str, Any], pos_label: object, missing: str
) -> tuple[Source, Classes, int, int]:
    """Give the source, its classes, and how many rows are kept and dropped."""
    one_of("missing", missing, ("raise", "drop"))
    frame: Lazy = nw.from_native(data)
    schema = frame.collect_schema()
    for argument, name in columns.items():
        if not isinstance(name, str):
            raise TypeError(
                f"data stays in its engine, so {argument} must name one of its columns."
            )
        check_column(argument, name, schema.names())
    label = nw.col(columns["y_true"])
    if (
        schema[columns["y_true"]] in (nw.Categorical, nw.Enum)
        and not frame.implementation.is_dask()
    ):
        label = label.cast(nw.String)
    numbers = {a: _read_numbers(frame, a, name) for a, name in columns.items() if a != "y_true"}
    survey = _survey(frame, label, numbers)
    if survey.empty:
        raise ValueError("y_true has no rows. Pass at least one.")

    def name_rows(mask: Mask) -> str:
        return _rows(int(survey["rows"][mask].sum()))

    for argument in numbers:
        if (is_infinite := survey[f"{argument}_infinite"].to_numpy(dtype=bool)).any():
            raise infinite_error(argument, name_rows(is_infinite))
    if (
        "is_negative" in survey
        and (is_negative := survey["is_negative"].to_numpy(dtype=bool)).any()
    ):
        raise negative_error(name_rows(is_negative))
    coded = code_labels("y_true", survey["label"])
    gaps = {"y_true": coded.codes < 0}
    gaps |= {argument: survey[f"{argument}_missing"].to_numpy(dtype=bool) for argument in numbers}
    is_kept, is_dropped = complete_rows(gaps, "y_score", name_rows, missing)
    kept, labels = (survey, coded) if is_kept is None else (survey[is_kept], coded.keep(is_kept))
    if "sample_weight" in numbers and not kept["sample_weight_high"].any():
        raise no_weight_error()
    classes, spellings = choose_classes("y_true", labels.values, pos_label)
    if is_kept is not None:
        is_complete = [~_is_missing(values) for values in numbers.values()]
        frame = frame.filter(is_any_of(label, labels.values), *is_complete)
    source = Source(
        frame=frame,
        label=label,
        score=numbers["y_score"],
        weight=numbers.get("sample_weight"),
        dtype=np.dtype("f4" if schema[columns["y_score"]] == nw.Float32 else "f8"),
        positives=spellings,
        score_range=(float(kept["y_score_low"].min()), float(kept["y_score_high"].max())),
    )
    return source, classes, int(kept["rows"].sum()), int(survey["rows"][is_dropped].sum())
