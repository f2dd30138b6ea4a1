"""Bootstrap replicates of a difference between two models of the same rows."""

from dataclasses import replace

import numpy as np

from ..._core.areas_in_bins import Histograms
from ..._core.counts import Floats, Numbers
from ..._core.metrics.definitions import ScoreMetric, ThresholdMetric
from ..._data.rows import Rows
from ..intervals import COUNT_REPLICATES, Confidence
from ..measurement import Measurement
from ..pairing import Pair
from ..scores.bins import Blocks, ScoreBins
from ..spread.spread import CountCovariance

# Each outcome as its indices in the joint counts: whether really positive, whether flagged.
CELLS = {"tp": (1, 1), "fp": (0, 1), "fn": (1, 0), "tn": (0, 0)}
# Added to each cell where the models disagree, so that a few such rows do not prove a difference.
_PSEUDO_ROWS = np.array([[0, 1], [1, 0]])
# Each block is either doubled or left out. Exponential weights never drop the few rows on which a
# difference can hang, and so find too many differences. Left-out rows keep a tiny weight, so that
# no denominator is zero.
_HALF_SAMPLE_FACTORS = (0.001, 1.999)
# A variance needs fewer replicates than a percentile does.
_SCORE_REPLICATES = 500


def joint_counts(a: Measurement, b: Measurement, pair: Pair) -> Numbers:
    """Count the rows by truth, by a's flag and by b's flag, along three axes."""
    return np.bincount(_joint_cells(a, b, pair), minlength=8).reshape(2, 2, 2)


def count_differences(
    metric: ThresholdMetric, a: Measurement, b: Measurement, pair: Pair, confidence: Confidence
) -> Floats:
    """Give replicates of a's metric minus b's."""
    random = np.random.default_rng(confidence.random_state)
    shape = (2, 2, 2, COUNT_REPLICATES)
    if a.data.is_plain and b.data.is_plain:
        draws = random.standard_gamma((joint_counts(a, b, pair) + _PSEUDO_ROWS)[..., None], shape)
    else:
        halves = _half_samples(a, b, pair, confidence.random_state)
        draws = halves.replicates(_joint_cells(a, b, pair), 8, COUNT_REPLICATES).T.reshape(shape)
        pseudo_rows = random.standard_gamma(_PSEUDO_ROWS[..., None], shape)
        draws += pseudo_rows * _unseen_disagreements(a, b)[:, None, None, None]
    draws *= a.observed().total / draws.sum(axis=(0, 1, 2))

    def values(state: Measurement, own: Floats) -> Floats:
        points = replace(state.observed(), **{cell: own[at] for cell, at in CELLS.items()})
        return metric(points.at_prevalence(state.prevalence))

    # Summing over the other model's flags leaves one model's own matrix.
    return values(a, draws.sum(axis=2)) - values(b, draws.sum(axis=1))


def score_differences(
    metric: ScoreMetric, a: Measurement, b: Measurement, pair: Pair, confidence: Confidence
) -> Floats:
    """Do the same for a metric of the scores."""
    halves = _half_samples(a, b, pair, confidence.random_state)

    def values(state: Measurement, rows: Rows) -> Floats:
        bins = ScoreBins.of(state.data.sample())
        size = len(bins.lows)
        places = bins.indices(rows.scores_or_flags) + size * rows.is_positive
        sums = halves.replicates(places, 2 * size, _SCORE_REPLICATES)
        replicates = Histograms(sums[:, size:], sums[:, :size], bins.scores)
        return metric.of_bins(replicates.at_prevalence(state.prevalence))

    return values(a, pair[0]) - values(b, pair[1])


def _joint_cells(a: Measurement, b: Measurement, pair: Pair) -> Numbers:
    masks = pair[0].is_positive, pair[0].is_flagged(a.threshold), pair[1].is_flagged(b.threshold)
    truth, by_a, by_b = (mask.view(np.uint8) for mask in masks)
    return truth * 4 + by_a * 2 + by_b


def _unseen_disagreements(a: Measurement, b: Measurement) -> Floats:
    """Give the weight of one more negative on which the models disagree, and of a positive."""
    of_a, of_b = (
        CountCovariance.of(state.data)
        .at(state.observed_among_scores(), "disagreement")
        .unseen.reshape(2, 2)
        for state in (a, b)
    )
    # Such a row is in one model's flagged cell and the other's unflagged one, and must suit both.
    return np.asarray(np.minimum(of_a, of_b[::-1]).max(axis=0)[::-1])


class _HalfSamples:
    """Random halves of some rows, which keep each cluster whole."""

    def __init__(self, pair: Pair, seed: int) -> None:
        random = np.random.default_rng([seed, 1])
        self._weights = pair[0].weights
        clusterings = [rows.clusters for rows in pair if rows.clusters is not None]
        # If the two models name different clusters, the coarser ones are the safer.
        units = min(clusterings, key=np.max, default=np.arange(len(pair[0].is_positive)))
        self._units = units
        self._blocks = Blocks.at_random(int(units.max()) + 1, random)
        self._factors = random.choice(_HALF_SAMPLE_FACTORS, (COUNT_REPLICATES, self._blocks.size))

    def replicates(self, bins: Numbers, bin_count: int, count: int) -> Floats:
        """Give the weight in each bin, by replicate, from the bin of each row."""
        return np.asarray(
            self._factors[:count] @ self._blocks.sums(self._units, bins, bin_count, self._weights)
        )


def _half_samples(a: Measurement, b: Measurement, pair: Pair, seed: int) -> _HalfSamples:
    return a.data.remember_latest("half samples", (b.data, seed), lambda: _HalfSamples(pair, seed))
