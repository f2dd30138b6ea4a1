"""Why the numbers on show are not a plain count of the rows that were passed."""

from collections.abc import Iterable

import numpy as np

from ..._core.messages import count_text, counted
from ..._core.notes import on_screen
from ..._data.sampling import Units
from ..._data.two_classes import TwoClassData
from ..._models.evaluation.state import EvaluationState
from ..._models.state import State
from ..._stats.intervals import Confidence
from .numerals import rate_text, share_text, value_text


def expectation(state: EvaluationState) -> str:
    if state.prevalence is None:
        return ""
    return f"Expected at a base rate of {rate_text(state.prevalence)}"


def ceiling_note(data: TwoClassData) -> str:
    """Say how far recall can go, if some positives have no score."""
    if not (unscored := data.never_scored):
        return ""
    relevant = data.class_totals[0]
    if data.has_true_negatives:
        how = "scored"
    else:
        how = "predicted" if data.iou is None else f"matched at an overlap of {data.iou!r}"
    noun = f" {data.classes.names[0]} rows" if data.has_true_negatives else ""
    return (
        f"{count_text(unscored)} of {count_text(relevant)}{noun} "
        f"{'was' if unscored == 1 else 'were'} never {how}, so "
        f"recall cannot pass {value_text(1 - unscored / relevant)}."
    )


def outliers_note(state: EvaluationState) -> str:
    """Say which rows score beyond the ends of the slider, and so are off a chart's axis."""
    stops = state.cut_stops()
    data = state.data
    ends = state.observed(state.thresholds(np.array([stops.low, stops.high])))
    never, always = ends.counts(0), ends.counts(1)
    # The rows with no score are unflagged at every threshold, but lie nowhere on the axis.
    unscored = state.observed(state.thresholds(np.array([-np.inf]))).counts()
    left = (never.fn - unscored.fn, never.tn - unscored.tn)
    right = (always.tp, always.fp)
    if data.direction.is_down:
        left, right = right, left
    lowest, highest = (f"{score:.6g}".replace("-", "−") for score in data.score_range)
    sentences = []
    if any(left):
        sentences.append(
            f"Off the axis to the left, as low as {lowest}: {_by_class(state, *left)}."
        )
    if any(right):
        rows = _by_class(state, *right)
        sentences.append(f"Off the axis to the right, as high as {highest}: {rows}.")
    return " ".join(sentences)


def _by_class(state: EvaluationState, positives: float, negatives: float) -> str:
    rows = " and ".join(
        f"{name} rows that weigh {count_text(count)}"
        if state.data.is_weighted
        else counted(count, f"{name} row")
        for name, count in zip(state.data.classes.names, (positives, negatives), strict=True)
        if count
    )
    return rows if state.prevalence is None else f"{rows} in the real data"


def expected_note(state: EvaluationState) -> str:
    return "" if state.prevalence is None else f"{expectation(state)}, not counted."


def caveats(state: EvaluationState) -> list[str]:
    expected = expected_note(state).removesuffix(".")
    return [note for note in (expected, *sample_caveats(state.data)) if note]


def sample_caveats(data: TwoClassData) -> list[str]:
    notes = data_caveats(data.dropped, data.is_weighted)
    if data.unlabelled is not None:
        notes.append(
            "The rows with no label differ from the rest, so this may not hold for all rows"
        )
    if data.scoreless is not None:
        notes.append(
            "The rows with no score differ from the rest, so this may not hold for all rows"
        )
    if data.unscored_rows:
        notes.append(unscored_note(data))
    return notes


def unscored_note(data: TwoClassData) -> str:
    return f"{counted(data.unscored_rows, 'row')} with no score counted as not flagged"


def rule_notes(state: State) -> list[str]:
    """Give the caveats of the search that chose the rule in force, as Python warned of them."""
    return [] if state.reason is None else [on_screen(note) for note in state.reason.notes]


def interval_note(data: TwoClassData, confidence: Confidence) -> str:
    """Say what the intervals are and what they allow for, or why there are none."""
    if lacks := no_interval_notes([data]):
        return lacks[0]
    note = f"Beside each value is its {rate_text(confidence.level)} confidence interval"
    if data.units is None:
        return note
    if data.units.are_too_few:
        return f"{note}. It is rough, because it rests on too few clusters"
    return f"{note}, which allows for the {units_text(data.units)}"


def no_interval_notes(datas: Iterable[TwoClassData]) -> list[str]:
    """Say once each why some of these have no intervals."""
    notes = []
    for data in datas:
        if data.size and data.units is not None and data.units.give_no_interval:
            noun, which = ("cluster", "") if data.iou is None else ("image", " with such boxes")
            few = f"is only one {noun}" if data.units.size == 1 else f"are only two {noun}s"
            notes.append(f"No interval: there {few}{which}")
    return sorted(set(notes), reverse=True)


def rough_interval_notes(datas: Iterable[TwoClassData]) -> list[str]:
    """Say of a table's intervals where they are rough, and why any are missing."""
    datas = list(datas)
    notes = []
    if any(d.has_intervals and d.units is not None and d.units.are_too_few for d in datas):
        units = "clusters" if datas[0].iou is None else "images"
        notes.append(f"They are wide and rough where a class comes from only a few {units}")
    return notes + no_interval_notes(datas)


def size_text(data: TwoClassData) -> str:
    if data.has_true_negatives:
        rows = counted(data.size, "row")
    else:
        rows = counted(data.size - data.never_scored, "prediction")
    return rows if data.units is None else f"{rows} in {units_text(data.units)}"


def positives_text(data: TwoClassData) -> str:
    positives, _ = data.class_totals
    if not data.has_true_negatives:
        return f"{positives:,} to find, {data.size - data.never_scored:,} predicted"
    if not data.size:
        return "no rows with a label and a score"
    if data.is_weighted:
        return f"{counted(data.size, 'row')}, {share_text(data.base_rate)} positive by weight"
    return f"{count_text(positives)} of {counted(data.size, 'row')}"


def units_text(units: Units) -> str:
    if units.kind == "cluster":
        return counted(units.size, "cluster")
    return f"{units.size:,} {'stratum' if units.size == 1 else 'strata'}"


def data_caveats(dropped: int, is_weighted: bool) -> list[str]:
    notes = [f"{counted(dropped, 'row')} with missing values left out"] if dropped else []
    return [*notes, "Counts are sums of weights"] if is_weighted else notes
