"""Bootstrap replicates of a difference between two independent samples."""

import numpy as np

from ..._core.counts import Floats
from ..._core.metrics.definitions import ScoreMetric, ThresholdMetric
from ..intervals import Confidence, count_replicates
from ..measurement import Measurement
from ..scores.replicates import replicated_errors
from ..spread.intervals import cell_draws
from ..spread.spread import Spreads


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
    if isinstance(metric, ScoreMetric):
        return state.value(metric) + replicated_errors(metric, state, confidence, stream)
    if state.data.is_plain:
        counts = count_replicates(state.observed(), confidence.random_state + stream)
    else:
        spreads, observed = Spreads.of(state.data), state.observed_among_scores()
        counts = cell_draws(spreads, confidence, stream).replicates(observed, spreads.at(observed))
    return np.asarray(metric(counts.at_prevalence(state.prevalence))[0])
