"""Why a check on some rows might not mean what it seems to."""

from collections.abc import Iterator

from ..._core.notes import Note
from ..._stats.measurement import Measurement
from ..reasons import Reason, cost_notes
from .checked_sets import CheckedSets
from .keyed_record import AnyRecord
from .record import DecisionRecord, digest_of


def notes_on_check(record: AnyRecord, sets: CheckedSets) -> tuple[str, ...]:
    """Give each doubt once, however many of the sets of rows it is true of."""
    assert record.reason is not None
    filled = [(record.member(key), rows) for key, rows in sets.by_key.items() if rows.data.size]
    # A single period or group may well have only low scores, so the scale is judged on the whole.
    notes = [record.member(key).check_scale_of(rows.data) for key, rows in sets.by_key.items()]
    if not all(notes):
        notes = []
    notes.append(record.grouping_doubt(sets))
    for own, rows in filled:
        if sets.whole is not None:
            notes.append(_note_on_same_rows(own, sets.whole))
        notes += [_note_on_same_rows(own, rows), *_notes_on_setting(record.reason, own, rows)]
    return tuple(dict.fromkeys(filter(None, notes)))


def _note_on_same_rows(record: DecisionRecord, state: Measurement) -> str:
    if digest_of(state.data) != record.data.digest:
        return ""
    return Note(
        "These are the very rows that the rule was chosen on, so it looks better than it is. Check "
        "it on new ones."
    )


def _notes_on_setting(reason: Reason, record: DecisionRecord, state: Measurement) -> Iterator[Note]:
    data, limits = state.data, reason.goal.constraints
    if reason.shared_by and reason.chosen_on:
        yield Note(
            f"The limits were set for {reason.chosen_on}, so one {reason.shared_by} by itself "
            "need not meet them."
        )
    depends_on_rate = any(not limit.metric.is_within_class for limit in limits)
    if depends_on_rate and reason.prevalence is not None and state.prevalence is None:
        yield Note(
            f"The goal was set for a base rate of {reason.prevalence:g}, and these rows are "
            "checked at their own. If theirs is not the real one,",
            python="set their prevalence.",
            view="the verdict may be wrong.",
        )
    if record.data.clusters and (data.units is None or data.units.kind != "cluster"):
        yield Note(
            "The rule was chosen on rows in clusters, but these are taken to be independent. If "
            "they are not, the verdict is too",
            python="sure: pass cluster=.",
            view="sure.",
        )
    if record.data.is_weighted and not data.is_weighted:
        yield Note(
            "The rule was chosen on weighted rows, but these have no",
            python="sample_weight.",
            view="weights.",
        )
    is_priced = any(limit.metric.needs == "costs" for limit in limits)
    if is_priced and state.costs is not None and cost_notes(state.costs) != reason.costs:
        yield Note(
            "The check uses the goal's costs,",
            python=f"{reason.costs}. From this evaluation it takes only values by row, in place "
            "of the goal's.",
            view="and not those that are set here. From these rows it takes only costs by row.",
        )
