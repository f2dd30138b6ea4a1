"""Summaries of the scores that need no threshold."""

from collections.abc import Iterator

import numpy as np

from .counts import Numbers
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


def average_precision(sweep: Sweep) -> float:
    """Sum the precision at each step of recall, with no interpolation."""
    if not len(sweep.positives):
        return np.nan
    area = 0.0
    for scores, ranks, weights in _positive_blocks(sweep):
        tp = sweep.positives.above(ranks)
        fp = sweep.negatives.above(sweep.negatives.scores.searchsorted(scores))
        area += float(np.sum(weights * (tp / (tp + fp))))
    return min(area / sweep.positives.total, 1.0)


def roc_auc(sweep: Sweep) -> float:
    """Give the chance that a positive outscores a negative; a tie counts half."""
    negatives = sweep.negatives
    if not len(sweep.positives) or not len(negatives):
        return np.nan
    wins = 0.0
    for scores, _, weights in _positive_blocks(sweep):
        beaten = negatives.below(negatives.scores.searchsorted(scores))
        beaten_or_tied = negatives.below(negatives.scores.searchsorted(scores, side="right"))
        wins += float(np.sum(weights * ((beaten + beaten_or_tied) / 2)))
    return min(wins / sweep.positives.total / negatives.total, 1.0)


def brier(sweep: Sweep) -> float:
    """Give the mean squared gap between probability and outcome."""
    if not sweep.holds_probabilities:
        lowest, highest = sweep.score_range
        raise ValueError(
            f"brier needs probabilities, but y_score runs from {lowest:g} to {highest:g}. "
            "Pass scores between 0 and 1, such as those of predict_proba."
        )
    loss = 0.0
    for side, outcome in ((sweep.positives, 1), (sweep.negatives, 0)):
        squares = np.square(side.scores.astype(np.float64) - outcome)
        loss += float(np.sum(squares if side.weights is None else squares * side.weights))
    return loss / (sweep.positives.total + sweep.negatives.total)
