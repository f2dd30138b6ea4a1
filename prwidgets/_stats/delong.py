"""DeLong's variance of the difference between two ROC AUCs."""

import numpy as np

from .._core.areas import share_below
from .._core.counts import Floats, Numbers
from .._core.sweep import SortedScores, Sweep
from .._inputs.data.rows import Rows
from .intervals import roc_auc_variance, variance_of_mean
from .measurement import Measurement
from .pairing import Pair


def delong_variance(a: Measurement, b: Measurement, pair: Pair | None) -> float:
    if pair is None:
        return _own_variance(a) + _own_variance(b)
    sweep_a, sweep_b = a.data.require_sweep("roc_auc"), b.data.require_sweep("roc_auc")

    def paired() -> float:
        positives_a, negatives_a = _placements(pair[0], sweep_a)
        positives_b, negatives_b = _placements(pair[1], sweep_b)
        of_positives = variance_of_mean(positives_a - positives_b)
        return of_positives + variance_of_mean(negatives_a - negatives_b)

    return a.data.remember(("DeLong", sweep_b), paired)


def _own_variance(state: Measurement) -> float:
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
