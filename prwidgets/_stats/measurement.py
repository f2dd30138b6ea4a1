"""The numbers of data with two classes, at a threshold and under some settings."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from .._core.band import BandPoints
from .._core.costs import Costs, costs_by_row
from .._core.counts import Counts, Floats, Numbers, Points
from .._core.metrics.definitions import MetricDefinition, ScoreMetric, ThresholdMetric
from .._core.metrics.own import lost_function_note
from .._core.metrics.table import find_metric
from .._core.notes import Note
from .._core.sweep import Sweep
from .._data.two_classes import TwoClassData


@dataclass(frozen=True, kw_only=True, eq=False)
class Measurement:
    """All that a metric, an interval or a search depends on. A subclass gives the threshold."""

    data: TwoClassData
    prevalence: float | None = None
    costs: Costs | None = None

    @property
    def threshold(self) -> float | None:
        """The threshold in force, or None if the data has no scores."""
        raise NotImplementedError

    @cached_property
    def counts(self) -> Counts:
        if not self.data.has_true_negatives:
            return replace(self.data.counts(self.threshold), tn=math.nan)
        if self.prevalence is None:
            return self.data.counts(self.threshold)
        return self.points().counts()

    def cuts(self, thresholds: Floats) -> Floats:
        """Put thresholds on the sweep's scale."""
        return self.data.direction.turn(thresholds)

    def thresholds(self, cuts: Floats) -> Floats:
        """Put cuts on the user's scale."""
        return self.data.direction.turn(cuts)

    @cached_property
    def has_costs_by_row(self) -> bool:
        return bool(costs_by_row(self.costs))

    def priced_sweep(self, purpose: str) -> Sweep:
        """Give the data's sweep, with sums of any costs by row."""
        sweep = self.data.require_sweep(purpose)
        return self.data.priced_sweep(self.costs) if self.costs and self.has_costs_by_row else sweep

    def observed(self, thresholds: Floats | None = None) -> Points:
        """Count the real rows at the given thresholds, or at the one in force."""
        if thresholds is not None:
            points = self.priced_sweep("Counting").points(self.cuts(thresholds))
            return replace(points, costs=self.costs)
        threshold = self.threshold
        if self.costs and self.has_costs_by_row:
            cuts = np.array([self.data.as_sweep(threshold)[1]])
            return replace(self.data.priced_sweep(self.costs).points(cuts), costs=self.costs)
        cut = math.nan if threshold is None else self.data.direction.turn(threshold)
        return Points.single(self.data.counts(threshold), cut, self.costs)

    def observed_among_scores(self, thresholds: Floats | None = None) -> Points:
        """Do the same, but give predicted labels the cut at which their sample has them."""
        if thresholds is not None:
            return self.observed(thresholds)
        return replace(self.observed(), threshold=np.array([self.data.as_sweep(self.threshold)[1]]))

    def row_counts(self, thresholds: Floats | None = None) -> Points:
        """Do the same, but count each row once, whatever its weight."""
        if not self.data.is_weighted:
            return self.observed(thresholds)
        sweep, cut = self.data.as_sweep(self.threshold)
        return sweep.unweighted().points(
            np.array([cut]) if thresholds is None else self.cuts(thresholds)
        )

    def adjusted(self, observed: Points) -> Points:
        """Apply the costs and the base rate to real counts."""
        return replace(observed, costs=self.costs).at_prevalence(self.prevalence)

    def points(self, thresholds: Floats | None = None) -> Points:
        """Give the counts that views show: the real ones, or those expected at the prevalence."""
        if thresholds is None or (len(thresholds) == 1 and thresholds[0] == self.threshold):
            return self._points_in_force
        return self.observed(thresholds).at_prevalence(self.prevalence)

    @cached_property
    def _points_in_force(self) -> Points:
        """Every panel asks for these after a move."""
        return self.observed().at_prevalence(self.prevalence)

    def available(self, name: str) -> ThresholdMetric | ScoreMetric:
        """Find a metric by name, and raise if this evaluation lacks what it needs."""
        metric = find_metric(name)
        self.check_available(metric)
        return metric

    def check_available(self, metric: MetricDefinition) -> None:
        if not metric.suits_matches:
            self.data.require_true_negatives(metric.name)
        if metric.needs == "probabilities":
            self.data.require_probabilities(metric.name)
        if metric.needs == "function":
            raise ValueError(f"{lost_function_note(metric.name)} Pass the prw.Metric itself.")
        if metric.needs == "band":
            raise ValueError(
                f"{metric.name} is about the rows between two thresholds. Ask a band for it, as "
                "made by prw.ReviewBand(ev, low=0.2, high=0.9)."
            )
        if metric.needs == "costs" and self.costs is None:
            raise ValueError(
                Note(
                    "",
                    python=f"{metric.name} needs costs. Set them first, as in "
                    "ev.costs = prw.Costs(fp=1, fn=9).",
                    view="No costs are set. Enter them first.",
                )
            )

    def values(self, metric: ThresholdMetric | ScoreMetric, points: Points) -> Numbers:
        if isinstance(metric, ThresholdMetric):
            return metric(points)
        sweep = self.data.require_sweep(metric.name)
        function = metric.function
        value = self.data.remember(
            (metric, self.prevalence), lambda: function(sweep, self.prevalence)
        )
        return np.full(len(points.threshold), value)

    def value(self, metric: ThresholdMetric | ScoreMetric) -> float:
        # Rows that have no labels yet are still flagged or not.
        measured = self if self.data.size else self.counting_for(metric)
        return float(measured.values(metric, measured.points())[0])

    def counting_for(self, metric: MetricDefinition) -> Self:
        """Add the rows that lack only a label, if the metric needs no labels."""
        is_volume = isinstance(metric, ThresholdMetric) and metric.is_volume
        if not is_volume or (data := self.data.with_unlabelled) is self.data:
            return self
        return replace(self, data=data, prevalence=None, costs=None)

    def max_error(self, metric: MetricDefinition) -> float:
        """Give how far a value can be from the exact one. It is 0 for rows in memory."""
        if not isinstance(metric, ScoreMetric) or metric.bounds_in_bins is None:
            return 0
        bounds = metric.bounds_in_bins(self.data.require_sweep(metric.name), self.prevalence)
        if bounds is None:
            return 0
        low, high = bounds
        # Both are NaN if the metric is undefined.
        return (high - low) / 2 if high > low else 0


