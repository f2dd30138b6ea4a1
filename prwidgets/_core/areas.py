"""Summaries of the scores that need no threshold."""

from collections.abc import Iterator

import numpy as np

from .counts import Floats, Numbers
from .sweep import Sweep

# Working in blocks keeps the temporary arrays small and in the processor's cache.
_BLOCK = 1 << 16


def _positive_blocks(sweep: Sweep) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
    """Yield the positives' distinct scores, with the first rank and the weight of each."""
    positives = sweep.positives
    edges = np.append(positives.run_starts(), len(positives))
    for start in range(0, len(edges) - 1, _BLOCK):
        ranks = edges[start : start + _BLOCK + 1]
        yield positives.scores[ranks[:-1]], ranks[:-1], np.diff(positives.below(ranks))


def average_precision(sweep: Sweep, prevalence: float | None) -> float:
    """Sum the precision at each step of recall, with no interpolation."""
    if not len(sweep.positives):
        return np.nan
    area = 0.0
    up, down = sweep.class_factors(prevalence)
    for scores, ranks, weights in _positive_blocks(sweep):
        tp = sweep.positives.above(ranks)
        fp = sweep.negatives.above(sweep.negatives.scores.searchsorted(scores))
        area += float(np.sum(weights * (tp / (tp + down / up * fp))))
    return min(area / sweep.positives.total, 1.0)


def roc_auc(sweep: Sweep, prevalence: float | None) -> float:
    """Give the chance that a positive outscores a negative; a tie counts half.

    No base rate changes it.
    """
    negatives = sweep.negatives
    if not len(sweep.positives) or not len(negatives):
        return np.nan
    wins = 0.0
    for scores, _, weights in _positive_blocks(sweep):
        beaten = negatives.below(negatives.scores.searchsorted(scores))
        beaten_or_tied = negatives.below(negatives.scores.searchsorted(scores, side="right"))
        wins += float(np.sum(weights * ((beaten + beaten_or_tied) / 2)))
    return min(wins / sweep.positives.total / negatives.total, 1.0)


def brier(sweep: Sweep, prevalence: float | None) -> float:
    """Give the mean squared gap between probability and outcome."""
    loss = 0.0
    sides = zip(
        (sweep.positives, sweep.negatives), (1, 0), sweep.class_factors(prevalence), strict=True
    )
    for side, outcome, factor in sides:
        squares = np.square(side.scores.astype(np.float64) - outcome)
        loss += factor * float(np.sum(squares if side.weights is None else squares * side.weights))
    return loss / (sweep.positives.total + sweep.negatives.total)


def share_below(scores: Numbers, rivals: Numbers) -> Floats:
    """Give the share of sorted rivals that each score beats; a tie counts half."""
    beaten = rivals.searchsorted(scores) + rivals.searchsorted(scores, side="right")
    return np.asarray(beaten / (2 * max(len(rivals), 1)))


def placements(sweep: Sweep) -> tuple[Floats, Floats]:
    """Give each positive's and each negative's own share of rightly ordered pairs."""
    positives, negatives = sweep.positives.scores, sweep.negatives.scores
    return share_below(positives, negatives), 1 - share_below(negatives, positives)
