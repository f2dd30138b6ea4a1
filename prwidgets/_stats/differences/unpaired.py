"""Bootstrap replicates of a difference between two independent samples."""

from ..._core.counts import Floats, Points
from ..._core.metrics.definitions import ScoreMetric, ThresholdMetric
from ..intervals import Confidence, count_replicates
from ..measurement import Measurement
from ..scores.replicates import replicated_errors
from ..spread.intervals import cell_draws
from ..spread.spread import Spreads

# Uneven rows give a rough variance. Without this, such tests reject up to 8% of equal models.
_WIDENING = 1.06


def separate_differences(
    metric: ThresholdMetric | ScoreMetric, a: Measurement, b: Measurement, confidence: Confidence
) -> Floats:
    """Give replicates of a's metric minus b's."""
    return _replicates(metric, a, confidence, stream=0) - _replicates(
        metric, b, confidence, stream=1
    )


def _replicates(
    metric: ThresholdMetric | ScoreMetric, state: Measurement, confidence: Confidence, stream: int
) -> Floats:
    value = state.value(metric)
    if isinstance(metric, ScoreMetric):
        replicates = value + replicated_errors(metric, state, confidence, stream)
    else:
        replicates = metric(_counts(state, confidence, stream).at_prevalence(state.prevalence))[0]
    return replicates if state.data.is_plain else value + _WIDENING * (replicates - value)


def _counts(state: Measurement, confidence: Confidence, stream: int) -> Points:
    if state.data.is_plain:
        return count_replicates(state.observed(), confidence.random_state + stream)
    spreads, observed = Spreads.of(state.data), state.observed_among_scores()
    return cell_draws(spreads, confidence, stream).replicates(observed, spreads.at(observed))
