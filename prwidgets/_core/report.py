"""The classification report: each class's metrics, and their averages."""

from collections.abc import Sequence

import numpy as np

from .counts import Numbers, Points, ratio
from .metrics import DEFAULT_NAMES, find_threshold_metric

SUMMARY_ROWS = ("accuracy", "macro avg", "weighted avg")


def fill_undefined(values: Numbers, zero_division: float) -> Numbers:
    if np.isnan(zero_division) or values.dtype.kind != "f":
        return values
    return np.where(np.isnan(values), zero_division, values)


def average(values: Numbers, weights: Numbers) -> Numbers:
    """Average over the first axis. As in scikit-learn, undefined values are left out."""
    is_defined = ~np.isnan(values)
    weights = np.where(is_defined, weights, 0)
    # Classes with no rows still have an average when they are all that is left.
    weights = np.where(weights.sum(axis=0) == 0, is_defined, weights)
    return ratio(np.nansum(values * weights, axis=0), weights.sum(axis=0))


def report_columns(classes: Sequence[Points], zero_division: float = np.nan) -> dict[str, Numbers]:
    """Give each column as an array: a row per class, then `SUMMARY_ROWS`; a column per point."""
    support = np.array([points.positives for points in classes])
    total = support.sum(axis=0)
    accuracy = ratio(np.sum([points.tp for points in classes], axis=0), total)
    columns = {}
    for name in DEFAULT_NAMES:
        metric = find_threshold_metric(name)
        values = fill_undefined(np.array([metric(points) for points in classes]), zero_division)
        macro, weighted = average(values, np.ones_like(values)), average(values, support)
        columns[name] = np.vstack((values, accuracy, macro, weighted))
    columns["support"] = np.vstack((support, total, total, total))
    return columns
