"""The confusion matrix."""

from typing import Any, ClassVar, Literal, TypeVar

from ..._core.costs import named_costs
from ..._core.counts import OUTCOMES, Outcome
from ..._core.metrics.of_costs import TOTAL_COST
from ..._models.evaluation.state import EvaluationState
from ..._models.model import Model
from ..choice import Choice
from ..panel import BaseRateMoves, Columns, Panel, Role, Saved, Slots
from ..panels.selecting import press_cell
from ..pictures import MatrixPicture, MatrixRow
from ..positions import Positions
from ..templating import flag_text
from ..text.caveats import expected_note, sample_caveats
from ..text.numerals import amount_texts, count_texts, share_text, widest_count
from ..text.words import OUTCOME_NAMES, describe_counts, longest_word, outcome_names

Normalize = Literal["true", "pred", "all"] | None
Item = TypeVar("Item")

_SHARES_OF = {"true": "each row", "pred": "each column", "all": "the total"}
_MARGINS = ("positives", "negatives", "flagged", "unflagged", "total")


class MatrixPanel(Panel[EvaluationState]):
    """Four cells that can be selected, with totals in the margins."""

    base_rate_moves: ClassVar[BaseRateMoves] = "played"
    template = "matrix"
    styles: ClassVar[tuple[str, ...]] = ("matrix",)

    def __init__(
        self,
        normalize: Normalize = None,
        positive_first: bool = True,
        *,
        is_selectable: bool = True,
        open_tab: Choice[str] | None = None,
    ) -> None:
        self.open_tab = open_tab
        self.is_selectable = is_selectable
        self.normalize = normalize
        self.positive_first = positive_first

    def _in_order(self, positive: Item, negative: Item) -> list[Item]:
        return [positive, negative] if self.positive_first else [negative, positive]

    def _columns(self, state: EvaluationState) -> list[tuple[str, str]]:
        """Give each column's title, and the slot of its total."""
        positive, _ = state.data.classes.names
        return self._in_order((f"flagged {positive}", "flagged"), ("not flagged", "unflagged"))

    def _rows(self, state: EvaluationState) -> list[tuple[str, list[Outcome], str]]:
        """Give each row's title, its cells, and the slot of its total."""
        positive, negative = state.data.classes.names
        of_positives: list[Outcome] = self._in_order("tp", "fn")
        of_negatives: list[Outcome] = self._in_order("fp", "tn")
        return self._in_order(
            (f"really {positive}", of_positives, "positives"),
            (f"really {negative}", of_negatives, "negatives"),
        )

    def _notes(self, state: EvaluationState) -> list[str]:
        if self.normalize:
            state.data.require_true_negatives("normalize")
        shares = [f"Shares of {_SHARES_OF[self.normalize]}"] if self.normalize else []
        notes = shares + sample_caveats(state.data)
        if (folds := state.data.cross_validation) is not None and folds.repeats > 1:
            notes.append(
                f"A row is counted each time that it was tested, up to {folds.repeats} times"
            )
        return notes

    def context(self, state: EvaluationState) -> dict[str, Any]:
        return {
            "columns": self._columns(state),
            "rows": self._rows(state),
            "outcomes": state.data.outcomes,
            "is_selectable": self.is_selectable,
            "priced": _priced_cells(state),
            "has_shares": self.normalize is not None,
            "notes": self._notes(state),
            "digits": len(widest_count(state.points().total)),
            "word": longest_word(state.data.classes.names),
        }

    def slots_by_position(self, state: EvaluationState, positions: Positions) -> Columns:
        points = state.points(positions.get("threshold"))
        columns = {name: count_texts(points[name]) for name in (*OUTCOMES, *_MARGINS)}
        if self.normalize:
            for cell in OUTCOMES:
                shares = points.share(cell, of=self.normalize)
                columns[f"{cell}_share"] = [share_text(share) for share in shares.tolist()]
        if priced := _priced_cells(state):
            columns |= {f"{cell}_cost": amount_texts(points.cost_of(cell)) for cell in priced}
            columns["total_cost"] = amount_texts(TOTAL_COST(points))
        columns |= outcome_names(columns)
        if not state.data.has_true_negatives:
            blanks = [""] * len(points.threshold)
            columns |= dict.fromkeys(("tn", "negatives", "unflagged", "total"), blanks)
            columns["tn_name"] = ["no true negatives"] * len(blanks)
        return columns

    def kernel_slots(self, state: EvaluationState) -> Slots:
        selected = {f"{cell}_selected": flag_text(cell == state.selection) for cell in OUTCOMES}
        return selected | {"expected": expected_note(state)}

    def saved(self, model: Any, state: EvaluationState, *, with_rows: bool) -> Saved:
        return Saved(
            self, role=Role("matrix", {"names": OUTCOME_NAMES, "outcomes": state.data.outcomes})
        )

    def act(
        self, model: Model[EvaluationState], state: EvaluationState, action: str, value: Any
    ) -> None:
        press_cell(model, value, self.open_tab)

    def describe(self, state: EvaluationState) -> str:
        return describe_counts(state)

    def picture(self, state: EvaluationState) -> MatrixPicture:
        frame, columns = self.frame(state), self._columns(state)

        def caption(cell: Outcome) -> str:
            share = f" ({frame[f'{cell}_share']})" if self.normalize else ""
            return frame[f"{cell}_name"] + share

        totals = [f"Total cost {frame['total_cost']}"] if "total_cost" in frame else []

        return MatrixPicture(
            column_titles=[title for title, _ in columns],
            rows=[
                MatrixRow(title, [(c, frame[c], caption(c)) for c in cells], frame[total])
                for title, cells, total in self._rows(state)
            ],
            totals=[*(frame[total] for _, total in columns), frame["total"]],
            notes=[
                *totals,
                *filter(None, [frame["expected"].removesuffix(".")]),
                *self._notes(state),
            ],
        )


def _priced_cells(state: EvaluationState) -> list[Outcome]:
    costs = {} if state.costs is None else named_costs(state.costs)
    return [cell for cell in OUTCOMES if cell in costs]
