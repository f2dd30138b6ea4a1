"""Bootstrap the difference in a metric between two evaluations that share no rows.

Each side is resampled by itself, and the replicates of the two are subtracted in turn. `paired.py`
does the same job for two models that were scored on the same rows.
"""

from ..._core.counts import Floats, Points
from ..._core.metrics.definitions import ScoreMetric, ThresholdMetric
from ..intervals import Confidence, count_replicates
from ..measurement import Measurement
from ..scores.replicates import replicated_errors
from ..spread.intervals import cell_draws
from ..spread.spread import CountCovariance

# With weights, strata or clusters, the variance is itself only estimated, and the replicates lie
# too close together. A 5% test then rejects about 6% of equal models, which spreading the
# replicates by this factor corrects.
_WIDENING = 1.06


def separate_differences(
    metric: ThresholdMetric | ScoreMetric, a: Measurement, b: Measurement, confidence: Confidence
) -> Floats:
    """Give bootstrap replicates of a's metric minus b's."""
    # The sides get different streams of random numbers, or their errors would cancel.
    replicates_of_a = _replicates(metric, a, confidence, stream=0)
    replicates_of_b = _replicates(metric, b, confidence, stream=1)
    return replicates_of_a - replicates_of_b


def _replicates(
    metric: ThresholdMetric | ScoreMetric, side: Measurement, confidence: Confidence, stream: int
) -> Floats:
    """Give the values that one side's metric takes in its resamples."""
    estimate = side.value(metric)
    if isinstance(metric, ScoreMetric):
        # Each error is a resample's value minus the estimate.
        replicates = estimate + replicated_errors(metric, side, confidence, stream)
    else:
        counts = _resampled_counts(side, confidence, stream).at_prevalence(side.prevalence)
        # There is a row of replicates for each threshold, and here only one threshold.
        (replicates,) = metric(counts)
    # Plain rows are independent and have no weights.
    if side.data.is_plain:
        return replicates
    return estimate + _WIDENING * (replicates - estimate)


def _resampled_counts(side: Measurement, confidence: Confidence, stream: int) -> Points:
    """Give replicates of the confusion matrix at the side's threshold."""
    if side.data.is_plain:
        return count_replicates(side.observed(), confidence.random_state + stream)
    # Otherwise the four counts are drawn from the covariance that the sampling gives them.
    covariance = CountCovariance.of(side.data)
    # The covariance is looked up by threshold, and this gives even predicted labels one.
    observed = side.observed_among_scores()
    draws = cell_draws(covariance, confidence, stream)
    return draws.replicates(observed, covariance.at(observed))