@dataclass(frozen=True, kw_only=True, eq=False)
class RowsWithNoRule(Measurement):
    """Rows that belong to no model. A search or a check brings its own rule to them."""

    @property
    def threshold(self) -> None:
        return None


@dataclass(frozen=True, eq=False)
class BandMeasurement:
    """The same for a band. Either of its ends may take several positions, but not both."""

    state: Measurement
    low: Floats
    high: Floats

    @classmethod
    def at(cls, state: Measurement, low: float, high: float) -> "BandMeasurement":
        return cls(state, np.array([low]), np.array([high]))

    @property
    def is_one_threshold(self) -> bool:
        return np.array_equal(self.low, self.high)

    @property
    def pass_thresholds(self) -> Floats:
        """Those that a row must reach not to pass."""
        return self.high if self.state.data.direction.is_down else self.low

    @property
    def flag_thresholds(self) -> Floats:
        return self.low if self.state.data.direction.is_down else self.high

    def observed(self) -> BandPoints:
        observed = self.state.observed
        return BandPoints(observed(self.pass_thresholds), observed(self.flag_thresholds))

    def points(self) -> BandPoints:
        points = self.state.points
        return BandPoints(points(self.pass_thresholds), points(self.flag_thresholds))

    def check_available(self, metric: MetricDefinition) -> None:
        if metric.needs != "band":
            self.state.check_available(metric)
