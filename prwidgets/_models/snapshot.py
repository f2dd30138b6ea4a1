"""An evaluation at one moment: its data, its settings and the numbers that follow."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .._core.counts import Counts, Floats, Numbers, Outcome, Points
from .._core.metrics import ScoreMetric, ThresholdMetric
from .model import State
from .sample import Sample


@dataclass(frozen=True, kw_only=True, eq=False)
class Snapshot(State):
    """What an `Evaluation` publishes to its views."""

    sample: Sample
    threshold: float | None
    # Where the slider's reset button goes.
    start: float | None
    selection: Outcome | None = None

    @property
    def position(self) -> float:
        return math.nan if self.threshold is None else self.threshold

    @cached_property
    def counts(self) -> Counts:
        return self.sample.counts(self.position)

    def points(self, thresholds: Floats | None = None) -> Points:
        """Count at the given thresholds, or at the current one."""
        if thresholds is None or self.sample.sweep is None:
            return Points.single(self.counts, self.position)
        return self.sample.sweep.points(thresholds)

    def values(self, metric: ThresholdMetric | ScoreMetric, points: Points) -> Numbers:
        if isinstance(metric, ThresholdMetric):
            return metric(points)
        return np.full(len(points.threshold), self.sample.summary(metric))

    def value(self, metric: ThresholdMetric | ScoreMetric) -> float:
        return float(self.values(metric, self.points())[0])
