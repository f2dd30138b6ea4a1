"""What each outcome costs."""

import math
from dataclasses import dataclass
from numbers import Real

from .spelling import checks_keywords

_FIELDS = ("fp", "fn", "tp", "tn")


@dataclass(frozen=True, init=False, repr=False)
class Costs:
    """The cost of one row of each outcome, in any unit. A gain is a negative cost.

    Parameters
    ----------
    fp, fn, tp, tn : float, default 0
        A false positive, a false negative, a true positive and a true negative.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12)
    >>> ev.costs = prw.Costs(fp=1, fn=9)
    >>> ev.metrics("cost").item()
    1.1
    """

    fp: float
    fn: float
    tp: float
    tn: float

    @checks_keywords
    def __init__(self, *, fp: float = 0, fn: float = 0, tp: float = 0, tn: float = 0) -> None:
        for outcome, cost in zip(_FIELDS, (fp, fn, tp, tn), strict=True):
            if hasattr(cost, "__len__") and not isinstance(cost, str):
                raise ValueError(
                    f"The cost {outcome} is a {type(cost).__name__}. Pass one number for all the "
                    "rows, such as their mean."
                )
            if not isinstance(cost, Real) or not math.isfinite(cost):
                raise ValueError(f"The cost {outcome} is {cost!r}. Pass a finite number.")
            object.__setattr__(self, outcome, float(cost))

    def __repr__(self) -> str:
        costs = {outcome: getattr(self, outcome) for outcome in _FIELDS}
        given = (f"{name}={repr(cost).removesuffix('.0')}" for name, cost in costs.items() if cost)
        return f"Costs({', '.join(given)})"
