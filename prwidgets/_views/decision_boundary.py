"""The decision boundary of a classifier with two features."""

from typing import Any

from .._core.messages import checks_keywords
from .._models.evaluation import Evaluation
from .._models.evaluation.state import EvaluationState
from .._render.evaluation.charts.boundary import BoundaryPanel
from .base.chart_view import ChartView
from .base.view import scored_model


class DecisionBoundary(ChartView[EvaluationState]):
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
        super().__init__(scored_model(self, model), BoundaryPanel(estimator, X))
