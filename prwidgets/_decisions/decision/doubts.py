"""Why a check on some rows might not mean what it seems to."""

from collections.abc import Iterator

from ..._core.notes import Note
from ..._stats.measurement import Measurement
from .applying import grouping_doubt, scale_doubt
from .content import Content, ContentByKey, cost_notes, digest_of
from .subjects import Subjects


def notes_on_check(content: Content | ContentByKey, subjects: Subjects) -> tuple[str, ...]:
    """Give each doubt once, however many of the sets of rows it is true of."""
    sets = [
        (content if isinstance(content, Content) else content.member(key), state)
        for key, state in subjects.by_key.items()
        if state.data.size
    ]
    notes = [_note_on_scale(sets)]
    if isinstance(content, ContentByKey):
        notes.append(grouping_doubt(content, subjects.split_by))
    elif subjects.whole is not None:
        notes.append(_note_on_same_rows(content, subjects.whole))
    for own, state in sets:
        notes += [_note_on_same_rows(own, state), *_notes_on_setting(own, state)]
    return tuple(dict.fromkeys(filter(None, notes)))


def _note_on_scale(sets: list[tuple[Content, Measurement]]) -> str:
    """Speak of the scores of all the sets whose rule was chosen on scores from 0 to 1."""
    in_doubt = [(own, state) for own, state in sets if own.data.scores_within_0_and_1]
    ends = [end for _, state in in_doubt for end in state.data.score_range]
    return scale_doubt(in_doubt[0][0], min(ends), max(ends)) if in_doubt else ""


def _note_on_same_rows(content: Content, state: Measurement) -> str:
    if digest_of(state.data) != content.data.digest:
        return ""
    return Note(
        "These are the very rows that the rule was chosen on, so they flatter it. Check it on new "
        "ones."
    )


def _notes_on_setting(content: Content, state: Measurement) -> Iterator[Note]:
    choice = content.choice
    assert choice is not None
    data, limits = state.data, choice.goal.constraints
    depends_on_rate = any(not limit.metric.is_within_class for limit in limits)
    if depends_on_rate and choice.prevalence is not None and state.prevalence is None:
        yield Note(
            f"The goal was set for a base rate of {choice.prevalence:g}, and these rows are "
            "checked at their own. If theirs is not the real one,",
            python="set their prevalence.",
            view="the verdict may be wrong.",
        )
    if content.data.clusters and (data.units is None or data.units.kind != "cluster"):
        yield Note(
            "The rule was chosen on rows in clusters, but these are taken to be independent. If "
            "they are not, the verdict is too",
            python="sure: pass cluster=.",
            view="sure.",
        )
    if content.data.is_weighted and not data.is_weighted:
        yield Note(
            "The rule was chosen on weighted rows, but these have no",
            python="sample_weight.",
            view="weights.",
        )
    is_priced = any(limit.metric.needs == "costs" for limit in limits)
    if is_priced and state.costs is not None and cost_notes(state.costs) != choice.costs:
        yield Note(
            "The check uses the goal's costs,",
            python=f"{choice.costs}. From this evaluation it takes only values by row, in place "
            "of the goal's.",
            view="and not those that are set here. From these rows it takes only costs by row.",
        )
