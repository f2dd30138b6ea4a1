"""Apply a decision to new scores, by itself or as a scikit-learn classifier."""

from typing import Any

import numpy as np
import pandas as pd

from ..._core.band import ZONES
from ..._core.counts import Numbers
from ..._core.spelling import listed
from ..._inputs.classes.labels import folded
from ..._inputs.columns.arrays import plain_cell
from ..._inputs.columns.containers import as_pandas, single_column
from ..._inputs.columns.numbers import read_scores
from ..._inputs.columns.pairing import name_rows, require_given
from ..._inputs.estimators import known_classes
from ..._inputs.notices import warn
from ..rules import Band
from .content import Content


def predict(content: Content, y_score: Any) -> Any:
    if np.isscalar(score := plain_cell(y_score)) and not isinstance(score, str):
        return predict(content, np.array([score])).tolist()[0]
    scores = _read_new_scores(y_score)
    if len(scores):
        warn(scale_doubt(content, float(scores.min()), float(scores.max())))
    turn = content.direction.turn
    with np.errstate(over="ignore"):
        reached = sum((turn(scores) >= turn(end)).astype(int) for end in content.rule.ends)
    if isinstance(content.rule, Band):
        return np.array(ZONES, dtype=object)[reached]
    positive, negative = content.classes.labels
    return pd.Index([negative, negative, positive]).to_numpy()[reached]


def scale_doubt(content: Content, lowest: float, highest: float) -> str:
    if not content.data.scores_within_0_and_1 or (lowest >= 0 and highest <= 1):
        return ""
    return (
        f"The rule was chosen on scores from 0 to 1, but these run from {lowest:g} to "
        f"{highest:g}. Check that they come from the same model, on the same scale."
    )


def _read_new_scores(y_score: Any) -> Numbers:
    require_given(y_score=y_score)
    if isinstance(y_score, str):
        raise TypeError(
            f"y_score is the text {y_score!r}. Pass the column, as in data[{y_score!r}]."
        )
    if hasattr(y_score, "__len__") and not len(y_score):
        return np.empty(0)
    column = single_column("y_score", as_pandas("y_score", y_score))
    scores = read_scores(column)
    if (is_missing := np.isnan(scores)).any():
        raise ValueError(
            f"y_score is missing in {name_rows(column.index, is_missing)}, and the rule says "
            "nothing of such rows. Deal with them first."
        )
    return scores


def to_estimator(content: Content, estimator: Any) -> Any:
    from sklearn.frozen import FrozenEstimator
    from sklearn.model_selection import FixedThresholdClassifier

    if isinstance(content.rule, Band):
        raise ValueError(
            "A band has three outcomes, and a classifier of two classes has no “review”. Use "
            "decision.predict(scores)."
        )
    positive, negative = _classes_of(estimator, content)
    threshold, scored = content.rule.threshold, positive
    if content.direction.is_down:
        # Low scores speak for the positive class, so they are the other class's scores. That class
        # is predicted strictly above the threshold, hence the next float up.
        with np.errstate(over="ignore"):
            above = np.nextafter(np.dtype(content.data.score_type).type(threshold), np.inf)
        threshold, scored = float(above), negative
    return FixedThresholdClassifier(
        FrozenEstimator(estimator),
        threshold=threshold,
        pos_label=scored,
        response_method=_response_method(estimator, content),
    )


def _classes_of(estimator: Any, content: Content) -> tuple[Any, Any]:
    labels, wanted = known_classes(estimator), content.classes.positive
    if labels is None or len(labels) != 2:
        raise ValueError(
            f"estimator is a {type(estimator).__name__}, which is not a fitted classifier of two "
            "classes. Fit one, or apply the rule to its scores with decision.predict(scores)."
        )
    for positive, negative in (labels, labels[::-1]):
        if folded(positive) == folded(wanted):
            return positive, negative
    raise ValueError(
        f"The decision looks for {wanted!r}, but the estimator knows {listed(labels)}. Make the "
        "decision on labels that are written as they were for fitting."
    )


def _response_method(estimator: Any, content: Content) -> str:
    methods = ["decision_function"]
    if content.data.scores_within_0_and_1:
        methods.insert(0, "predict_proba")
    for method in methods:
        if hasattr(estimator, method):
            if method != methods[0]:
                warn(
                    "The rule was chosen on scores from 0 to 1, but this estimator has no "
                    "predict_proba, so its decision_function is used. Check that the scores came "
                    "from that."
                )
            return method
    raise ValueError(
        f"The estimator has no {methods[0]}, so the rule cannot have been chosen on its scores. "
        "Make the evaluation with Evaluation.from_estimator, or use decision.predict(scores)."
    )
