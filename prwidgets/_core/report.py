"""Metrics over classes. The points here have a row for each class, counted against the rest."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from .counts import Numbers, Points, ratio
from .metrics.definitions import ThresholdMetric
from .metrics.table import DEFAULT_NAMES, find_threshold_metric

Average: TypeAlias = Literal["macro", "micro", "weighted"]

TWO_CLASS_SUMMARIES = ("accuracy", "macro avg", "weighted avg")
MANY_CLASS_SUMMARIES = ("accuracy", "micro avg", "macro avg", "weighted avg")


def fill_undefined(values: Numbers, zero_division: float) -> Numbers:
    if np.isnan(zero_division) or values.dtype.kind != "f":
        return values
    return np.where(np.isnan(values), zero_division, values)


def average(values: Numbers, weights: Numbers | int = 1) -> Numbers:
    """Average over the first axis. As in scikit-learn, undefined values are left out."""
    is_defined = ~np.isnan(values)
    shares = np.where(is_defined, weights, 0)
    # Classes with no rows still have an average when they are all that is left.
    shares = np.where(shares.sum(axis=0) == 0, is_defined, shares)
    return ratio(np.nansum(values * shares, axis=0), shares.sum(axis=0))


def over_classes(
    metric: ThresholdMetric, classes: Points, how: Average, zero_division: float = np.nan
) -> Numbers:
    if metric.of_classes is not None:
        return fill_undefined(metric.of_classes(classes), zero_division)
    if how == "micro":
        return fill_undefined(metric(classes.pooled()), zero_division)
    values = fill_undefined(metric(classes), zero_division)
    return average(values, classes.positives if how == "weighted" else 1)


def classes_left_out(
    metric: ThresholdMetric, classes: Points, how: Average, zero_division: float = np.nan
) -> Numbers:
    """Count, at each point, the classes that `over_classes` leaves out for being undefined."""
    is_undefined = np.isnan(fill_undefined(metric(classes), zero_division))
    if metric.of_classes is not None or how == "micro":
        is_undefined[:] = False
    elif how == "weighted":
        is_undefined &= classes.positives > 0
    return np.asarray(is_undefined.sum(axis=0))


def report_columns(
    classes: Points, summaries: Sequence[str], zero_division: float = np.nan
) -> dict[str, Numbers]:
    """Give each column as an array: a row per class, then per summary; a column per point."""
    accuracy = find_threshold_metric("accuracy")
    averages: dict[str, Average] = {
        "micro avg": "micro",
        "macro avg": "macro",
        "weighted avg": "weighted",
    }
    columns = {}
    for name in DEFAULT_NAMES:
        metric = find_threshold_metric(name)
        summary_rows = [
            over_classes(metric, classes, averages[title], zero_division)
            if title in averages
            else over_classes(accuracy, classes, "micro")
            for title in summaries
        ]
        columns[name] = np.vstack((fill_undefined(metric(classes), zero_division), *summary_rows))
    support = classes.positives
    columns["support"] = np.vstack((support, *[support.sum(axis=0)] * len(summaries)))
    return columns
