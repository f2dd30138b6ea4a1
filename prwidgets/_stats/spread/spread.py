"""The covariance of the four counts, at any threshold."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..._core.counts import OUTCOMES, Floats, Numbers, Points, ratio
from ..._core.sweep import sums_before, sums_from
from ..._inputs.data.sampling import Sample
from ..._inputs.data.two_classes import TwoClassData
from ..intervals import Confidence
from .pairs import FLAGGED, UNFLAGGED, PairSums
from .unseen import class_factors, unseen_weights

# A cell shows how many rows a cluster brings to it only once it holds about this many clusters.
_CLUSTERS_TO_JUDGE = 10
# A sample often misses the largest clusters. So one that it has not seen is taken to have this many
# times a typical cluster's rows, beyond the first. It was set by simulation.
_UNSEEN_GROWTH = 2.0
# A cluster's rows count as fully alike once pairs across a cut are this much rarer than by chance.
_FULL_LIKENESS = 0.25
_CELLS = np.arange(len(OUTCOMES))


def rows_of_an_unseen_cluster(typical_rows: Floats, growth: float = _UNSEEN_GROWTH) -> Floats:
    return 1 + growth * (typical_rows - 1)


class Spread(NamedTuple):
    """How the counts vary from sample to sample. Cells are in the order tp, fp, fn, tn."""

    # By cell and point.
    counts: Floats
    # By two cells and a point. The size of the sample is taken to vary too, as a Poisson count.
    covariance: Floats
    # By cell and point: how much one more row or cluster might add.
    unseen: Floats
    clusters: int | None


class Spreads:
    """Running sums over one sample, from which its spread at a threshold is looked up."""

    def __init__(self, sample: Sample, factors: tuple[float, float] | None = None) -> None:
        self.sample = sample
        self.class_factors = factors or class_factors(sample)
        self._pairs = None if sample.ties is None else PairSums(sample)
        self._running: dict[str, list[Numbers]] = {}
        for name in ("rows", "weights", "squared_weights"):
            self._add_running(name, [getattr(side, name) for side in sample.sides])
        # An engine's entry holds several rows of one unit, whose pairs count too.
        self._add_running(
            "variances",
            [
                side.squared_weights
                if sample.ties is None
                else side.squared_weights
                + sample.ties[side.units] * (side.weights**2 - side.squared_weights)
                for side in sample.sides
            ],
        )

    def _add_running(self, name: str, sides: list[Numbers]) -> None:
        self._running[name] = [*map(sums_from, sides), *map(sums_before, sides)]

    @classmethod
    def of(cls, data: TwoClassData) -> "Spreads":
        return data.remember("spreads", lambda: cls(data.sample()))

    def at(self, observed: Points, unseen_growth: float = _UNSEEN_GROWTH) -> Spread:
        positives, negatives = self.sample.sides
        with np.errstate(over="ignore"):
            cuts = observed.threshold.astype(positives.scores.dtype)
        ranks = positives.scores.searchsorted(cuts), negatives.scores.searchsorted(cuts)
        rows, weights, squares = (
            self._sums(name, ranks) for name in ("rows", "weights", "squared_weights")
        )
        unseen = unseen_weights(rows, weights, squares, self.class_factors)
        covariance = self._covariance(ranks)
        if self.sample.clusters is not None:
            effects = np.fmax(self._effects(covariance, ranks), self.rows_per_cluster[:, None])
            unseen *= rows_of_an_unseen_cluster(effects, unseen_growth)
        # An engine's exact counts can hold rows that its bins put across the threshold.
        counts = np.array([observed[cell] for cell in OUTCOMES], dtype=np.float64)
        covariance[_CELLS, _CELLS] += np.maximum(counts - weights, 0) * unseen
        return Spread(counts, covariance, unseen, self.sample.clusters)

    def _sums(self, name: str, ranks: tuple[Numbers, Numbers]) -> Floats:
        running = zip(self._running[name], ranks * 2, strict=True)
        return np.array([sums[rank] for sums, rank in running], dtype=np.float64)

    def _covariance(self, ranks: tuple[Numbers, Numbers]) -> Floats:
        covariance = np.zeros((4, 4, len(ranks[0])))
        covariance[_CELLS, _CELLS] = variances = self._sums("variances", ranks)
        if self._pairs is not None:
            # Rounding in the running sums must not give an empty cell a variance.
            is_filled = self._sums("rows", ranks) > 0
            covariance += self._pairs.at(ranks) * (is_filled[:, None] & is_filled)
            if (blocks := self.sample.blocks) is not None:
                # Clusters that share a block only by chance do not vary together.
                counts = self._sums("weights", ranks)
                covariance = (blocks * covariance - counts[:, None] * counts) / (blocks - 1)
            covariance[_CELLS, _CELLS] = np.maximum(covariance[_CELLS, _CELLS], 1e-9 * variances)
        return covariance

    def _effects(self, covariance: Floats, ranks: tuple[Numbers, Numbers]) -> Floats:
        """Give how many rows a cluster brings to each cell, as far as its rows are alike."""
        rows = ratio(covariance[_CELLS, _CELLS], self._sums("squared_weights", ranks))
        return 1 + self._likeness * np.fmax(rows - 1, 0)

    @cached_property
    def _likeness(self) -> float:
        """From 0, if a cluster's rows score no more alike than any others, to 1."""
        sides, together, across = self.sample.sides, 0.0, 0.0
        # Each class is cut at its median. Rows that are alike tend to fall on one side of it.
        for flagged, unflagged, side in zip(FLAGGED, UNFLAGGED, sides, strict=True):
            median = side.scores[len(side.scores) // 2 :][:1]
            ranks = sides[0].scores.searchsorted(median), sides[1].scores.searchsorted(median)
            covariance, weights = self._covariance(ranks), self._sums("weights", ranks)
            pairs = covariance[_CELLS, _CELLS] - self._sums("squared_weights", ranks)
            # By chance alone, each kind of pair would weigh in proportion to its cells' weights.
            if weights[unflagged].any():
                up, down = weights[[flagged, unflagged], 0] / weights[[flagged, unflagged]].sum()
                together += 2 * up * down * (pairs[flagged, 0] + pairs[unflagged, 0])
                across += 2 * (up**2 + down**2) * covariance[flagged, unflagged, 0]
        if together <= 0:
            return 1
        return float(np.clip((1 - across / together) / _FULL_LIKENESS, 0, 1))

    def widening(self, confidence: Confidence) -> float:
        """Give the factor by which a bootstrap of few or unequal clusters falls short."""
        if self.sample.clusters is None:
            return 1
        # These degrees of freedom were set by simulation.
        shortfall = confidence.z_for(8 + self.effective_rows / 3) / confidence.z - 1
        least = confidence.z_for(self.sample.clusters) / confidence.z
        return max(least, float(1 + shortfall * (1 - 1 / self.rows_per_cluster.max())))

    @cached_property
    def effective_rows(self) -> float:
        """How many independent rows of one weight the smaller class is worth, by Kish's count."""
        everything = (np.zeros(1, dtype=int),) * 2
        totals = self._sums("weights", everything)[:2, 0]
        if self.sample.clusters is None:
            variances = self._sums("squared_weights", everything)[:2, 0]
        else:
            variances = self._covariance(everything)[[0, 1], [0, 1], 0]
        return float(np.nan_to_num(ratio(totals, variances) * totals).min())

    @cached_property
    def rows_per_cluster(self) -> Floats:
        """How many rows a cluster brings to each cell, while that cell is still small."""
        if self.sample.clusters is None:
            return np.ones(len(OUTCOMES))
        scores = [side.scores for side in self.sample.sides]
        found = []
        for cell, own in enumerate(scores * 2):
            # The cell grows from one row to its whole class.
            sizes = np.geomspace(1, max(len(own), 1), 60).round().astype(int)
            if not len(own):
                found.append(1.0)
                continue
            is_flagged = cell < 2
            cuts = own[-sizes] if is_flagged else np.append(own, np.inf)[sizes]
            ranks = scores[0].searchsorted(cuts), scores[1].searchsorted(cuts)
            effects = self._effects(self._covariance(ranks), ranks)[cell]
            is_enough = self._sums("rows", ranks)[cell] >= _CLUSTERS_TO_JUDGE * effects
            found.append(effects[is_enough.argmax() if is_enough.any() else -1])
        return np.array(found)
