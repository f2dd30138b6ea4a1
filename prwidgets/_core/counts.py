"""The four outcomes, at one threshold or at many."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .costs import Costs

Outcome: TypeAlias = Literal["tp", "fp", "fn", "tn"]
Floats: TypeAlias = NDArray[np.float64]
Numbers: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]

OUTCOMES: tuple[Outcome, ...] = ("tp", "fp", "fn", "tn")


class Account(NamedTuple):
    """One of the costs, added up over the rows of one cell."""

    cost: str
    cell: Outcome

    @property
    def is_of_positives(self) -> bool:
        return self.cell in ("tp", "fn")

    @property
    def is_of_flagged(self) -> bool:
        return self.cell in ("tp", "fp")


ACCOUNTS = {
    **{str(cell): Account(cell, cell) for cell in OUTCOMES},
    # What it would cost to review every flagged row. A band pays the difference between two cuts.
    "review_tp": Account("review", "tp"),
    "review_fp": Account("review", "fp"),
}


@dataclass(frozen=True, kw_only=True)
class Counts:
    """How many rows had each outcome.

    The counts are integers unless rows have weights or the prevalence is changed. This is not a
    tuple, because tools disagree on the order of the cells.

    Parameters
    ----------
    tp, fp, fn, tn : int or float
        True positives, false positives, false negatives and true negatives.

    Examples
    --------
    >>> import prwidgets as prw
    >>> counts = prw.Evaluation([0, 1, 1], [0.2, 0.4, 0.9]).counts
    >>> counts
    Counts(tp=1, fp=0, fn=1, tn=1)
    >>> counts.fn
    1
    """

    tp: float
    fp: float
    fn: float
    tn: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Points:
    """Operating points: the counts at each of several thresholds, as parallel arrays."""

    # On the sweep's scale, as direction.py explains.
    threshold: Floats
    tp: Numbers
    fp: Numbers
    fn: Numbers
    tn: Numbers
    costs: Costs | None = None
    # The sum in each of the ACCOUNTS whose cost differs from row to row.
    spent: Mapping[str, Numbers] = field(default_factory=dict)

    @classmethod
    def single(cls, counts: Counts, threshold: float, costs: Costs | None = None) -> "Points":
        cells = {outcome: np.array([getattr(counts, outcome)]) for outcome in OUTCOMES}
        return cls(threshold=np.array([threshold]), costs=costs, spent={}, **cells)

    def __getitem__(self, outcome: str) -> Numbers:
        cell: Numbers = getattr(self, outcome)
        return cell

    @property
    def positives(self) -> Numbers:
        return self.tp + self.fn

    @property
    def negatives(self) -> Numbers:
        return self.fp + self.tn

    @property
    def flagged(self) -> Numbers:
        return self.tp + self.fp

    @property
    def unflagged(self) -> Numbers:
        return self.fn + self.tn

    @property
    def total(self) -> Numbers:
        return self.positives + self.negatives

    def cost_of(self, account: str) -> Numbers:
        if account in self.spent:
            return self.spent[account]
        cost, cell = ACCOUNTS[account]
        price: float = getattr(self.costs, cost)
        return price * self[cell]

    def share(self, cell: Outcome, *, of: Literal["true", "pred", "all"]) -> Floats:
        """Give a cell's share of its true class, of its prediction or of all the rows."""
        if of == "true":
            whole = self.positives if cell in ("tp", "fn") else self.negatives
        elif of == "pred":
            whole = self.flagged if cell in ("tp", "fp") else self.unflagged
        else:
            whole = self.total
        return ratio(self[cell], whole)

    def at_prevalence(self, prevalence: float | None) -> "Points":
        """Give the counts expected among as many rows at another base rate."""
        if prevalence is None:
            return self
        positives = prevalence * self.total
        negatives = (1 - prevalence) * self.total
        return replace(
            self,
            tp=self.tp / self.positives * positives,
            fn=self.fn / self.positives * positives,
            fp=self.fp / self.negatives * negatives,
            tn=self.tn / self.negatives * negatives,
            spent={
                name: spent / self.positives * positives
                if ACCOUNTS[name].is_of_positives
                else spent / self.negatives * negatives
                for name, spent in self.spent.items()
            },
        )

    def counts(self, index: int = 0) -> Counts:
        """Give the counts of one point."""
        return Counts(**{str(outcome): self[outcome].item(index) for outcome in OUTCOMES})

    def take(self, span: slice | Numbers) -> "Points":
        """Give some of the points."""
        cut = self.with_cells(lambda cell: self[cell][span])
        spent = {name: sums[span] for name, sums in self.spent.items()}
        return replace(cut, threshold=self.threshold[span], spent=spent)

    def by_class(self) -> "Points":
        """Give each cell a row for the positive class, and one with the other as positive."""
        opposite = dict(zip(OUTCOMES, OUTCOMES[::-1], strict=True))
        return self.with_cells(lambda cell: np.stack((self[cell], self[opposite[cell]])))

    def pooled(self) -> "Points":
        """Add up the rows of each cell."""
        return self.with_cells(lambda cell: self[cell].sum(axis=0))

    def rescaled(self) -> "Points":
        """Give floats in the same proportions, whose products neither overflow nor vanish."""
        total = sum(float(self[cell].flat[0]) for cell in OUTCOMES) if self.tp.size else 1
        unit = power_of_two_near(total)
        return self.with_cells(lambda cell: self[cell] / unit)

    def with_cells(self, make: Callable[[Outcome], Numbers]) -> "Points":
        return replace(self, tp=make("tp"), fp=make("fp"), fn=make("fn"), tn=make("tn"))


def power_of_two_near(total: float) -> float:
    """Give a number of about this size, by which floats divide without any rounding."""
    return math.ldexp(1, math.frexp(total)[1] - 1)


def ratio(numerator: Numbers | float, denominator: Numbers | float) -> Floats:
    """Divide, giving NaN and no warning where the denominator is empty."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(denominator == 0, np.nan, np.true_divide(numerator, denominator))
