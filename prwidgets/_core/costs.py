"""What each outcome costs."""

import copy
import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from .messages import checks_keywords

COST_NAMES = ("fp", "fn", "tp", "tn", "review")


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Costs:
    """The cost of one row of each outcome, in any unit. A gain is a negative cost.

    Each is one number for all the rows, the name of a column of ``data``, or a value for each row.

    Parameters
    ----------
    fp, fn, tp, tn : float, column name or array-like, default 0
        A false positive, a false negative, a true positive and a true negative. A row needs a
        value only for the outcomes that its class can have.
    review : float, column name or array-like, default 0
        A row that a `ReviewBand` sends to review. Reviewers are assumed to be always right, so the
        row then also costs `tp` or `tn`.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12)
    >>> ev.costs = prw.Costs(fp=1, fn=9)
    >>> ev.metrics("cost").item()
    1.1
    >>> ev = prw.Evaluation([0, 1, 1], [0.7, 0.2, 0.9], data={"amount": [30, 250, 80]})
    >>> ev.costs = prw.Costs(fp=5, fn="amount")
    >>> ev.metrics("total_cost").item()
    255.0
    """

    fp: Any
    fn: Any
    tp: Any
    tn: Any
    # Pickles of format 1 have no such entry, and so get this default.
    review: Any = 0.0

    @checks_keywords
    def __init__(
        self, *, fp: Any = 0, fn: Any = 0, tp: Any = 0, tn: Any = 0, review: Any = 0
    ) -> None:
        for name, cost in zip(COST_NAMES, (fp, fn, tp, tn, review), strict=True):
            object.__setattr__(self, name, _read_cost(name, cost))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Costs):
            return NotImplemented
        return all(_are_same(getattr(self, name), getattr(other, name)) for name in COST_NAMES)

    def __hash__(self) -> int:
        return hash(tuple(c for c in named_costs(self).values() if not is_array_of_costs(c)))

    def __repr__(self) -> str:
        given = (f"{name}={_cost_text(cost)}" for name, cost in named_costs(self).items())
        return f"Costs({', '.join(given)})"


def is_array_of_costs(cost: object) -> bool:
    return not isinstance(cost, float | str)


def _is_set(cost: object) -> bool:
    return not isinstance(cost, float) or cost != 0


def named_costs(costs: Costs) -> dict[str, Any]:
    """Give the costs that are not 0, by their names."""
    every = {name: getattr(costs, name) for name in COST_NAMES}
    return {name: cost for name, cost in every.items() if _is_set(cost)}


def costs_by_row(costs: Costs | None) -> dict[str, Any]:
    """Give the costs that differ from row to row, by their names."""
    given = {} if costs is None else named_costs(costs)
    return {name: cost for name, cost in given.items() if not isinstance(cost, float)}


def _read_cost(name: str, cost: Any) -> Any:
    if isinstance(cost, str):
        return cost
    if hasattr(cost, "__len__") and getattr(cost, "shape", None) != ():
        # It is checked against the rows when an evaluation gets it. A Series keeps its index.
        # Polars and Arrow copy only a pointer, perhaps to a NumPy array that is edited later.
        if hasattr(cost, "to_arrow"):
            return np.array(cost)
        if hasattr(getattr(cost, "dtype", None), "pyarrow_dtype"):
            # pandas would share the memory if it were asked for the rows in their own order.
            backwards = np.arange(len(cost))[::-1]
            return cost.take(backwards).take(backwards)
        return copy.deepcopy(cost)
    if not isinstance(cost, Real) or not math.isfinite(cost):
        raise ValueError(
            f"The cost {name} is {cost!r}. Pass a finite number, a column name or a value per row."
        )
    return float(cost)


def _are_same(one: Any, other: Any) -> bool:
    if not is_array_of_costs(one) or not is_array_of_costs(other):
        return isinstance(one, type(other)) and bool(one == other)
    if one is other:
        return True
    first, second = np.asarray(one), np.asarray(other)
    are_floats = first.dtype.kind == second.dtype.kind == "f"
    return np.array_equal(first, second, equal_nan=are_floats)


def _cost_text(cost: Any) -> str:
    if is_array_of_costs(cost):
        return f"<{len(cost):,} values>"
    return repr(cost).removesuffix(".0")
