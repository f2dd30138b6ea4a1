"""The arithmetic of the metrics that are not a plain fraction of the counts."""

from collections.abc import Callable

import numpy as np

from ..costs import named_costs
from ..counts import OUTCOMES, Floats, Points, ratio


def _on_shares(function: Callable[[Points], Floats]) -> Callable[[Points], Floats]:
    """Rescale the counts first, for a function that multiplies them."""
    return lambda points: function(points.rescaled())


def _cross_difference(points: Points) -> Floats:
    return np.asarray(points.tp * points.tn - points.fp * points.fn)


@_on_shares
def youden_j(points: Points) -> Floats:
    return ratio(_cross_difference(points), points.positives * points.negatives)


@_on_shares
def balanced_accuracy(points: Points) -> Floats:
    return ratio(
        points.tp * points.negatives + points.tn * points.positives,
        2 * points.positives * points.negatives,
    )


@_on_shares
def mcc(points: Points) -> Floats:
    margins = (points.flagged * points.unflagged) * (points.positives * points.negatives)
    return ratio(_cross_difference(points), np.sqrt(margins))


@_on_shares
def kappa(points: Points) -> Floats:
    chance_errors = points.flagged * points.negatives + points.unflagged * points.positives
    return ratio(2 * _cross_difference(points), chance_errors)


@_on_shares
def lift(points: Points) -> Floats:
    return ratio(points.tp * points.total, points.flagged * points.positives)


@_on_shares
def gap_between_error_rates(points: Points) -> Floats:
    gap = points.fp * points.positives - points.fn * points.negatives
    return ratio(np.abs(gap), points.positives * points.negatives)


def _beyond_chance(classes: Points) -> tuple[Floats, Floats]:
    """Give the right answers less those expected by chance, and those, each times the total."""
    by_chance = (classes.flagged * classes.positives).sum(axis=0)
    return classes.tp.sum(axis=0) * classes.total[0] - by_chance, by_chance


@_on_shares
def mcc_of_classes(classes: Points) -> Floats:
    total = classes.total[0]
    # No answer is one more kind of prediction.
    predicted = np.vstack((classes.flagged, total - classes.flagged.sum(axis=0)))
    count_covariance = [
        (counts * (total - counts)).sum(axis=0) for counts in (predicted, classes.positives)
    ]
    spread = np.where(
        np.minimum(*count_covariance) > 1e-12 * total**2,
        count_covariance[0] * count_covariance[1],
        0,
    )
    return ratio(_beyond_chance(classes)[0], np.sqrt(spread))


@_on_shares
def kappa_of_classes(classes: Points) -> Floats:
    beyond, by_chance = _beyond_chance(classes)
    return ratio(beyond, classes.total[0] ** 2 - by_chance)


@_on_shares
def positive_likelihood_ratio(points: Points) -> Floats:
    return ratio(points.tp * points.negatives, points.fp * points.positives)


@_on_shares
def negative_likelihood_ratio(points: Points) -> Floats:
    return ratio(points.fn * points.negatives, points.tn * points.positives)


@_on_shares
def odds_ratio(points: Points) -> Floats:
    return ratio(points.tp * points.tn, points.fp * points.fn)


def total_cost(points: Points) -> Floats:
    if points.costs is None:
        return np.full(points.tp.shape, np.nan)
    total = np.zeros(points.tp.shape)
    for cell in OUTCOMES:
        if cell in named_costs(points.costs):
            total += points.cost_of(cell)
    return total


def cost(points: Points) -> Floats:
    return ratio(total_cost(points), points.total)


def net_benefit(points: Points) -> Floats:
    # Without a false positive the odds do not matter, so flagging nothing has a benefit of 0.
    probability = np.where(
        (points.threshold >= 0) & (points.threshold < 1), points.threshold, np.nan
    )
    harm = np.where(points.fp == 0, 0, points.fp * probability / (1 - probability))
    return ratio(points.tp - harm, points.total)
