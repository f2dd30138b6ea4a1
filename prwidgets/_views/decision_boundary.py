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
        The classifier that gave the evaluation its scores. It must have two numeric features.
    X : array-like, optional
        Those two features, with a row for each row of the evaluation. They can be left out if it
        was made by `Evaluation.from_estimator`.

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
