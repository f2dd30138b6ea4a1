"""Check a table in its engine, with the rules and the words of data in memory."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from ..._core.binned import Span
from ..._core.counts import Mask
from ..._core.direction import Direction
from ..._core.spelling import one_of
from ..classes.labels import MOST_CLASSES, Classes, Coded, code_few_labels
from ..classes.mismatches import too_many_labels_error
from ..classes.positive import choose_classes
from ..columns.arrays import LARGEST_EXACT_INTEGER
from ..columns.gaps import complete_rows
from ..columns.numbers import (
    check_total_weight,
    infinite_error,
    merged_scores_notice,
    negative_error,
    unreadable_error,
)
from ..notices import note_input
from .frames import Frame, is_missing
from .grid import Grid, decimal_step
from .query import fetch
from .source import Source, is_any_of

_NUMBER = r"^(?:[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf|infinity)|nan|)$"
# Enough to show that a column is not one of two classes, without fetching a billion ids.
_MOST_LABELS = 5000
_NUMBERS, _IDS = ("y_score", "sample_weight"), ("cluster", "strata")
_NARROW_FLOATS = {"Float32": "f4", "Float16": "f2"}


class Reading(NamedTuple):
    source: Source
    classes: Classes
    score_range: Span
    dropped: int
    # The rows that were left out for lacking only a label, if there are any.
    unlabelled: Source | None


def read_source(
    frame: Frame, columns: dict[str, Any], pos_label: object, missing: str, direction: Direction
) -> Reading:
    one_of("missing", missing, ("raise", "drop"))
    for argument, name in columns.items():
        if not isinstance(name, str):
            raise TypeError(
                f"data stays in its engine, so {argument} must name one of its columns."
            )
        frame.find(argument, name)
    label = frame.labels("y_true", columns["y_true"])
    numbers = {a: read_numbers(frame, a, name) for a, name in columns.items() if a in _NUMBERS}
    if direction.is_down:
        numbers["y_score"] = 0.0 - numbers["y_score"]
    lacks_id = {a: frame.lacks_id(a, name) for a, name in columns.items() if a in _IDS}
    survey, coded, gaps = _survey(frame, {"label": label}, numbers, lacks_id)
    if (gaps["y_true"] & gaps["y_score"]).any():
        # Only now is it worth reading every column, to tell blank lines from rows.
        keys = {"label": label, "blank": frame.is_blank()}
        survey, coded, gaps = _survey(frame, keys, numbers, lacks_id)
    is_kept, is_dropped = complete_rows(
        gaps,
        "y_score",
        missing,
        name_rows=partial(_name_rows, survey),
        blank_among=lambda is_asked: is_asked & survey["blank"].to_numpy(dtype=bool),
    )
    kept, labels = (survey, coded) if is_kept is None else (survey[is_kept], coded.keep(is_kept))
    if "sample_weight" in numbers and not kept["sample_weight_high"].any():
        check_total_weight(0)
    classes, spellings = choose_classes("y_true", labels.values, pos_label)
    has_label = is_any_of(label, labels.values)
    with_numbers = frame.filter(*(~is_missing(values) for values in numbers.values()))
    if is_kept is not None:
        frame = with_numbers.filter(has_label, *(~is_lacking for is_lacking in lacks_id.values()))

    lowest, highest = _score_range(kept)
    _, score_type = frame.find("y_score", columns["y_score"])
    if score_type.is_integer() and max(-lowest, highest) >= LARGEST_EXACT_INTEGER:
        note_input(merged_scores_notice())
    is_positive = labels.matches(spellings)
    source = Source(
        frame=frame,
        label=label,
        score=numbers["y_score"],
        weight=numbers.get("sample_weight"),
        grid=Grid(
            np.dtype(_NARROW_FLOATS.get(str(score_type), "f8")), decimal_step(lowest, highest, 500)
        ),
        positives=spellings,
        direction=direction,
        holds_probabilities=lowest >= 0 and highest <= 1 and not direction.is_down,
        class_rows=(int(kept["rows"][is_positive].sum()), int(kept["rows"][~is_positive].sum())),
    )
    dropped, unlabelled = int(survey["rows"][is_dropped].sum()), None
    lacks_label = gaps["y_true"] & ~np.logical_or.reduce([gaps[argument] for argument in numbers])
    if lacks_label.any():
        unlabelled = replace(
            source,
            frame=with_numbers.filter(~has_label),
            grid=replace(source.grid, step=decimal_step(*_score_range(survey[lacks_label]), 500)),
            class_rows=(0, int(survey["rows"][lacks_label].sum())),
        )
    return Reading(source, classes, (lowest, highest), dropped, unlabelled)


def _score_range(survey: pd.DataFrame) -> Span:
    return float(survey["y_score_low"].min()), float(survey["y_score_high"].max())


def read_numbers(frame: Frame, argument: str, name: str) -> nw.Expr:
    column, dtype = frame.find(argument, name)
    if dtype in (nw.String, nw.Categorical, nw.Enum):
        text = column.cast(nw.String).str.strip_chars()
        odd = frame.query.select(text=text).filter(~nw.col("text").is_null())
        odd = odd.filter(~nw.col("text").str.to_lowercase().str.contains(_NUMBER))
        found = fetch(odd.select(nw.col("text").min(), rows=nw.len()), f"Reading {argument}")
        if len(found) and (count := int(found["rows"][0])):
            raise unreadable_error(argument, found["text"][0], count_of_rows(count), name, False)
        return nw.when(text != "").then(text).cast(nw.Float64)
    if not (dtype.is_numeric() or dtype == nw.Boolean):
        raise TypeError(
            f"{argument} holds values of type {dtype}. Pass real numbers"
            + (
                ": in the engine, select the positive class's score as a column of its own."
                if argument == "y_score"
                else "."
            )
        )
    return column.cast(nw.Float64)


def _survey(
    frame: Frame,
    keys: dict[str, nw.Expr],
    numbers: dict[str, nw.Expr],
    lacks_id: dict[str, nw.Expr],
) -> tuple[pd.DataFrame, Coded, dict[str, Mask]]:
    """Count the rows by label and by what is wrong with them, with the range of each number.

    Also give the labels of those counts, and where each argument is missing.
    """
    faults = {f"{argument}_missing": is_lacking for argument, is_lacking in lacks_id.items()}
    ends: dict[str, nw.Expr] = {}
    for argument, values in numbers.items():
        faults[f"{argument}_missing"] = is_missing(values)
        known = nw.when(~is_missing(values)).then(values).otherwise(0.0)
        faults[f"{argument}_infinite"] = known.abs() > float(np.finfo(np.float64).max)
        ends |= {f"{argument}_low": known, f"{argument}_high": known}
        if argument == "sample_weight":
            faults["is_negative"] = known < 0
    ranges = [nw.col(name).min() if name.endswith("low") else nw.col(name).max() for name in ends]
    summary = frame.query.select(**keys, **faults, **ends).group_by(*keys, *faults)
    survey = fetch(summary.agg(*ranges, rows=nw.len()).head(_MOST_LABELS), "Checking the rows")
    if survey.empty:
        raise ValueError("y_true has no rows. Pass at least one.")
    coded = code_few_labels(
        "y_true", survey["label"], MOST_CLASSES, partial(too_many_labels_error, "y_true")
    )
    found = {fault: survey[fault].to_numpy(dtype=bool) for fault in faults}
    for argument in numbers:
        if found[f"{argument}_infinite"].any():
            raise infinite_error(argument, _name_rows(survey, found[f"{argument}_infinite"]))
    if "is_negative" in found and found["is_negative"].any():
        raise negative_error(_name_rows(survey, found["is_negative"]))
    gaps = {argument: found[f"{argument}_missing"] for argument in (*numbers, *lacks_id)}
    return survey, coded, {"y_true": coded.codes < 0, **gaps}


def _name_rows(survey: pd.DataFrame, is_named: Mask) -> str:
    return count_of_rows(int(survey["rows"][is_named].sum()))


def count_of_rows(count: int) -> str:
    """Count rows for an error. In an engine they have no order to be named by."""
    return f"{count:,} row{'s' * (count != 1)}"
