"""Check a table in its engine, with the rules and the words of data in memory."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from .._core.binned import Span
from .._core.counts import Mask
from .._core.direction import Direction
from .._core.messages import one_of
from .._data.columns.arrays import LARGEST_EXACT_INTEGER
from .._data.columns.numbers import (
    check_total_weight,
    infinite_error,
    merged_scores_notice,
    negative_error,
)
from .._data.engine.bins import first_bins, sweep_of, unlabelled_bins
from .._data.engine.data import EngineData
from .._data.engine.frames import Frame, count_of_rows, is_missing, read_numbers
from .._data.engine.grid import Grid, decimal_step
from .._data.engine.query import fetch
from .._data.engine.recounts import Recounts
from .._data.engine.source import Source, is_any_of
from .._data.engine.units import MOST_UNITS
from .._data.labels import MOST_CLASSES, Classes, Coded, code_few_labels, plain_label
from .._data.notices import note_input
from .._data.sampling import stratum_ties, uneven_stratum_error
from .._data.unlabelled import stored_unlabelled
from .classes.mismatches import too_many_labels_error
from .classes.positive import choose_classes
from .gaps import complete_rows
from .units import WEIGHT_TOLERANCE, warn_of_unweighted_strata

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


def read_engine_data(
    frame: Frame,
    columns: dict[str, Any],
    pos_label: object,
    missing: str,
    name: str | None,
    direction: Direction,
) -> EngineData:
    reading = _read_source(frame, columns, pos_label, missing, direction)
    source, table = first_bins(reading.source, reading.score_range)
    data = EngineData(
        classes=reading.classes,
        name=name,
        dropped=reading.dropped,
        source=source,
        binned=sweep_of(source, table, partial(Recounts(source, ()).points, [()])),
        columns=columns,
        stratum_ties=_read_strata(source, columns["strata"]) if "strata" in columns else None,
    )
    if reading.unlabelled is None:
        return data
    if data.has_strata:
        raise ValueError(
            "Some rows of this sample have no label, so their strata need new weights. "
            "Collect the sample into memory, where that is done for you."
        )
    unlabelled = unlabelled_bins(reading.unlabelled)
    return replace(data, unlabelled=unlabelled) if unlabelled.score_unlike(data.binned) else data


def engine_data_from_stored(stored: dict[str, Any]) -> EngineData:
    """Run the stored query again."""
    classes = Classes(*stored["labels"])
    frame = Frame.from_stored(stored)
    direction = Direction(stored.get("direction", ">="))
    data = read_engine_data(
        frame, stored["columns"], classes.positive, "drop", stored["name"], direction
    )
    return replace(
        data, classes=classes, dropped=stored["dropped"], unlabelled=stored_unlabelled(stored)
    )


def _read_source(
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
    dropped = int(survey["rows"][is_dropped].sum())
    unlabelled = None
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


def _read_strata(source: Source, name: str) -> "pd.Series[Any] | None":
    """Check that each stratum has one weight, and give `Sample.ties` by stratum.

    There are none for very many strata. Leaving them aside can only widen an interval.
    """
    if source.weight is None:
        warn_of_unweighted_strata()
        return None
    weight, least, most = nw.col("weight"), nw.col("least"), nw.col("most")
    by_stratum = source.selected([name]).with_columns(least=weight, most=weight).group_by("by0")
    summary = by_stratum.agg(least.min(), most.max(), weight.mean(), rows=nw.len())
    summary = summary.with_columns(excess=(most - least) / 2 - WEIGHT_TOLERANCE * weight)
    table = fetch(summary.top_k(MOST_UNITS + 1, by="excess"), "Checking the strata")
    if table["excess"].max() > 0:
        raise uneven_stratum_error(plain_label(table["by0"].iloc[table["excess"].argmax()]))
    if len(table) > MOST_UNITS:
        return None
    ties = stratum_ties(table["rows"].to_numpy(dtype=int), table["weight"].to_numpy(dtype=float))
    return pd.Series(ties, index=table["by0"])
