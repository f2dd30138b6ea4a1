"""DeLong's variance of a ROC AUC, and of the difference between two."""

import numpy as np

from ..._core.areas import share_below
from ..._core.counts import Floats, Numbers
from ..._core.sweep import SortedScores, Sweep
from ..._data.rows import Rows
from ..measurement import Measurement
from ..pairing import Pair


def suits_delong(state: Measurement) -> bool:
    """Whether the rows are independent, have no weights and all have a score."""
    return state.data.is_plain and not state.data.unscored_rows


def variance_of_mean(values: Floats, repeats: Numbers | None = None) -> float:
    repeats = np.ones(len(values)) if repeats is None else repeats.astype(np.float64)
    if (count := float(repeats.sum())) < 2:
        return np.nan
    deviations = values - values @ repeats / count
    return float(np.square(deviations) @ repeats) / count / (count - 1)


def roc_auc_variance(sweep: Sweep) -> float:
    """Give DeLong's variance, from the share of the other class that each row beats."""
    small, large = sorted((sweep.positives, sweep.negatives), key=len)
    if not len(small):
        return np.nan
    # The large class's rows between two scores of the small one all beat the same share. So only
    # the small class is looked up, at the start and the end of each of its distinct scores.
    starts = small.run_starts()
    scores = small.scores[starts]
    ranks = np.empty(2 * len(starts), dtype=np.intp)
    ranks[::2] = large.scores.searchsorted(scores)
    ranks[1::2] = large.scores.searchsorted(scores, side="right")
    large_below = large.below(ranks)
    small_below = small.below(np.append(starts, len(small)))
    beaten_by_small = (large_below[::2] + large_below[1::2]) / (2 * large.total)
    twice = small_below.repeat(2)
    beaten_by_large = (twice[:-1] + twice[1:]) / (2 * small.total)
    large_rows = np.diff(np.concatenate(([0], large_below, [large.total])))
    of_small = variance_of_mean(beaten_by_small, np.diff(small_below))
    return of_small + variance_of_mean(beaten_by_large, large_rows)


def paired_variance(a: Measurement, b: Measurement, pair: Pair) -> float:
    sweep_a, sweep_b = a.data.require_sweep("roc_auc"), b.data.require_sweep("roc_auc")

    def paired() -> float:
        positives_a, negatives_a = _placements(pair[0], sweep_a)
        positives_b, negatives_b = _placements(pair[1], sweep_b)
        of_positives = variance_of_mean(positives_a - positives_b)
        return of_positives + variance_of_mean(negatives_a - negatives_b)

    return a.data.remember(("DeLong", sweep_b), paired)


def own_variance(state: Measurement) -> float:
    sweep = state.data.require_sweep("roc_auc")
    return state.data.remember("DeLong", lambda: roc_auc_variance(sweep))


def _placements(rows: Rows, sweep: Sweep) -> tuple[Floats, Floats]:
    """Give the share of the other class that each positive and each negative beats."""
    scores = rows.scores_or_flags
    return (
        _shares_beaten(scores[rows.is_positive], sweep.negatives),
        _shares_beaten(scores[~rows.is_positive], sweep.positives),
    )


def _shares_beaten(scores: Numbers, other_class: SortedScores) -> Floats:
    # Binary searches are far quicker in order, so the scores are sorted and then put back.
    order = np.argsort(scores)
    shares = np.empty(len(scores))
    shares[order] = share_below(scores[order], other_class)
    return shares
