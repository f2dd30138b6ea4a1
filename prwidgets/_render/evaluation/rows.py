"""The rows behind a cell of a matrix of two classes."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from ..._core.counts import OUTCOMES, Outcome
from ..._core.messages import count_text
from ..._data.rows import RowRange
from ..._data.two_classes import RowList
from ..._models.evaluation.state import EvaluationState
from ..._models.state import AnyState
from ..panel import Slots
from ..panels.rows import ORDER_NAMES, Listing, RowPage, RowsPanel
from ..templating import flag_text
from ..text.words import OUTCOME_NAMES


class ScoredRowsPanel(RowsPanel[AnyState]):
    """Lists the rows of an evaluation that lie in some range of scores."""

    # The latest list and what was asked for, so that turning a page takes no new query.
    _latest: tuple[object, RowList] | None = None

    def list_range(
        self, state: EvaluationState, wanted: RowRange, highest_first: bool, plural_noun: str
    ) -> Listing:
        asked = state.data, wanted, highest_first
        if self._latest is None or self._latest[0] != asked:
            self._latest = asked, state.data.list_rows(wanted, highest_first)
        found = self._latest[1]

        def fetch(span: slice) -> RowPage:
            table, scores = found.page(span)
            return RowPage(table, {}, {"score": scores})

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
        return Listing(noun, found.count, fetch)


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
        return self.list_range(state, wanted, highest_first, OUTCOME_NAMES[outcome])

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
