"""The decision boundary of a classifier with two features."""

from typing import Any

import bqplot
import numpy as np

from .._core.counts import OUTCOMES
from .._core.spelling import checks_keywords
from .._inputs.plane import read_plane
from .._models.evaluation import Evaluation
from .._models.snapshot import Snapshot
from .._render.palette import ACCENT, OUTCOME_COLOURS
from .._render.panels.boundary import BoundaryPanel
from .chart_view import ChartView
from .view import scored_model


class DecisionBoundary(ChartView[Snapshot]):
    """The region that a fitted classifier flags at the threshold, over the samples.

    Parameters
    ----------
    model : Evaluation
    estimator : fitted classifier
        The one that gave the model its scores, from two numeric features.
    X : array-like, optional
        Those features, a row for each of the model's. By default what `Evaluation.from_estimator`
        kept.

    Attributes
    ----------
    figure : bqplot.Figure

    Examples
    --------
    >>> import prwidgets as prw
    >>> from sklearn.svm import LinearSVC
    >>> X, y = [[0, 0], [1, 0], [3, 4], [4, 4]], [0, 0, 1, 1]
    >>> svm = LinearSVC().fit(X, y)
    >>> prw.DecisionBoundary(prw.Evaluation.from_estimator(svm, X, y), svm)
    DecisionBoundary(tp=2, fp=0, fn=0, tn=2)
    """

    @checks_keywords
    def __init__(self, model: Evaluation, estimator: Any, X: Any = None) -> None:
        state = scored_model(self, model)._snapshot
        self._boundary = BoundaryPanel(state, read_plane(state.sample, estimator, X))
        super().__init__(model, self._boundary)

    def _own_marks(self, scales: dict[str, Any]) -> list[Any]:
        self._region = bqplot.Lines(
            scales=scales,
            colors=[ACCENT],
            fill="inside",
            fill_colors=[ACCENT],
            fill_opacities=[0.1],
        )
        self._samples = {
            cell: bqplot.Scatter(
                scales=scales,
                colors=[OUTCOME_COLOURS[cell]],
                fill=cell in ("tp", "fn"),
                default_size=38 if cell in ("tp", "fn") else 26,
            )
            for cell in OUTCOMES[::-1]
        }
        return [self._region, *self._samples.values()]

    def _follow(self, state: Snapshot) -> None:
        rings = self._boundary.rings(state, state.position)
        with self._region.hold_sync():
            # NaN lifts the pen between rings.
            self._region.x = np.concatenate([[], *(np.append(ring.x, np.nan) for ring in rings)])
            self._region.y = np.concatenate([[], *(np.append(ring.y, np.nan) for ring in rings)])
        for cell, points in self._boundary.samples(state).items():
            with self._samples[cell].hold_sync():
                self._samples[cell].x, self._samples[cell].y = points.T.copy()
