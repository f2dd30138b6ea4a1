"""Scores and a starting threshold from anything that behaves like a scikit-learn classifier."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Numbers
from .._core.spelling import listed
from .labels import choose_classes
from .table import is_frame

_USUAL_THRESHOLD = {"predict_proba": 0.5, "decision_function": 0.0}


@dataclass(frozen=True, eq=False)
class Response:
    """What an estimator makes of some rows."""

    scores: Numbers
    pos_label: Any
    threshold: float


def ask_estimator(estimator: Any, features: Any, pos_label: object) -> Response:
    decider = _final_step(estimator)
    method = _response_method(estimator, decider)
    scores = np.asarray(getattr(estimator, method)(features))
    own_threshold = _own_threshold(decider)
    threshold = _USUAL_THRESHOLD[method] if own_threshold is None else own_threshold
    if not hasattr(estimator, "classes_"):
        return Response(scores, pos_label, threshold)

    labels = np.asarray(estimator.classes_).tolist()
    if len(labels) != 2:
        raise ValueError(
            f"The estimator knows {len(labels)} classes, {listed(labels)}, but two are needed. "
            f"Use MulticlassEvaluation.from_estimator, or fit it to y == {labels[-1]!r}."
        )
    own_positive = _own_positive(decider)
    wanted = own_positive if pos_label is None else pos_label
    positive = choose_classes("estimator.classes_", labels, wanted)[0].positive
    place = labels.index(positive)
    if scores.ndim == 2:
        scores = scores[:, place]
    elif place == 0:
        scores = -scores if method == "decision_function" else 1 - scores

    tuned_for = labels[1] if own_positive is None else own_positive
    if own_threshold is not None and positive != tuned_for:
        # The other class is predicted strictly beyond the mirrored threshold.
        mirrored = (1 if method == "predict_proba" else 0) - threshold
        threshold = float(np.nextafter(scores.dtype.type(mirrored), np.inf))
    return Response(scores, positive, threshold)


def class_scores(estimator: Any, features: Any) -> Numbers:
    """Give a column of scores for each class."""
    decider = _final_step(estimator)
    method = _response_method(estimator, decider)
    if method == "decision_function" and getattr(decider, "decision_function_shape", "") == "ovo":
        raise ValueError(
            "The estimator scores pairs of classes. Set decision_function_shape='ovr'."
        )
    scores = np.asarray(getattr(estimator, method)(features))
    return np.column_stack((-scores, scores)) if scores.ndim == 1 else scores


def features_as_table(features: Any, labels: Any) -> Any:
    """Give the features as a frame for `rows`, or None if they have no tabular form."""
    if is_frame(features):
        return features
    if isinstance(features, pd.Series):
        return features.to_frame()
    index = (
        labels.index if isinstance(labels, pd.Series) and len(labels) == _size(features) else None
    )
    if isinstance(features, list | tuple):
        return pd.DataFrame(list(features), index=index)
    if isinstance(features, np.ndarray):
        flat = features if features.ndim <= 2 else {"X": list(features.copy())}
        return pd.DataFrame(flat, index=index)
    return None


def _size(features: Any) -> int:
    return int(features.shape[0]) if hasattr(features, "shape") else len(features)


def _final_step(estimator: Any) -> Any:
    """Look through pipelines, searches and frozen wrappers for the part that decides."""
    if hasattr(estimator, "steps"):
        return _final_step(estimator.steps[-1][1])
    if hasattr(estimator, "best_estimator_"):
        return _final_step(estimator.best_estimator_)
    return estimator


def _response_method(estimator: Any, decider: Any) -> str:
    preferred = getattr(decider, "response_method", "auto")
    for method in [preferred] if preferred in _USUAL_THRESHOLD else _USUAL_THRESHOLD:
        if hasattr(estimator, method):
            return str(method)
    raise TypeError(
        f"estimator is a {type(estimator).__name__}, which has neither predict_proba nor "
        "decision_function. Pass a fitted classifier, or use "
        "Evaluation.from_labels(y, estimator.predict(X))."
    )


def _own_threshold(decider: Any) -> float | None:
    if not hasattr(decider, "response_method"):
        return None
    threshold = getattr(decider, "best_threshold_", getattr(decider, "threshold", None))
    return float(threshold) if isinstance(threshold, Real) else None


def _own_positive(decider: Any) -> Any:
    if hasattr(decider, "_curve_scorer"):
        # TunedThresholdClassifierCV keeps its positive class only in its scorer.
        return decider._curve_scorer._get_pos_label()
    return getattr(decider, "pos_label", None)
