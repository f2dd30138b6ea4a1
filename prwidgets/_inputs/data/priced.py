"""What intervals need to know of costs by row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..._core.band import Zone
from ..._core.counts import Floats, Mask, Numbers

# The costs that a positive pays in each zone, and those that a negative pays.
PAID_IN: Mapping[Zone, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "pass": (("fn",), ("tn",)),
    "review": (("review", "tp"), ("review", "tn")),
    "flag": (("tp",), ("fp",)),
}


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
