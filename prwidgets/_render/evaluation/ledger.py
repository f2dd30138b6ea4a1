"""An evaluation's counts at each stop, and its metrics, as player/saved/ledger.js takes them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core.band import side_of
from ..._core.costs import named_costs
from ..._core.counts import OUTCOMES
from ..._core.metrics.definitions import ThresholdMetric, Tree, formula_tree
from ..._core.metrics.table import find_threshold_metric
from ..._models.evaluation.state import EvaluationState

# Costs by row and a band's reviews are no formula of the four counts, so the page adds them up.
_OF_SUMS: dict[str, Tree] = {
    "total_cost": "total_cost",
    "cost": ["/", "total_cost", "total"],
    "reviewed": "reviewed",
    "review_rate": ["/", "reviewed", "total"],
}


def ledger_of(state: EvaluationState, saved: Sequence[float]) -> dict[str, Any]:
    """List the counts at the stops and at some saved thresholds, those that flag most first."""
    stops = state.stops()
    direction = state.data.direction
    thresholds = np.union1d(stops.values, saved)[:: -1 if direction.is_down else 1]
    points = state.observed(thresholds)
    costs = {} if state.costs is None else named_costs(state.costs)
    return {
        "positions": stops.texts(thresholds),
        "savedAt": list(map(thresholds.tolist().index, saved)),
        "extra": np.flatnonzero(~np.isin(thresholds, stops.values)).tolist(),
        "cells": {cell: np.nan_to_num(points[cell]).tolist() for cell in OUTCOMES},
        "spent": {account: sums.tolist() for account, sums in points.spent.items()},
        "symbol": direction.symbol,
        "isWeighted": state.data.is_weighted,
        "saved": {
            "rate": state.prevalence,
            "costs": {name: cost for name, cost in costs.items() if isinstance(cost, float)},
        },
    }


def metric_entry(metric: ThresholdMetric | str) -> dict[str, Any]:
    metric = find_threshold_metric(metric) if isinstance(metric, str) else metric
    return {
        "label": metric.in_sentence,
        "formula": _OF_SUMS.get(metric.name) or formula_tree(metric),
        "isHigherBetter": metric.higher_is_better,
        "format": "count" if metric.is_count else "amount" if metric.is_total else "value",
        "needsCosts": metric.needs == "costs",
        "isWithinClass": metric.is_within_class,
        "side": side_of(metric),
    }
