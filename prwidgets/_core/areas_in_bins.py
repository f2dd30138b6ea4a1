"""The metrics of the scores, for many bootstrap replicates at once."""

from typing import NamedTuple

import numpy as np

from .counts import Floats, ratio


class Histograms(NamedTuple):
    """The weight of each class, by replicate and by ascending bin. Rows in one bin are tied."""

    positives: Floats
    negatives: Floats
    # The score that stands for each bin.
    scores: Floats
    # How much of each bin's positive weight to leave out of the precision at that bin.
    own_weight: Floats | float = 0

    def at_prevalence(self, prevalence: float | None) -> "Histograms":
        if prevalence is None:
            return self
        up = ratio(prevalence, self.positives.sum(axis=1, keepdims=True))
        down = ratio(1 - prevalence, self.negatives.sum(axis=1, keepdims=True))
        positives, negatives = up * self.positives, down * self.negatives
        return Histograms(positives, negatives, self.scores, up * self.own_weight)


def average_precision(bins: Histograms) -> Floats:
    hits, alarms = (np.cumsum(side[:, ::-1], axis=1)[:, ::-1] for side in bins[:2])
    hits = hits - np.minimum(bins.positives, bins.own_weight)
    precisions = np.where(alarms > 0, ratio(hits, hits + alarms), 1)
    if bins.scores[0] == -np.inf:
        precisions[:, 0] = 0  # No threshold reaches the positives that have no score.
    return ratio(np.sum(bins.positives * precisions, axis=1), bins.positives.sum(axis=1))


def roc_auc(bins: Histograms) -> Floats:
    beaten = np.cumsum(bins.negatives, axis=1) - bins.negatives / 2
    pairs = bins.positives.sum(axis=1) * bins.negatives.sum(axis=1)
    return ratio(np.sum(bins.positives * beaten, axis=1), pairs)


def brier(bins: Histograms) -> Floats:
    loss = bins.positives @ np.square(1 - bins.scores) + bins.negatives @ np.square(bins.scores)
    return ratio(loss, bins.positives.sum(axis=1) + bins.negatives.sum(axis=1))
