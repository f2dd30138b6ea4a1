"""A decision as a scikit-learn classifier."""

from typing import Any

import numpy as np

from ..._core.messages import listed
from ..._data.labels import folded
from ..._inputs.estimators import just_above, known_classes
from .record import DecisionRecord, storable_label

# As log-odds, this is a probability within a millionth of 0 or 1.
_LARGEST_MARGIN = 15


def to_estimator(record: DecisionRecord, estimator: Any) -> Any:
    from sklearn.frozen import FrozenEstimator
    from sklearn.model_selection import FixedThresholdClassifier

    if record.rule.has_reviews:
        raise ValueError(
            "A band has three outcomes, and a classifier of two classes has no “review”. Use "
            "decision.predict(scores)."
        )
    positive, negative = _classes_of(estimator, record)
    threshold = record.rule.flag_at(record.direction)
    scored = positive
    if record.direction.is_down:
        # Low scores speak for the positive class, so they are the other class's scores. That class
        # is predicted strictly above the threshold, hence the next float up.
        with np.errstate(over="ignore"):
            threshold = just_above(np.dtype(record.data.score_type).type(threshold))
        scored = negative
    return FixedThresholdClassifier(
        FrozenEstimator(estimator),
        threshold=threshold,
        pos_label=scored,
        response_method=_response_method(estimator, record),
    )


def _classes_of(estimator: Any, record: DecisionRecord) -> tuple[Any, Any]:
    labels = known_classes(estimator)
    wanted = record.labels.positive
    if labels is None or len(labels) != 2:
        raise ValueError(
            f"estimator is a {type(estimator).__name__}, which is not a fitted classifier of two "
            "classes. Fit one, or apply the rule to its scores with decision.predict(scores)."
        )
    for positive, negative in (labels, labels[::-1]):
        if folded(storable_label(positive)) == folded(record.classes.positive):
            return positive, negative
    raise ValueError(
        f"The decision looks for {wanted!r}, but the estimator knows {listed(labels)}. Make the "
        "decision on labels that are written as they were for fitting."
    )


def _response_method(estimator: Any, record: DecisionRecord) -> str:
    is_probability = record.data.scores_within_0_and_1
    method = "predict_proba" if is_probability else "decision_function"
    if not hasattr(estimator, method):
        lay = "all lay" if is_probability else "did not all lie"
        raise ValueError(
            f"The rule was chosen on scores that {lay} from 0 to 1, but this estimator has no "
            f"{method}, so they cannot have been its own. "
            "Make the evaluation with Evaluation.from_estimator, or use decision.predict(scores)."
        )
    threshold = record.rule.flag_at(record.direction)
    if not is_probability and _LARGEST_MARGIN < abs(threshold) < np.inf:
        raise ValueError(
            f"The rule's threshold is {threshold!r}, which is too far from 0 for the estimator's "
            "own decision_function. The scores were probably rescaled, as points or percentages "
            "are. Compute them in the same way, and pass them to decision.predict(scores)."
        )
    return method
