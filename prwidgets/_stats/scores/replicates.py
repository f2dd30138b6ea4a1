"""A Bayesian bootstrap for the metrics of the scores."""

import numpy as np

from ..._core.areas_in_bins import Histograms
from ..._core.counts import Floats, ratio
from ..._core.metrics.definitions import ScoreMetric
from ..._core.metrics.of_scores import COMMONEST
from ..._data.sampling import Sample
from ..intervals import ROW_REPLICATES, Confidence
from ..measurement import Measurement
from ..spread.clusters import RARE_SHARE
from ..spread.spread import CountCovariance
from .bins import Blocks, ScoreBins

# No reweighting spoils a perfect ranking, so each replicate gets part of a row of each class among
# the other class, and part of one at the right end.
_MISPLACED_ROWS, _ROWS_AT_AN_END = 0.4, 0.5
# A row at an end is as heavy as the heaviest in this many bins, as the last one is often light.
_BINS_AT_AN_END = 20
# A positive row counts in the precision at its own score, which flatters a small sample. This much
# of it is always taken out, and as much again unless the negatives are heavier.
_HALF_OF_OWN_ROW = 0.5


def replicated_errors(
    metric: ScoreMetric, state: Measurement, confidence: Confidence, stream: int = 0
) -> Floats:
    """Give how far the metric of each replicate lies from the sample's own."""
    count_covariance = CountCovariance.of(state.data)
    seed = (confidence.random_state, stream)

    metrics = COMMONEST if metric in COMMONEST else (metric,)

    def of_every_metric() -> dict[ScoreMetric, Floats]:
        random = np.random.default_rng(seed)
        own, plain, spoilt = (
            bins and bins.at_prevalence(state.prevalence)
            for bins in _histograms(count_covariance, random)
        )
        assert own is not None
        assert plain is not None
        errors = {}
        # Only the Brier score can overflow, and it is not asked of such scores.
        with np.errstate(over="ignore", invalid="ignore"):
            for each in metrics:
                values = each.of_bins(plain)
                if spoilt is not None:
                    values = _worse_half_from(each, each.of_bins(spoilt), values)
                if each.overshoot is not None:
                    # The truth can lie as far below the sample as a replicate can lie above it.
                    lowered = each.of_bins(own) - each.overshoot(plain, own)
                    values = _worse_half_from(each, np.minimum(lowered, values), values)
                errors[each] = values - each.of_bins(own)
        return errors

    errors = state.data.remember((metrics, seed, state.prevalence), of_every_metric)
    return count_covariance.widening(confidence) * errors[metric]


def _worse_half_from(metric: ScoreMetric, spoilt: Floats, plain: Floats) -> Floats:
    """Let some replicates set the worse end of an interval, without moving the better end."""
    sign = 1 if metric.higher_is_better else -1
    order = np.argsort(sign * plain)
    half = len(order) // 2
    joined = plain.copy()
    joined[order[:half]] = sign * np.sort(sign * spoilt)[:half]
    return joined


def _histograms(
    count_covariance: CountCovariance, random: np.random.Generator
) -> tuple[Histograms, Histograms, Histograms | None]:
    """Give the sample itself in bins, its replicates, and those with a bad cluster if need be."""
    sample = count_covariance.sample
    bins = ScoreBins.of(count_covariance.sample)
    weights = np.array([bins.sums(side.scores, side.weights) for side in sample.sides])
    squares = np.array([bins.sums(side.scores, side.squared_weights) for side in sample.sides])
    row_weights = np.nan_to_num(ratio(squares, weights))
    if sample.clusters is None:
        # The exponential weights of a bin's rows add up to about a gamma variable.
        rows = np.nan_to_num(ratio(weights, row_weights))
        shape = (ROW_REPLICATES, *rows.shape)
        drawn = (row_weights * random.standard_gamma(rows, shape)).transpose(1, 0, 2)
    else:
        drawn = _reweighted_clusters(sample, bins, random)
    spoilt = _add_unseen_rows(drawn, weights, row_weights, count_covariance, random)
    own_share = _HALF_OF_OWN_ROW * (1 + min(count_covariance.class_factors[0], 1))
    own_weight = own_share * row_weights[0] * count_covariance.rows_per_cluster[0]
    return (
        Histograms(weights[:1], weights[1:], bins.scores),
        Histograms(drawn[0], drawn[1], bins.scores, own_weight),
        None if spoilt is None else Histograms(spoilt[0], spoilt[1], bins.scores, own_weight),
    )


def _reweighted_clusters(sample: Sample, bins: ScoreBins, random: np.random.Generator) -> Floats:
    assert sample.ties is not None
    blocks = Blocks.at_random(len(sample.ties), random)
    factors = random.standard_exponential((ROW_REPLICATES, blocks.size))
    drawn = []
    for side in sample.sides:
        assert side.units is not None
        sums = blocks.sums(side.units, bins.indices(side.scores), len(bins.lows), side.weights)
        drawn.append(factors @ sums)
    return np.array(drawn)


def _add_unseen_rows(
    drawn: Floats,
    weights: Floats,
    row_weights: Floats,
    count_covariance: CountCovariance,
    random: np.random.Generator,
) -> Floats | None:
    """Change replicates in place. Where few clusters decide, also give them with a bad one added.

    All these arrays have the positive class first.
    """
    tp_rows, fp_rows, fn_rows, tn_rows = count_covariance.rows_per_cluster
    _, fp_bad_rows, fn_bad_rows, _ = count_covariance.rows_of_a_bad_cluster("interval")
    # Where a class has no row, the other class shows what one would weigh.
    sizes = np.maximum(
        row_weights, row_weights[::-1] * np.array(count_covariance.class_factors)[:, None]
    )
    every = np.arange(ROW_REPLICATES)
    bad = np.zeros_like(drawn) if max(fp_bad_rows, fn_bad_rows) > 1 else None
    for own, rows in enumerate((fn_rows, fp_rows)):
        if (rivals := weights[1 - own]).any():
            at = random.choice(len(rivals), ROW_REPLICATES, p=rivals / rivals.sum())
            parts = random.standard_gamma(_MISPLACED_ROWS, ROW_REPLICATES)
            drawn[own, every, at] += parts * rows * sizes[own, at]
            if bad is not None and (bad_rows := (fn_bad_rows, fp_bad_rows)[own]) > 1:
                # Where few clusters decide, a rare and large one could be wrong in all its rows.
                most = RARE_SHARE * weights[own].sum()
                bad_weights = np.minimum(bad_rows * sizes[own, at], most)
                bad[own, every, at] = random.standard_exponential(ROW_REPLICATES) * bad_weights
    top, bottom = random.standard_gamma(_ROWS_AT_AN_END, (2, ROW_REPLICATES))
    drawn[0, :, -1] += top * tp_rows * sizes[0, -_BINS_AT_AN_END:].max()
    drawn[1, :, 0] += bottom * tn_rows * sizes[1, :_BINS_AT_AN_END].max()
    return None if bad is None else drawn + bad
