"""A search of an evaluation for slices, and its result as a table and in words."""

import html
import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from ..._core.counts import Mask
from ..._core.messages import counted, member_name, named
from ..._core.notes import Note
from ..._data.conditions import FEWEST_ROWS, AllOf
from ..._data.engine.query import PATIENCE_S
from ..._data.memory import MemoryData
from ..._data.row_filters import name_in_query
from ..._inputs.slice_columns import SliceColumn, SliceColumns, read_slice_columns
from ..._stats.slices.search import (
    MISTAKES,
    SHARE_FOR_POWER,
    Findings,
    Mistake,
    Slice,
    find_slices,
    rows_meeting,
)
from .state import EvaluationState

_COLUMNS = {
    "query": "str",
    "outcome": "str",
    "rows": "int64",
    "mistakes": "int64",
    "rate": "float64",
    "low": "float64",
    "high": "float64",
    "rate_elsewhere": "float64",
    "scores": "object",
}
_MOST_NAMED = 8


class _TableWithNotes(pd.DataFrame):
    """A frame that shows its notes under it, because an empty one would otherwise say nothing.

    Whatever is made from it, by a selection or by a pickle, is an ordinary frame.
    """

    def __repr__(self) -> str:
        table = [super().__repr__()] if len(self) else []
        return "\n".join([*table, *self.attrs.get("notes", ())])

    def _repr_html_(self) -> str:
        table = super()._repr_html_() if len(self) else ""  # type: ignore[misc]
        notes = (f"<p>{html.escape(note)}</p>" for note in self.attrs.get("notes", ()))
        return f'<div class="tex2jax_ignore mathjax_ignore">{table or ""}{"".join(notes)}</div>'

    def __reduce__(self) -> Any:
        return pd.DataFrame, (), self.copy().__getstate__()


@dataclass(frozen=True, eq=False)
class SliceSearch:
    """What a search found, and all that it takes to describe that."""

    data: MemoryData
    threshold: float | None
    confidence_level: float
    columns: SliceColumns
    findings: Findings

    @classmethod
    def of(cls, state: EvaluationState, columns: Any, confidence_level: float) -> "SliceSearch":
        data = searchable_data(state)
        read = read_slice_columns(data, columns, state.threshold)
        binned = [column.binned for column in read.searched]
        steps = len(MISTAKES) * len(binned)
        with tqdm(desc="Searching for slices", total=steps, delay=PATIENCE_S, leave=False) as bar:
            found = find_slices(data.rows, state.threshold, binned, confidence_level, bar.update)
        return cls(data, state.threshold, confidence_level, read, found)

    def filters(self, found: Slice) -> list[tuple[SliceColumn, AllOf]]:
        """Give a slice's one or two columns, each with its conditions."""
        conditions = defaultdict(list)
        for place, condition in found.parts:
            conditions[place].append(self.columns.searched[place].binned.conditions[condition])
        return [(self.columns.searched[at], AllOf(tuple(each))) for at, each in conditions.items()]

    def rows_in(self, found: Slice) -> Mask:
        """Say which rows, of either class, meet a slice's conditions."""
        return rows_meeting([column.binned for column in self.columns.searched], found.parts)

    def in_words(self, found: Slice) -> str:
        parts = self.filters(found)
        return " and ".join(f"{member_name(column.name)} {each.words}" for column, each in parts)

    def query(self, found: Slice) -> str:
        whole_column = self.data.rows.source_rows.whole_column
        return " and ".join(
            each.as_query(str(name_in_query(column.name)), whole_column(column.place))
            for column, each in self.filters(found)
        )

    def table(self) -> pd.DataFrame:
        lines = [
            (
                self.query(each),
                each.outcome,
                each.rows,
                each.mistakes,
                each.rate,
                *(end.item() for end in each.interval(np.array([each.rate]))),
                each.rate_elsewhere,
                each.scores,
            )
            for each in self.findings.slices
        ]
        table = _TableWithNotes(pd.DataFrame(lines, columns=list(_COLUMNS)).astype(_COLUMNS))
        notes = [*self.where_scores_are_wrong(), *self.notes()]
        table.attrs.update(left_out=dict(self.columns.left_out), notes=notes)
        return table

    def notes(self) -> list[str]:
        findings = self.findings
        if not self.columns.searched:
            return ["There is no column to search.", *self._left_out_notes()]
        notes = [
            f"The search tried {counted(findings.tried, 'slice')} of "
            f"{counted(len(self.columns.searched), 'column')}. Its confidence of "
            f"{100 * self.confidence_level:.10g}% covers them all together."
        ]
        if not findings.slices and not findings.misjudged:
            notes[0] = f"Nothing stands out. {notes[0]}"
        with_findings = {each.outcome for each in findings.slices}
        notes += [self._what_could_be_found(each) for each in MISTAKES if each not in with_findings]
        return [*notes, *self._left_out_notes()]

    def where_scores_are_wrong(self) -> list[str]:
        """Say where the scores are too low or too high, other than in the slices."""
        sentences = []
        for each in self.findings.misjudged:
            column = self.columns.searched[each.part[0]]
            sentences.append(
                f"The scores are {each.scores} where {member_name(column.name)} "
                f"{column.binned.conditions[each.part[1]].words}: {_percent(each.share)} of those "
                f"rows are {self.data.classes.names[0]}, against {_percent(each.share_elsewhere)} "
                "of other rows with the same scores."
            )
        return sentences

    def _what_could_be_found(self, outcome: Mistake) -> str:
        mistakes = "misses" if outcome == "fn" else "false alarms"
        rows = f"{self.data.classes.names[outcome == 'fp']} rows"
        if (sensitivity := self.findings.sensitivities.get(outcome)) is None:
            return (
                f"A search of the {mistakes} needs {2 * FEWEST_ROWS} {rows}, and there are fewer."
            )
        overall, needed = sensitivity
        if overall in (0, 1):
            advice = " Move the threshold, and search again." * (self.threshold is not None)
            if overall:
                return (
                    f"All of the {rows} are {mistakes}, so no slice of them can be worse.{advice}"
                )
            return f"None of the {rows} are {mistakes}."
        size = f"{SHARE_FOR_POWER:.0%} of the {rows}"
        if math.isnan(needed):
            return (
                f"No slice has unusually many {mistakes}, but with so few rows, one that holds "
                f"{size} could not have been found however bad it was."
            )
        return (
            f"No slice has unusually many {mistakes}. One that holds {size} would probably have "
            f"been found if {_percent(needed)} of those were {mistakes}, against "
            f"{_percent(overall)} overall."
        )

    def _left_out_notes(self) -> list[str]:
        by_reason = defaultdict(list)
        for name, reason in self.columns.left_out.items():
            by_reason[reason].append(name)
        parts = [f"{named(names, limit=_MOST_NAMED)} ({why})" for why, names in by_reason.items()]
        return [f"Columns left out: {'; '.join(parts)}."] if parts else []


def _percent(share: float) -> str:
    return f"{100 * share:.0f}%" if share >= 0.1 else f"{100 * share:.2g}%"


def searchable_data(state: EvaluationState) -> MemoryData:
    data = state.data
    data.require_rows("A search for slices")
    assert isinstance(data, MemoryData)
    if data.units is not None and data.units.are_too_few:
        raise ValueError(
            Note(
                f"A search for slices needs more clusters: {data.units.lack()}. With so few, any "
                "cluster that happens to be hard would pass for a slice."
            )
        )
    return data
