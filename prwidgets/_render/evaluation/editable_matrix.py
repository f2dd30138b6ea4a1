"""A confusion matrix whose four counts can be typed or stepped."""

from dataclasses import asdict, replace
from typing import Any

from ..._core.counts import OUTCOMES, Counts
from ..._data.counts import CountsData
from ..._models.evaluation.state import EvaluationState
from ..._models.model import Model
from ..panel import Saved, Slots
from ..text.numerals import rate_text
from ..text.words import OUTCOME_NAMES
from .matrix import MatrixPanel, Normalize

_MOST_DIGITS = 12


def _as_typed(state: EvaluationState) -> EvaluationState:
    return state if state.prevalence is None else replace(state, prevalence=None)


def _rescaled_note(rate: float) -> str:
    return f"These counts are as typed. Other views use a base rate of {rate_text(rate)}."


class EditableMatrixPanel(MatrixPanel):
    """It always shows the counts themselves, even while other views rescale them."""

    styles = ("matrix", "slider")
    base_rate_moves = "ignored"

    def __init__(self, state: EvaluationState, normalize: Normalize, positive_first: bool) -> None:
        if not isinstance(state.data, CountsData):
            raise ValueError(
                "editable=True needs an evaluation that was made by Evaluation.from_counts, "
                "because these counts come from rows. To start from them, use "
                "prw.Evaluation.from_counts(**vars(ev.counts))."
            )
        super().__init__(normalize, positive_first, is_selectable=False)
        self.problem = ""

    def markup_key(self, state: EvaluationState) -> object:
        """Keep the markup through an edit, as new markup would lose a press that is under way."""
        return self.context(state)

    def context(self, state: EvaluationState) -> dict[str, Any]:
        context = super().context(_as_typed(state))
        return context | {
            "editable": OUTCOME_NAMES,
            "digits": max(context["digits"], 5),
            # Room is kept for it, or a slider under the matrix would move as it is first dragged.
            "widest_note": _rescaled_note(0.000015),
        }

    def frame(self, state: EvaluationState) -> Slots:
        slots = super().frame(_as_typed(state))
        counts = state.data.counts(None)
        slots |= {f"{cell}_typed": str(getattr(counts, cell)) for cell in OUTCOMES}
        slots["narration"] = ", ".join(f"{slots[c]} {slots[f'{c}_name']}" for c in OUTCOMES)
        if state.prevalence is not None:
            slots["expected"] = _rescaled_note(state.prevalence)
        return slots | {"problem": self.problem}

    def saved(self, model: Any, state: EvaluationState, *, with_rows: bool) -> Saved:
        plain = MatrixPanel(self.normalize, self.positive_first)
        return plain.saved(model, state, with_rows=with_rows)

    def act(
        self, model: Model[EvaluationState], state: EvaluationState, action: str, value: Any
    ) -> None:
        counts = asdict(state.data.counts(None))
        if action == "step":
            cell, step = value.split()
            counts[cell] = max(counts[cell] + int(step), 0)
        elif all(_is_a_count(text) for text in value.values()):
            counts |= {cell: int(text) for cell, text in value.items()}
        else:
            self.problem = f"Type a whole number from 0, with at most {_MOST_DIGITS} digits."
            return
        self.problem = _objection(Counts(**counts), state)
        if not self.problem:
            model.set_trait("counts", Counts(**counts))


def _is_a_count(text: str) -> bool:
    return text.isdecimal() and len(text) <= _MOST_DIGITS


def _objection(counts: Counts, state: EvaluationState) -> str:
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    if not positives and not negatives:
        return "That would leave no rows at all. Raise another count first."
    if state.prevalence is not None and not (positives and negatives):
        return "A base rate needs rows of both classes. Go back to the data's own base rate first."
    return ""
