"""The counts of a band, which has a cut where rows stop passing and one where flags start."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from .costs import Costs, named_costs
from .counts import ACCOUNTS, Floats, Numbers, Points, ratio
from .messages import listed
from .metrics.definitions import MetricDefinition, ThresholdMetric
from .metrics.table import find_metric

Zone = Literal["pass", "review", "flag"]
ZONES: tuple[Zone, ...] = ("pass", "review", "flag")
Side = Literal["pass", "flag", "both"]

# A reviewer is taken to be right. So only a row that passes can be missed, and only one that is
# flagged can be a false alarm.
_SIDES: dict[str, Side] = {
    **dict.fromkeys(("precision", "specificity", "fpr", "flagged", "flag_rate"), "flag"),
    **dict.fromkeys(("recall", "npv", "fnr"), "pass"),
    **dict.fromkeys(("reviewed", "review_rate", "cost", "total_cost"), "both"),
}
BAND_NAMES = ("precision", "recall", "npv", "review_rate")
# A metric's own sentence knows only flagged rows and the rest.
BAND_SENTENCES = {
    "recall": "{numerator} of {denominator} {positive} rows are flagged or reviewed",
    "fnr": "{numerator} of {denominator} {positive} rows pass",
    "npv": "{numerator} of {denominator} rows that pass really are {negative}",
    "specificity": "{numerator} of {denominator} {negative} rows are not flagged",
    "review_rate": "The share of the rows that go to review",
    "reviewed": "Rows that go to review",
}


def find_band_metric(name: str) -> ThresholdMetric:
    metric = find_metric(name)
    if not isinstance(metric, ThresholdMetric) or metric.name not in _SIDES:
        raise ValueError(
            f"A band has three outcomes, so it has no {name}. Use "
            f"{listed(list(_SIDES), limit=len(_SIDES), last='or')}."
        )
    return metric


def side_of(metric: MetricDefinition) -> Side:
    """Say which of a band's cuts a metric depends on."""
    return _SIDES.get(metric.name, "flag")


@dataclass(frozen=True, eq=False)
class BandPoints:
    """The counts at each cut. Either may have one point, which then goes with all the other's."""

    at_pass_cut: Points
    at_flag_cut: Points

    @property
    def reviewed(self) -> Points:
        """Counts in which the reviewed rows stand as the flagged ones."""
        wide, narrow = self.at_pass_cut, self.at_flag_cut
        tp, fp = wide.tp - narrow.tp, wide.fp - narrow.fp
        fn, tn = wide.fn + narrow.tp, wide.tn + narrow.fp
        return replace(wide, threshold=np.ones(len(tp)), tp=tp, fp=fp, fn=fn, tn=tn, spent={})

    @property
    def zones(self) -> dict[Zone, tuple[Numbers, Numbers]]:
        """The positives and the negatives in each zone."""
        passed, reviewed, flagged = self.at_pass_cut, self.reviewed, self.at_flag_cut
        return {
            "pass": (passed.fn, passed.tn),
            "review": (reviewed.tp, reviewed.fp),
            "flag": (flagged.tp, flagged.fp),
        }

    def seen_by(self, metric: MetricDefinition) -> Points:
        """Give the counts of which a metric is the usual function. A cost has none."""
        if side_of(metric) == "both":
            return self.reviewed
        return self.at_pass_cut if side_of(metric) == "pass" else self.at_flag_cut

    def cost_parts(self) -> tuple[Floats, Floats]:
        """Split the total cost into a part for each cut."""
        return (
            _cost(self.at_pass_cut, {"tp": 1, "fn": 1, "review_tp": 1, "review_fp": 1}),
            _cost(self.at_flag_cut, {"fp": 1, "tn": 1, "review_tp": -1, "review_fp": -1}),
        )

    def values(self, metric: ThresholdMetric) -> Numbers:
        if metric.needs != "costs":
            return metric(self.seen_by(metric))
        total = np.add(*self.cost_parts())
        return total if metric.is_total else ratio(total, self.at_pass_cut.total[0])


def _cost(points: Points, signs: dict[str, int]) -> Floats:
    """Add and subtract some accounts, in place, because a search has a point for every row."""
    total = np.zeros(len(points.threshold))
    paid = named_costs(points.costs or Costs())
    for account, sign in signs.items():
        if ACCOUNTS[account].cost in paid:
            (np.add if sign > 0 else np.subtract)(total, points.cost_of(account), out=total)
    return total
