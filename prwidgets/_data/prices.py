"""Costs by row: reading them for rows in memory, and the sample that they make."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .._core.band import Zone
from .._core.costs import COST_NAMES, Costs
from .._core.counts import Floats, Mask, Numbers
from .._core.grouping import sort_with_order
from .columns.numbers import read_floats
from .columns.pairing import name_rows
from .rows import Rows

# The costs that a positive pays in each zone, and those that a negative pays.
PAID_IN: Mapping[Zone, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "pass": (("fn",), ("tn",)),
    "review": (("review", "tp"), ("review", "tn")),
    "flag": (("tp",), ("fp",)),
}


# So many of a cost's largest values are enough to judge its tail by.
LARGEST_KEPT = 1000


class LargestCosts(NamedTuple):
    """The values of a cost by row that are largest in size, among the rows that could pay it."""

    costs: Floats
    # How many rows could pay it.
    rows: int


@dataclass(frozen=True, eq=False)
class PricedSample:
    """Both classes in ascending order of score. An entry is a row, or some rows of one class."""

    scores: Numbers
    is_positive: Mask
    # The number of each entry's cluster, if there are any.
    clusters: Numbers | None
    # Sums over each entry's rows.
    weights: Floats
    squared_weights: Floats
    # Gives three such sums as its rows, were all the rows in one zone: of w c, w² c and w² c²,
    # where w is a row's weight and c is what it would cost there.
    moments: Callable[[Zone], Floats]
    # The least that any row could cost.
    least_cost: float
    # By the name of each cost by row.
    largest: Mapping[str, LargestCosts]


def missing_cost_error(name: str, rows: str) -> ValueError:
    return ValueError(
        f"The cost {name} is missing in {rows}. Fill those in, as with .fillna(0) or the median, "
        "or leave the rows out."
    )


def read_prices(rows: Rows, name: str, cost: Any) -> Floats:
    """Give one cost for each row. A row whose class cannot have that outcome needs none."""
    if isinstance(cost, str) and rows.source_rows.table is None:
        raise ValueError(
            f"The cost {name} is the column name {cost!r}, but the evaluation was made without "
            "data. Make it with data=frame, or pass the column's values as the cost."
        )
    prices = read_floats(name, rows.source_rows.read_column(name, cost)).astype(
        np.float64, copy=False
    )
    if (is_missing := np.isnan(prices)).any():
        prices[is_missing] = 0
        if name != "review":
            is_missing &= rows.is_positive == (name in ("tp", "fn"))
        if is_missing.any():
            raise missing_cost_error(name, name_rows(rows.source_rows.index, is_missing))
    return prices


def priced_sample(rows: Rows, costs: Costs, by_row: Mapping[str, Floats]) -> PricedSample:
    scores, order = sort_with_order(rows.scores_or_flags)
    is_positive: Mask = rows.is_positive[order]
    weights = np.ones(len(order)) if rows.weights is None else rows.weights[order]

    def prices_in(zone: Zone) -> Numbers:
        paid = {n: by_row[n] if n in by_row else getattr(costs, n) for n in COST_NAMES}
        of_positives, of_negatives = (sum(paid[name] for name in names) for names in PAID_IN[zone])
        return np.where(rows.is_positive, of_positives, of_negatives)

    def moments(zone: Zone) -> Floats:
        charges = weights * prices_in(zone)[order]
        return np.array([charges, weights * charges, np.square(charges)])

    return PricedSample(
        scores=scores,
        is_positive=is_positive,
        clusters=None if rows.clusters is None else rows.clusters[order],
        weights=weights,
        squared_weights=np.square(weights),
        moments=moments,
        least_cost=min(float(prices_in(zone).min()) for zone in PAID_IN),
        largest={name: _largest(rows, name, prices) for name, prices in by_row.items()},
    )


def _largest(rows: Rows, name: str, prices: Floats) -> LargestCosts:
    if name != "review":
        prices = prices[rows.is_positive == (name in ("tp", "fn"))]
    left_out = len(prices) - LARGEST_KEPT
    kept = prices[np.argpartition(np.abs(prices), left_out)[left_out:]] if left_out > 0 else prices
    return LargestCosts(kept, len(prices))
