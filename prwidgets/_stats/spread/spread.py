"""How the four counts vary from sample to sample, at any threshold."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..._core.counts import OUTCOMES, Floats, Points, ratio
from ..._data.sampling import Sample
from ..._data.two_classes import TwoClassData
from ..intervals import Confidence
from .clusters import ClusterSizes, Purpose
from .sums import ALL_FLAGGED, CELLS, CellSums
from .unseen import class_factors, unseen_weights

# The bootstrap of unequal clusters is too narrow, because the few large ones decide its variance.
# It is widened as if by Student's t, with this many degrees of freedom and one more for every three
# effective clusters.
_LEAST_FREEDOM = 8


class CountSpread(NamedTuple):
    """The counts at some points, and how they vary. Cells are in the order tp, fp, fn, tn."""

    # By cell and point.
    counts: Floats
    # By two cells and a point. The size of the sample is taken to vary too, as a Poisson count.
    covariance: Floats
    # By cell and point: how much one more row or cluster might add.
    unseen: Floats
    clusters: int | None


class CountCovariance:
    """All that is worked out once for a sample, so that its spread at a threshold is quick."""

    def __init__(self, sample: Sample, factors: tuple[float, float] | None = None) -> None:
        self.sample = sample
        self._sums = CellSums(sample)
        self.class_factors = factors or class_factors(sample)
        self._sizes = None if sample.clusters is None else ClusterSizes(self._sums)

    @classmethod
    def of(cls, data: TwoClassData) -> "CountCovariance":
        return data.remember("count_covariance", lambda: cls(data.sample()))

    def at(self, observed: Points, purpose: Purpose = "interval") -> CountSpread:
        sums = self._sums
        with np.errstate(over="ignore"):
            ranks = sums.ranks(observed.threshold.astype(self.sample.positives.scores.dtype))
        weights, squares = sums.weights(ranks), sums.squared_weights(ranks)
        unseen = unseen_weights(sums.rows(ranks), weights, squares, self.class_factors)
        covariance = sums.covariance(ranks)
        if self._sizes is not None:
            typical_rows = np.fmax(
                self._sizes.given(covariance, squares), self._sizes.least[:, None]
            )
            unseen *= self._sizes.unseen_rows(typical_rows, purpose)
        # An engine's exact counts can hold rows that its bins put across the threshold.
        counts = np.array([observed[cell] for cell in OUTCOMES], dtype=np.float64)
        covariance[CELLS, CELLS] += np.maximum(counts - weights, 0) * unseen
        return CountSpread(counts, covariance, unseen, self.sample.clusters)

    @property
    def rows_per_cluster(self) -> Floats:
        """How many rows a cluster brings to each cell, while that cell is still small."""
        return np.ones(len(CELLS)) if self._sizes is None else self._sizes.least

    def rows_of_a_bad_cluster(self, purpose: Purpose) -> Floats:
        """Give the mistakes that an unseen cluster could add to each cell, if few decide."""
        return np.ones(len(CELLS)) if self._sizes is None else self._sizes.bad_rows(purpose)

    @cached_property
    def effective_rows(self) -> float:
        """Kish's effective sample size of the smaller class."""
        if self._sizes is not None:
            return float(np.nan_to_num(self._sizes.effective_clusters).min())
        totals, squares = self._sums.weights(ALL_FLAGGED), self._sums.squared_weights(ALL_FLAGGED)
        return float(np.nan_to_num(ratio(totals, squares) * totals)[:2].min())

    def widening(self, confidence: Confidence) -> float:
        """Give the factor by which a bootstrap of few or unequal clusters falls short."""
        if self.sample.clusters is None:
            return 1
        shortfall = confidence.z_for(_LEAST_FREEDOM + self.effective_rows / 3) / confidence.z - 1
        least = confidence.z_for(self.sample.clusters) / confidence.z
        return max(least, float(1 + shortfall * (1 - 1 / self.rows_per_cluster.max())))
