"""The confusion matrix."""

from typing import Any, Literal

from ..._core.counts import OUTCOMES, Floats, Points, ratio
from ..._models.model import Model
from ..._models.snapshot import Snapshot
from ..caveats import caveats
from ..numerals import count_text, count_texts, share_text, widest_count
from ..panel import Columns, Panel, Slots
from ..words import OUTCOME_NAMES, class_words

Normalize = Literal["true", "pred", "all"] | None

_SHARES_OF = {"true": "each row", "pred": "each column", "all": "the total"}
_MARGINS = ("positives", "negatives", "flagged", "unflagged", "total")


def describe_counts(state: Snapshot) -> str:
    return ", ".join(f"{cell}={count_text(getattr(state.counts, cell))}" for cell in OUTCOMES)


class MatrixPanel(Panel[Snapshot]):
    """Four cells that can be selected, with totals in the margins."""

    template = "matrix"
    styles = ("matrix",)

    def __init__(
        self,
        normalize: Normalize = None,
        positive_first: bool = True,
        *,
        is_selectable: bool = True,
    ) -> None:
        self.is_selectable = is_selectable
        self.normalize = normalize
        self.positive_first = positive_first

    def context(self, state: Snapshot) -> dict[str, Any]:
        words = class_words(state)
        order = 1 if self.positive_first else -1
        notes = [f"Shares of {_SHARES_OF[self.normalize]}"] if self.normalize else []
        return {
            "columns": [(f"flagged {words['positive']}", "flagged"), ("not flagged", "unflagged")][
                ::order
            ],
            "rows": [
                (f"really {words['positive']}", ["tp", "fn"][::order], "positives"),
                (f"really {words['negative']}", ["fp", "tn"][::order], "negatives"),
            ][::order],
            "is_selectable": self.is_selectable,
            "names": OUTCOME_NAMES,
            "has_shares": self.normalize is not None,
            "notes": notes + caveats(state),
            "digits": len(widest_count(state.points().total)),
        }

    def played(self, state: Snapshot, positions: Floats) -> Columns:
        points = state.points(positions)
        columns = {name: count_texts(points[name]) for name in (*OUTCOMES, *_MARGINS)}
        if self.normalize:
            for cell in OUTCOMES:
                shares = ratio(points[cell], self._whole(cell, points))
                columns[f"{cell}_share"] = [share_text(share) for share in shares.tolist()]
        return columns

    def _whole(self, cell: str, points: Points) -> Any:
        if self.normalize == "true":
            return points.positives if cell in ("tp", "fn") else points.negatives
        if self.normalize == "pred":
            return points.flagged if cell in ("tp", "fp") else points.unflagged
        return points.total

    def held(self, state: Snapshot) -> Slots:
        return {f"{cell}_selected": str(cell == state.selection).lower() for cell in OUTCOMES}

    def act(self, model: Model[Snapshot], action: str, value: Any) -> None:
        model.set_trait("selection", None if model._snapshot.selection == value else value)

    def describe(self, state: Snapshot) -> str:
        return describe_counts(state)
