"""The rows behind a cell of a matrix of two classes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from ..._core.counts import OUTCOMES, Numbers, Outcome
from ..._core.grouping import page_by_score
from ..._core.messages import count_text
from ..._data.columns.containers import Column, Index
from ..._data.rows import RowRange
from ..._data.two_classes import RowList, TwoClassData
from ..._models.evaluation.state import EvaluationState
from ..._models.state import AnyState
from ..panel import Slots
from ..panels.row_lists import ColumnHead, Listing, RowPage, WholeList
from ..panels.rows import ORDER_NAMES, RowsPanel
from ..templating import flag_text
from ..text.words import OUTCOME_NAMES

# What these are called if they are not columns of the user's table.
_LABEL, _SCORE = "label", "score"


class _RowsInMemory(WholeList):
    """Takes a column straight from the user's table, and leaves the rows unsorted until needed."""

    def __init__(self, data: TwoClassData, found: RowList, highest_first: bool) -> None:
        assert found.indices is not None
        assert data.rows_in_memory is not None
        self.length, self._indices = found.count, found.indices
        self._data, self._highest_first = data, highest_first
        self._source = data.rows_in_memory

    def column(self, heading: ColumnHead) -> Column:
        rows = self._source
        if heading.place is None:
            return pd.Series(_our_columns(self._data, self._indices)[heading.name])
        if rows.source_rows.table is None:
            return self.take(np.arange(self.length)).column(heading)
        return rows.source_rows.column_at(heading.place, self._indices)

    def index(self) -> Index:
        return self._source.source_rows.index[self._indices]

    def in_usual_order(self, places: Numbers, span: slice) -> Numbers:
        if (scores := self._source.scores) is None:
            return super().in_usual_order(places, span)
        of_list = scores[self._indices]
        return page_by_score(places, of_list, span, highest_first=self._highest_first)

    def take(self, places: Numbers) -> RowPage:
        indices = self._indices[places]
        table = self._source.take(indices, self._data.classes, as_pandas=True)
        return _page_of(self._data, table, _our_columns(self._data, indices))


def _our_columns(data: TwoClassData, indices: Numbers) -> dict[str, Any]:
    """Give the label and the score of some rows in memory, under the titles that we give them."""
    rows = data.rows_in_memory
    assert rows is not None
    labels = np.array([None, None])
    labels[0], labels[1] = data.classes.labels[::-1]
    return {_LABEL: labels[rows.is_positive[indices].astype(int)], _SCORE: rows.own_scores(indices)}


def _page_of(data: TwoClassData, table: pd.DataFrame, ours: Mapping[str, Any]) -> RowPage:
    """Mark the label and the score among the user's columns. Add ours for any that is not one."""
    names = data.passed_as
    if (rows := data.rows_in_memory) is not None and rows.source_rows.table is None:
        names = {"y_true": "y_true", "y_score": "y_score"}
    label, score = (names.get(argument) for argument in ("y_true", "y_score"))
    present = list(table.columns)
    extras = {} if label in present else {_LABEL: ours[_LABEL]}
    scores = {} if score in present else {_SCORE: ours[_SCORE]}
    return RowPage(table, extras, scores, _LABEL if extras else label, None if scores else score)


class ScoredRowsPanel(RowsPanel[AnyState]):
    """Lists the rows of an evaluation that lie in some range of scores."""

    # The latest list and what was asked for, so that selecting it again takes no new query.
    _latest: tuple[object, RowList] | None = None

    def list_range(
        self, state: EvaluationState, wanted: RowRange, highest_first: bool, plural_noun: str
    ) -> Listing:
        data = state.data
        asked = data, wanted, highest_first
        if self._latest is None or self._latest[0] != asked:
            self._latest = asked, data.list_rows(wanted, highest_first)
        found = self._latest[1]
        whole = None if found.indices is None else _RowsInMemory(data, found, highest_first)

        def fetch(span: slice) -> RowPage:
            if whole is None:
                return _page_of(data, found.page(span)[0], {})
            return whole.take(whole.in_usual_order(np.arange(found.count), span))

        noun = plural_noun.removesuffix("s" if found.count == 1 else "")
        if state.prevalence is not None:
            noun += " in the real data"
        if state.data.is_weighted:
            noun += ", by rows and not by weight"
        unscored = 0 if state.data.has_true_negatives else state.data.never_scored
        if unscored and plural_noun == OUTCOME_NAMES["fn"]:
            noun += f" that scored too low, besides {unscored:,} never found"
        if found.is_cut_short:
            noun += " that were fetched"
        return Listing(noun, found.count, fetch, whole)


def rows_as_python(data: TwoClassData, outcome: str) -> str:
    """Write the call that gives an outcome's rows, or a zone's, as a pandas frame."""
    rows = data.rows_in_memory
    table = None if rows is None else rows.source_rows.table
    is_pandas = table is None or table.index is not None
    return f'.rows("{outcome}")' + ("" if is_pandas else ".to_pandas()")


class OutcomeRowsPanel(ScoredRowsPanel[EvaluationState]):
    """The rows of the outcome that was last selected; at first the false positives."""

    _outcome: Outcome = "fp"

    def context(self, state: EvaluationState) -> dict[str, Any]:
        outcomes = {cell: OUTCOME_NAMES[cell] for cell in state.data.outcomes}
        orders = {} if state.threshold is None else ORDER_NAMES
        return super().context(state) | {"outcomes": outcomes, "orders": orders}

    def listing(self, state: EvaluationState) -> Listing:
        outcome = self._shown_outcome(state)
        highest_first = self.is_highest_first(are_above_threshold=outcome in ("tp", "fp"))
        wanted = state.data.outcome_range(outcome, state.threshold)
        return self.list_range(state, wanted, highest_first, OUTCOME_NAMES[outcome])._replace(
            as_python=rows_as_python(state.data, outcome),
            thresholds=tuple(state.rule.positions.values()),
        )

    def kernel_slots(self, state: EvaluationState) -> Slots:
        shown = self._shown_outcome(state)
        pressed = {f"{cell}_selected": flag_text(cell == shown) for cell in OUTCOMES}
        return super().kernel_slots(state) | pressed

    def still_markups(self, state: EvaluationState) -> list[Markup]:
        """List the selected outcome, and both kinds of mistake."""
        outcomes: list[Outcome] = [self._shown_outcome(state), "fp", "fn"]
        return self.each_list(
            {
                OUTCOME_NAMES[outcome]: self.long_page(replace(state, selection=outcome))
                for outcome in dict.fromkeys(outcomes)
            }
        )

    def _shown_outcome(self, state: EvaluationState) -> Outcome:
        self._outcome = state.selection or self._outcome
        return self._outcome

    def describe(self, state: EvaluationState) -> str:
        outcome = self._shown_outcome(state)
        return f"{outcome}={count_text(getattr(state.data.counts(state.threshold), outcome))}"
