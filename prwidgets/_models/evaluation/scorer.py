"""A goal as a score that scikit-learn can tune a model for."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self

from ..._core.messages import checks_keywords
from ..._core.metrics.definitions import ScoreMetric, ThresholdMetric
from ..._core.metrics.table import find_metric, find_threshold_metric
from ..._core.selection import UnreachableTarget
from ..._data.notices import warn
from ..._decisions.goals import Goal
from .model import Evaluation


@checks_keywords
def make_scorer(
    metric: str,
    *,
    at_least: Mapping[str, float] | None = None,
    at_most: Mapping[str, float] | None = None,
    pos_label: Any = None,
) -> Callable[..., float]:
    """Make a scorer for scikit-learn's ``scoring=``: a metric at its best threshold.

    The threshold is chosen on the very rows that are scored. So the score suits ranking models
    against each other, and is a little too good as an estimate.

    Parameters
    ----------
    metric : str
        A metric where lower is better gets a minus sign, as scikit-learn expects.
    at_least, at_most : dict of str to float, optional
        As for `Evaluation.best_threshold`. A model that cannot meet them gets the metric's worst
        possible value. If the metric has no worst value, it gets NaN, with a warning.
    pos_label : optional
        The positive class. Needed unless the labels are 0/1, -1/1 or booleans.

    Returns
    -------
    callable
        It takes a fitted estimator, ``X``, ``y`` and perhaps ``sample_weight``.

    Examples
    --------
    >>> import prwidgets as prw
    >>> from sklearn.linear_model import LogisticRegression
    >>> from sklearn.model_selection import cross_val_score
    >>> X, y = [[value] for value in range(20)], [0] * 12 + [1] * 8
    >>> scorer = prw.make_scorer("recall", at_least={"precision": 0.9})
    >>> cross_val_score(LogisticRegression(), X, y, scoring=scorer, cv=2)
    array([1., 1.])
    """
    found = find_metric(metric)
    limits = {}
    used: list[ThresholdMetric | ScoreMetric] = [found]
    if isinstance(found, ThresholdMetric) or at_least or at_most:
        find_threshold_metric(metric)
        goal = Goal.read(metric, at_least, at_most, None)
        limits = {"at_least": goal.at_least, "at_most": goal.at_most}
        used = [*goal.metrics]
    for each in used:
        if each.needs in ("costs", "band"):
            raise ValueError(
                f"A scorer has no costs and no band, so it cannot give {each.name}. Write a "
                "function of estimator, X and y that calls Evaluation.from_estimator."
            )
    return _Scorer(metric, limits, pos_label)


def _any_metric(y_true: Any, y_score: Any, sample_weight: Any = None) -> float:
    """Show scikit-learn which arguments a scorer of ours takes. Nothing calls this."""
    raise NotImplementedError


@dataclass(repr=False, eq=False)
class _Scorer:
    _name: str
    _limits: dict[str, Any]
    _pos_label: Any
    # What `set_score_request` has asked for.
    _requests: dict[str, Any] = field(default_factory=dict)

    def __call__(self, estimator: Any, X: Any, y: Any, sample_weight: Any = None) -> float:
        metric = find_metric(self._name)
        sign = 1 if metric.higher_is_better else -1
        # Naming a threshold saves asking the estimator for its predictions too.
        evaluation = Evaluation.from_estimator(
            estimator, X, y, pos_label=self._pos_label, sample_weight=sample_weight, threshold=0
        )
        if isinstance(metric, ThresholdMetric):
            try:
                evaluation.threshold = evaluation.best_threshold(self._name, **self._limits)
            except UnreachableTarget as error:
                if metric.bounds is not None:
                    return min(sign * end for end in metric.bounds)
                warn(f"This model's score is NaN. {error}")
                return math.nan
            return sign * float(metric.for_comparing(evaluation._state.points()).item())
        return sign * float(evaluation.metrics(self._name).item())

    def set_score_request(self, **requests: Any) -> Self:
        """Say whether to take ``sample_weight`` under scikit-learn's metadata routing."""
        self._scikit_learns_own().set_score_request(**requests)
        self._requests = requests
        return self

    def get_metadata_routing(self) -> Any:
        """Ask for weights, or have unrequested ones refused, as scikit-learn's own scorers do."""
        from sklearn import config_context

        twin = self._scikit_learns_own()
        if self._requests:
            with config_context(enable_metadata_routing=True):
                twin.set_score_request(**self._requests)
        return twin.get_metadata_routing()

    def _accept_sample_weight(self) -> bool:
        """Without metadata routing, scikit-learn asks this of each scorer in a dict."""
        return True

    @staticmethod
    def _scikit_learns_own() -> Any:
        from sklearn import metrics

        return metrics.make_scorer(_any_metric)

    def __repr__(self) -> str:
        options = self._limits | {"pos_label": self._pos_label}
        given = (
            f", {name}={value!r}" for name, value in options.items() if value not in (None, {})
        )
        return f"make_scorer({self._name!r}{''.join(given)})"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as the public call, because a fitted search is saved with its scorer."""
        make = partial(make_scorer, self._name, pos_label=self._pos_label, **self._limits)
        return make, (), {"_requests": self._requests} if self._requests else None
