"""An evaluation at one moment: its data, its settings and the numbers that follow."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .._core.costs import Costs
from .._core.counts import Counts, Floats, Numbers, Outcome, Points
from .._core.metrics import Metric, ScoreMetric, ThresholdMetric, find_metric
from .._inputs.samples.sample import Sample
from .model import State


@dataclass(frozen=True, kw_only=True, eq=False)
class Snapshot(State):
    """What an `Evaluation` publishes to its views."""

    sample: Sample
    threshold: float | None
    selection: Outcome | None = None
    prevalence: float | None = None
    costs: Costs | None = None

    @property
    def position(self) -> float:
        return math.nan if self.threshold is None else self.threshold

    @property
    def basis(self) -> object:
        return self.prevalence, self.costs

    @cached_property
    def counts(self) -> Counts:
        if self.prevalence is None:
            return self.sample.counts(self.position)
        return self.points().counts()

    def observed(self, thresholds: Floats | None = None) -> Points:
        """Count the real rows at the given thresholds, or at the current one."""
        if thresholds is None or self.sample.sweep is None:
            return Points.single(self.sample.counts(self.position), self.position, self.costs)
        return replace(self.sample.sweep.points(thresholds), costs=self.costs)

    def adjusted(self, observed: Points) -> Points:
        return replace(observed, costs=self.costs).at_prevalence(self.prevalence)

    def points(self, thresholds: Floats | None = None) -> Points:
        """Give the counts that views show: the real ones, or those expected at the prevalence."""
        return self.observed(thresholds).at_prevalence(self.prevalence)

    def check_available(self, metric: Metric) -> None:
        if metric.needs == "probabilities":
            self.sample.require_probabilities(metric.name)
        if metric.needs == "costs" and self.costs is None:
            raise ValueError(
                f"{metric.name} needs costs. Set them first, as in "
                "ev.costs = prw.Costs(fp=1, fn=9)."
            )

    def values(self, metric: ThresholdMetric | ScoreMetric, points: Points) -> Numbers:
        if isinstance(metric, ThresholdMetric):
            return metric(points)
        sweep, function = self.sample.require_sweep(metric.name), metric.function
        value = self.sample.remember(
            (metric, self.prevalence), lambda: function(sweep, self.prevalence)
        )
        return np.full(len(points.threshold), value)

    def value(self, metric: ThresholdMetric | ScoreMetric) -> float:
        return float(self.values(metric, self.points())[0])

    def max_error(self, metric: Metric) -> float:
        """Give how far a value can be from the exact one. It is 0 for rows in memory."""
        sweep = self.sample.sweep
        low, high = (sweep and sweep.area_bounds(metric.name, self.prevalence)) or (0, 0)
        return (high - low) / 2 if high > low else 0

    def available(self, name: str) -> ThresholdMetric | ScoreMetric:
        """Find a metric by name, and raise if this evaluation lacks what it needs."""
        metric = find_metric(name)
        self.check_available(metric)
        return metric
