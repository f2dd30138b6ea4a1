"""Check a table in its engine, with the rules and the words of data in memory."""

from collections.abc import Callable, Iterable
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
from .._data.engine.bins import first_bins, sweep_of
from .._data.engine.data import EngineData, GapKind
from .._data.engine.frames import Frame, count_of_rows, is_missing, read_numbers
from .._data.engine.grid import Grid, decimal_step
from .._data.engine.query import fetch
from .._data.engine.recounts import Recounts
from .._data.engine.source import Source, is_any_of
from .._data.engine.units import MOST_UNITS
from .._data.labels import MOST_CLASSES, Classes, Coded, code_few_labels, plain_label, spelled_like
from .._data.notices import note_input
from .._data.sampling import stratum_ties, uneven_stratum_error
from .._data.uneven_gaps import stored_gaps
from .classes.mismatches import too_many_labels_error
from .classes.positive import choose_classes
from .gaps import complete_rows
from .units import (
    WEIGHT_TOLERANCE,
    are_weights_of_strata,
    ignored_weights_error,
    unweighted_strata_error,
)

# Enough to show that a column is not one of two classes, without fetching a billion ids.
_MOST_LABELS = 5000
_NUMBERS, _IDS = ("y_score", "sample_weight"), ("cluster", "strata")
_NARROW_FLOATS = {"Float32": "f4", "Float16": "f2"}


class Reading(NamedTuple):
    source: Source
    classes: Classes
    score_range: Span
    dropped: int
    gap_sources: dict[GapKind, Source]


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
        given=frame,
        gap_sources=reading.gap_sources,
        stratum_ties=_read_strata(source, columns["strata"]) if "strata" in columns else None,
    )
    if data.has_strata and "unlabelled" in data.gap_sources:
        raise ValueError(
            "Some rows of this sample have no label, so their strata need new weights. "
            "Collect the sample into memory, where that is done for you."
        )
    tested = [kind for kind in data.gap_sources if kind in ("unlabelled", "scoreless")]
    return data.allowing_for({kind: data.gap_sources[kind].bins(()) for kind in tested})


def engine_data_from_stored(stored: dict[str, Any]) -> EngineData:
    """Run the stored query again."""
    classes = Classes(*stored["labels"])
    frame = Frame.from_stored(stored)
    direction = Direction(stored.get("direction", ">="))
    data = read_engine_data(
        frame, stored["columns"], classes.positive, "drop", stored["name"], direction
    )
    return replace(data, classes=classes, **stored_gaps(stored))


def _read_source(
    frame: Frame, columns: dict[str, Any], pos_label: object, missing: str, direction: Direction
) -> Reading:
    one_of("missing", missing, ("raise", "drop", "unflagged"))
    for argument, name in columns.items():
        if not isinstance(name, str):
            raise TypeError(f"data is not in memory, so {argument} must name one of its columns.")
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
    if missing == "unflagged" and (gaps["y_score"] & ~gaps["y_true"]).any():
        raise ValueError(
            "missing='unflagged' needs the rows in memory, but these are in a database or a lazy "
            "frame. In your query, give the rows with no score a number that no threshold will "
            "flag, such as -1 beside probabilities."
        )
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
    # The labels of rows that lack a score count here too, even if no other row has them.
    has_label = is_any_of(label, coded.keep(~gaps["y_true"]).values)
    spellings = [*spellings, *spelled_like(classes.positive, coded.values, besides=labels.values)]
    lacks = {argument: is_missing(values) for argument, values in numbers.items()}
    lacks |= {"y_true": ~has_label, **lacks_id}

    lowest, highest = _score_range(kept)
    _, score_type = frame.find("y_score", columns["y_score"])
    if score_type.is_integer() and max(-lowest, highest) >= LARGEST_EXACT_INTEGER:
        note_input(merged_scores_notice())
    is_positive = labels.matches(spellings)
    source = Source(
        frame=frame if is_kept is None else frame.filter(~_any_of(lacks.values())),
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
    is_positive = coded.matches(spellings)
    gap_sources = _gap_sources(replace(source, frame=frame), lacks, survey, gaps, is_positive)
    return Reading(source, classes, (lowest, highest), dropped, gap_sources)


def _gap_sources(
    whole: Source,
    lacks: dict[str, nw.Expr],
    survey: pd.DataFrame,
    gaps: dict[str, Mask],
    is_positive: Mask,
) -> dict[GapKind, Source]:
    """Give a way to each kind of row with a gap.

    `lacks` tests the engine's rows for each argument's gaps, and `gaps` does so for the survey.
    """
    tests = _kinds_of_gap(lacks, _any_of)
    in_survey = _kinds_of_gap(gaps, lambda masks: np.logical_or.reduce(list(masks)))
    if not in_survey["unlabelled"].any():
        del in_survey["with unlabelled"]
    sources = {}
    for kind, is_of_kind in in_survey.items():
        if not is_of_kind.any():
            continue
        rows = survey["rows"].where(is_of_kind, 0)
        step = decimal_step(*_score_range(survey[is_of_kind]), 500)
        sources[kind] = replace(
            whole,
            frame=whole.frame.filter(tests[kind]),
            score=nw.when(~lacks["y_score"]).then(whole.score).otherwise(0.0),
            weight=None if kind == "other" else whole.weight,
            grid=replace(whole.grid, step=step),
            holds_probabilities=False,
            class_rows=(int(rows[is_positive].sum()), int(rows[~is_positive].sum())),
        )
    return sources


def _kinds_of_gap(
    lacks: dict[str, Any], any_of: Callable[[Iterable[Any]], Any]
) -> dict[GapKind, Any]:
    """Sort rows by what they lack. This serves an engine's tests and NumPy's masks alike."""
    no_label, no_score = lacks["y_true"], lacks["y_score"]
    unlabelled = no_label & ~no_score
    scoreless = no_score & ~no_label
    if "sample_weight" in lacks:
        unlabelled = unlabelled & ~lacks["sample_weight"]
        scoreless = scoreless & ~lacks["sample_weight"]
    is_incomplete = any_of(lacks.values())
    return {
        "unlabelled": unlabelled,
        "scoreless": scoreless,
        "other": is_incomplete & ~unlabelled & ~scoreless & ~(no_label & no_score),
        "with unlabelled": ~is_incomplete | unlabelled,
    }


def _any_of(tests: Iterable[nw.Expr]) -> nw.Expr:
    return nw.any_horizontal(*tests, ignore_nulls=True)


def check_sampling(frame: Frame, columns: dict[str, Any]) -> None:
    """Refuse a stratified sample that comes without its weights, as is done in memory."""
    if "sample_weight" in columns:
        return
    if {"stratum", "weight"} <= set(frame.names):
        weight, dtype = frame.find("sample_weight", "weight")
        if dtype.is_numeric():
            rows = frame.query.select(stratum=frame.labels("strata", "stratum"), weight=weight)
            ends = rows.with_columns(most=nw.col("weight")).group_by("stratum")
            summary = ends.agg(nw.col("weight").min(), nw.col("most").max(), rows=nw.len())
            table = fetch(summary.head(MOST_UNITS), "Checking for a sample")
            pairs = table.melt("stratum", ["weight", "most"])
            if table["rows"].max() > 1 and are_weights_of_strata(pairs["value"], pairs["stratum"]):
                raise ignored_weights_error()
    if "strata" in columns:
        raise unweighted_strata_error()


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
    # Only a pickle of format 2 can have strata without weights.
    if source.weight is None:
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
