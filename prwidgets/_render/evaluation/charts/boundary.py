"""Samples on the plane of two features, and the region in which they are flagged."""

import math
from typing import Any, NamedTuple

import contourpy
import numpy as np

from ...._core.counts import OUTCOMES, Floats, Mask, Numbers, Outcome
from ...._core.metrics.table import find_threshold_metric
from ...._inputs.score_grid import read_score_grid
from ...._models.evaluation.state import EvaluationState
from ...charts.chart import Axis, Chart, Key, Line, Poses, Scatter, region_line
from ...charts.chart_panel import ChartPanel
from ...charts.curves import thinned
from ...palette import ACCENT, OUTCOME_COLOURS
from ...panel import Saved
from ...positions import Positions
from ...text.words import OUTCOME_NAMES, describe_counts, narrate_metrics

# bqplot slows badly beyond this many points.
_MOST_SAMPLES = 1000


class _Samples(NamedTuple):
    """The rows of one class that are drawn, highest score first."""

    features: Floats
    scores: Numbers

    def flagged(self, thresholds: Floats) -> Numbers:
        """Count how many of them each threshold flags."""
        with np.errstate(over="ignore"):
            cuts = thresholds.astype(self.scores.dtype)
        return np.asarray((self.scores >= cuts[:, None]).sum(axis=1))


class BoundaryPanel(ChartPanel[EvaluationState]):
    """Positives are solid and negatives hollow, each in the colour of its outcome."""

    shows_narration = False

    def __init__(self, estimator: Any, features: Any) -> None:
        self.estimator, self.features = estimator, features

    def take_data(self, state: EvaluationState) -> None:
        self.grid = grid = read_score_grid(state.data, self.estimator, self.features)
        self.contours = contourpy.contour_generator(
            grid.x, grid.y, grid.scores, fill_type="OuterOffset"
        )
        self.stride = math.ceil(state.data.size / _MOST_SAMPLES)
        rows = state.data.require_rows("DecisionBoundary")
        highest_first = np.argsort(-rows.scores_or_flags, kind="stable")

        def samples(is_of_class: Mask) -> _Samples:
            drawn = highest_first[is_of_class[highest_first]][:: self.stride]
            return _Samples(grid.features[drawn], rows.scores_or_flags[drawn])

        self.positives = samples(rows.is_positive)
        self.negatives = samples(~rows.is_positive)

    def rebuild_key(self, state: EvaluationState) -> object:
        return None

    def saved(self, model: Any, state: EvaluationState, *, with_rows: bool) -> Saved:
        return Saved(self, shows_rows=True)

    def draw(self, state: EvaluationState) -> Chart:
        grid, (positive, negative) = self.grid, state.data.classes.names
        return Chart(
            spoken_name="decision boundary",
            title=f"Solid: {positive}. Hollow: {negative}",
            tag=f"1 row in {self.stride:,} is drawn" if self.stride > 1 else "",
            alt_text=f"Samples by {' and '.join(grid.names)}. Those inside the shaded "
            f"region are flagged as {positive}.",
            x=Axis.spanning(grid.names[0], float(grid.x[0]), float(grid.x[-1])),
            y=Axis.spanning(grid.names[1], float(grid.y[0]), float(grid.y[-1])),
            scatters=[
                _scatter(self.negatives, inside="fp", outside="tn", is_hollow=True),
                _scatter(self.positives, inside="tp", outside="fn", is_hollow=False),
            ],
            has_region=True,
            keys=(
                Key("retrieved", ACCENT, is_area=True),
                *(Key(OUTCOME_NAMES[cell], outcome=cell) for cell in OUTCOMES),
            ),
            height=350,
        )

    def poses(self, state: EvaluationState, positions: Positions) -> Poses:
        chart = self.chart(state)
        thresholds = positions["threshold"]
        return Poses(
            inside=[self.negatives.flagged(thresholds), self.positives.flagged(thresholds)],
            regions=[self._outlines(chart, threshold) for threshold in thresholds.tolist()],
        )

    def _outlines(self, chart: Chart, threshold: float) -> list[Line]:
        """Trace the closed outlines of the flagged region. Those of holes run the other way."""
        if threshold > self.grid.scores.max():
            return []
        lowest = np.nextafter(max(threshold, self.grid.scores.min()), -np.inf)
        filled: Any = self.contours.filled(lowest, np.inf)
        return [
            region_line(*thinned(ring[:, 0], ring[:, 1], chart.x, chart.y))
            for points, offsets in zip(*filled, strict=True)
            for ring in np.split(points, offsets[1:-1])
        ]

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        metrics = [find_threshold_metric(name) for name in ("precision", "recall")]
        return narrate_metrics(state, positions["threshold"], metrics)

    def describe(self, state: EvaluationState) -> str:
        return describe_counts(state)


def _scatter(samples: _Samples, *, inside: Outcome, outside: Outcome, is_hollow: bool) -> Scatter:
    x, y = samples.features.T
    return Scatter(x, y, OUTCOME_COLOURS[inside], is_hollow, OUTCOME_COLOURS[outside])
