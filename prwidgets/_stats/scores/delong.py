"""DeLong's variance of a ROC AUC, and of the difference between two."""

import numpy as np

from ..._core.areas import share_below
from ..._core.counts import Floats, Numbers
from ..._core.sweep import SortedScores, Sweep
from ..._data.rows import Rows
from ..measurement import Measurement
from ..pairing import Pair

# DeLong's variance needs this many rows of each class. It also needs this many rows of the smaller
# class to be out of order, each counted by the share of its pairs that it loses.
_FEWEST_ROWS, _FEWEST_MISPLACED_ROWS = 30, 7


def suits_delong(state: Measurement) -> bool:
    """Whether the rows are independent, have no weights and all have a score."""
    return state.data.is_plain and not state.data.unscored_rows


def is_delong_sound(sweep: Sweep, area: float) -> bool:
    rows = min(sweep.positives.rows, sweep.negatives.rows)
    return rows >= _FEWEST_ROWS and rows * min(area, 1 - area) >= _FEWEST_MISPLACED_ROWS


def variance_of_mean(values: Floats, repeats: Numbers | None = None) -> float:
    if (count := len(values) if repeats is None else int(repeats.sum())) < 2:
        return np.nan
    squares = np.square(values - np.average(values, weights=repeats))
    return float(np.average(squares, weights=repeats)) / (count - 1)


def roc_auc_variance(sweep: Sweep) -> float:
    """Give DeLong's variance, from the share of the other class that each row beats."""
    sides = ((sweep.positives, sweep.negatives), (sweep.negatives, sweep.positives))
    return sum(
        variance_of_mean(share_below(own.scores, rivals), own.weights) for own, rivals in sides
    )


def delong_variance(a: Measurement, b: Measurement, pair: Pair | None) -> float:
    if pair is None:
        return own_variance(a) + own_variance(b)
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
