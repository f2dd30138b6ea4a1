"""Summaries of the scores that need no threshold."""

from collections.abc import Iterator

import numpy as np

from .counts import Floats, Numbers, power_of_two_near, ratio
from .sweep import SortedScores, Sweep

# A block makes a dozen temporary arrays, which together should fit in the processor's cache.
_BLOCK = 1 << 14


def _blocks(positives: SortedScores) -> Iterator[slice]:
    """Divide the ranks of the positives into blocks, without parting equal scores."""
    start = 0
    while start < len(positives):
        last = positives.scores[min(start + _BLOCK, len(positives)) - 1]
        end = int(positives.scores.searchsorted(last, side="right"))
        yield slice(start, end)
        start = end


def _block_totals(sweep: Sweep, prevalence: float | None, block: slice) -> tuple[float, float]:
    """Sum precision and pairs won over a block of positives. One search serves both areas."""
    positives, negatives = sweep.positives, sweep.negatives
    # Whatever a block holds beyond its usual length has the same score.
    head = positives.scores[block][:_BLOCK]
    changes = block.start + 1 + np.flatnonzero(head[1:] != head[:-1])
    edges = np.concatenate(([block.start], changes, [block.stop]))
    ranks = edges[:-1]
    scores = positives.scores[ranks]
    weights = np.diff(positives.below(edges))
    # Searching only the stretch that the block spans keeps it in the processor's cache.
    low, high = negatives.scores.searchsorted(scores[[0, -1]])
    below = low + negatives.scores[low:high].searchsorted(scores)

    up, down = sweep.class_factors(prevalence)
    tp = positives.above(ranks)
    precision = np.sum(weights * (tp / (tp + down / up * negatives.above(below))))

    beaten = negatives.below(below).astype(np.float64)
    if len(negatives):
        tied = np.flatnonzero(negatives.scores.take(below, mode="clip") == scores)
        ends = negatives.scores.searchsorted(scores[tied], side="right")
        beaten[tied] = (beaten[tied] + negatives.below(ends)) / 2
    # One side is scaled down, because a product of two huge weights would overflow.
    wins = np.sum(weights * (beaten / power_of_two_near(negatives.total)))
    return float(precision), float(wins)


def _step_totals(sweep: Sweep, prevalence: float | None) -> tuple[float, float]:
    if prevalence not in sweep.step_totals:
        totals = [_block_totals(sweep, prevalence, block) for block in _blocks(sweep.positives)]
        precision = sum(precision for precision, _ in totals)
        wins = sum(wins for _, wins in totals)
        sweep.step_totals[prevalence] = precision, wins
    return sweep.step_totals[prevalence]


def average_precision(sweep: Sweep, prevalence: float | None) -> float:
    """Sum the precision at each step of recall, with no interpolation."""
    if not sweep.positives.total:
        return np.nan
    if bounds := sweep.average_precision_bounds(prevalence):
        return sum(bounds) / 2
    return min(_step_totals(sweep, prevalence)[0] / sweep.positives.total, 1.0)


def roc_auc(sweep: Sweep, prevalence: float | None) -> float:
    """Give the chance that a positive outscores a negative; a tie counts half.

    No base rate changes it.
    """
    if not sweep.positives.total or not sweep.negatives.total:
        return np.nan
    if bounds := sweep.roc_auc_bounds():
        return sum(bounds) / 2
    negatives = sweep.negatives.total / power_of_two_near(sweep.negatives.total)
    of_scored = _step_totals(sweep, None)[1] / sweep.positives.total / negatives
    # The rows with no score tie with each other, below all the rest.
    unscored = [side.unscored / side.total for side in (sweep.positives, sweep.negatives)]
    return min(of_scored + unscored[0] * unscored[1] / 2, 1.0)


def roc_auc_floor(sweep: Sweep) -> float:
    """Give a value that ROC AUC is at least, from a few hundred scores in place of all."""
    positives = sweep.positives
    if not len(positives) or not len(sweep.negatives):
        return np.nan
    ranks = np.unique(np.linspace(0, len(positives), 257).astype(int))
    # Each stretch of positives is taken to score as low as the first of them.
    shares = np.diff(positives.below(ranks)) / positives.total
    return float(shares @ share_below(positives.scores[ranks[:-1]], sweep.negatives))


def brier(sweep: Sweep, prevalence: float | None) -> float:
    """Give the mean squared gap between probability and outcome."""
    up, down = sweep.class_factors(prevalence)
    loss = up * sweep.positives.squared_error(1) + down * sweep.negatives.squared_error(0)
    return float(ratio(loss, sweep.positives.total + sweep.negatives.total))


def share_below(scores: Numbers, rivals: SortedScores) -> Floats:
    """Give the share of the rivals that each score beats; a tie counts half."""
    beaten = rivals.below(rivals.scores.searchsorted(scores))
    beaten = beaten + rivals.below(rivals.scores.searchsorted(scores, side="right"))
    return np.asarray(beaten / (2 * (rivals.total or 1)))
