"""Scores and a starting threshold from anything that behaves like a scikit-learn estimator."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Numbers
from .._core.messages import listed
from .._data.columns.arrays import as_array
from .._data.columns.containers import is_frame
from .._data.labels import plain_label
from .classes.positive import choose_classes

_USUAL_THRESHOLD = {"predict_proba": 0.5, "decision_function": 0.0}
# scikit-learn's outlier detectors predict these, and score inliers higher.
OUTLIER = -1
INLIER = 1


@dataclass(frozen=True, eq=False)
class Response:
    """What an estimator makes of some rows."""

    scores: Numbers
    pos_label: Any
    threshold: float


def ask_estimator(estimator: Any, features: Any, pos_label: object) -> Response:
    wrapper = _threshold_wrapper(estimator)
    method = _response_method(estimator, wrapper)
    labels = known_classes(estimator)
    if labels is not None and len(labels) != 2:
        raise ValueError(
            f"The estimator knows {len(labels)} classes, {listed(labels)}, but two are needed. "
            f"Use MulticlassEvaluation.from_estimator, or fit it to y == {labels[-1]!r}."
        )
    scores = as_array(getattr(estimator, method)(features))
    wrapper_threshold = _wrapper_threshold(wrapper)
    threshold = _USUAL_THRESHOLD[method] if wrapper_threshold is None else wrapper_threshold
    if labels is None:
        # An outlier detector's threshold is 0, which stays 0 when its scores are mirrored.
        is_mirrored = is_outlier_detector(estimator) and plain_label(pos_label) == OUTLIER
        return Response(-scores if is_mirrored else scores, pos_label, threshold)

    wrapper_positive = _wrapper_positive(wrapper, labels)
    if pos_label is None:
        pos_label = wrapper_positive
    classes, _ = choose_classes("estimator.classes_", labels, pos_label)
    positive = classes.positive
    index = labels.index(positive)
    if scores.shape[1:] == (2,):
        scores = scores[:, index]
    elif index == 0:
        scores = -scores if method == "decision_function" else 1 - scores

    class_of_threshold = labels[1] if wrapper_positive is None else wrapper_positive
    if wrapper_threshold is not None and positive != class_of_threshold:
        # The wrapper predicts our positive class where its own falls short of its threshold. On
        # our scale that is strictly above the mirrored threshold, hence the next float up.
        mirrored = (1 if method == "predict_proba" else 0) - threshold
        threshold = just_above(scores.dtype.type(mirrored))
    return Response(scores, positive, threshold)


def just_above(score: Any) -> float:
    """Give the lowest threshold that does not flag a score, in that score's own NumPy type."""
    return float(np.nextafter(score, type(score)(np.inf)))


def class_scores(estimator: Any, features: Any) -> Numbers:
    """Give a column of scores for each class."""
    method = _response_method(estimator, _threshold_wrapper(estimator))
    if is_outlier_detector(estimator):
        raise ValueError(
            "The estimator is an outlier detector, which has two classes. Use "
            "Evaluation.from_estimator with pos_label=-1."
        )
    labels = known_classes(estimator)
    shapes = [getattr(layer, "decision_function_shape", "") for layer in _layers(estimator)]
    if method == "decision_function" and "ovo" in shapes and len(labels or ()) != 2:
        raise ValueError(
            "The estimator scores pairs of classes. Set decision_function_shape='ovr' on its SVC, "
            "and fit it again."
        )
    scores = as_array(getattr(estimator, method)(features))
    if scores.ndim > 1:
        return scores
    return np.column_stack((-scores if method == "decision_function" else 1 - scores, scores))


def known_classes(estimator: Any) -> list[Any] | None:
    classes = getattr(estimator, "classes_", None)
    if classes is None:
        return None
    if any(np.ndim(label) for label in classes):
        raise ValueError(
            "The estimator predicts several outputs for each row. Evaluate one at a time, as in "
            "Evaluation(y[:, 0], estimator.predict_proba(X)[0])."
        )
    return [plain_label(label) for label in classes]


def is_outlier_detector(estimator: Any) -> bool:
    # scikit-learn's outlier detectors all keep their cut-off as offset_.
    is_detector = any(hasattr(layer, "offset_") for layer in _layers(estimator))
    return is_detector and not hasattr(estimator, "classes_")


def features_as_table(features: Any, y: Any) -> Any:
    """Give the features as the table that `Evaluation.rows` lists, or None if they fit none."""
    if is_frame(features):
        return features
    if isinstance(features, pd.Series):
        return features.to_frame()
    index = y.index if isinstance(y, pd.Series) and len(y) == _size(features) else None
    if isinstance(features, list | tuple):
        return pd.DataFrame(list(features), index=index)
    if isinstance(features, np.ndarray):
        if features.ndim <= 2:
            return pd.DataFrame(features, index=index)
        # Each row is a whole array, such as an image, and goes in one cell.
        return pd.DataFrame({"X": list(features.copy())}, index=index)
    return None


def _size(features: Any) -> int:
    return int(features.shape[0]) if hasattr(features, "shape") else len(features)


def _layers(estimator: Any) -> list[Any]:
    """List an estimator and, from the outside in, the parts to which it hands its decision."""
    if hasattr(estimator, "steps"):
        return [estimator, *_layers(estimator.steps[-1][1])]
    for attribute in ("best_estimator_", "final_estimator_", "estimator_"):
        inner = getattr(estimator, attribute, None)
        # An ensemble's estimator_ is a template that was never fitted, and so has no classes_.
        # A search's best_estimator_ is always fitted, even if it is an outlier detector.
        if hasattr(inner, "classes_") or (inner is not None and attribute == "best_estimator_"):
            return [estimator, *_layers(inner)]
    return [estimator]


def _threshold_wrapper(estimator: Any) -> Any:
    """Find the outermost FixedThresholdClassifier or TunedThresholdClassifierCV, or give None."""
    return next((part for part in _layers(estimator) if hasattr(part, "response_method")), None)


def _response_method(estimator: Any, wrapper: Any) -> str:
    preferred = getattr(wrapper, "response_method", "auto")
    for method in [preferred] if preferred in _USUAL_THRESHOLD else _USUAL_THRESHOLD:
        if hasattr(estimator, method):
            return str(method)
    if getattr(_layers(estimator)[-1], "novelty", None) is False:
        fix = "Make it with novelty=True, so that it can score new rows."
    elif hasattr(estimator, "predict"):
        fix = "Pass a fitted classifier, or use from_labels(y, estimator.predict(X))."
    else:
        fix = "Pass a fitted classifier, or pass its scores to Evaluation(y, scores)."
    raise TypeError(
        f"estimator is a {type(estimator).__name__}, which has neither predict_proba nor "
        f"decision_function. {fix}"
    )


def _wrapper_threshold(wrapper: Any) -> float | None:
    threshold = getattr(wrapper, "best_threshold_", getattr(wrapper, "threshold", None))
    return float(threshold) if isinstance(threshold, Real) else None


def _wrapper_positive(wrapper: Any, labels: list[Any]) -> Any:
    if hasattr(wrapper, "_curve_scorer"):
        # TunedThresholdClassifierCV keeps its positive class only in its scorer.
        positive = wrapper._curve_scorer._get_pos_label()
    else:
        positive = getattr(wrapper, "pos_label", None)
    # StackingClassifier recodes the classes as 0 and 1 for its final step, so map them back.
    inner_labels = known_classes(wrapper) or labels
    return labels[inner_labels.index(positive)] if positive in inner_labels else positive
