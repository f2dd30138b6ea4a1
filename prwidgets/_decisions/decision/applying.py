"""Apply a decision to new scores, by itself or as a scikit-learn classifier."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..._core.band import ZONES
from ..._core.counts import Numbers
from ..._core.grouping import indices_by_code
from ..._core.spelling import listed
from ..._inputs.classes.labels import folded
from ..._inputs.columns.arrays import plain_cell
from ..._inputs.columns.containers import as_pandas, single_column
from ..._inputs.columns.numbers import read_scores
from ..._inputs.columns.pairing import name_rows, require_given
from ..._inputs.data.source_rows import SourceRows
from ..._inputs.estimators import known_classes
from ..._inputs.groups import read_groups
from ..._inputs.multilabel.columns import names_of, places_of, score_table
from ..._inputs.notices import warn
from ..rules import Band
from .content import Content, ContentByKey, storable_key


def predict(content: Content | ContentByKey, y_score: Any, by: Any) -> Any:
    if np.isscalar(score := plain_cell(y_score)) and not isinstance(score, str):
        return predict(content, np.array([score]), None if by is None else [by]).tolist()[0]
    if isinstance(content, ContentByKey):
        if by is None and content.noun == "label":
            return _predict_labels(content, y_score)
        return _predict_by_key(content, y_score, by)
    if by is not None:
        raise TypeError("This decision has one rule for all the rows. Leave by out.")
    return _outcomes(content, _read_new_scores(y_score))


def _outcomes(content: Content, scores: Numbers) -> Numbers:
    reached = _ends_reached(content, scores)
    if isinstance(content.rule, Band):
        return np.asarray(np.array(ZONES, dtype=object)[reached])
    positive, negative = content.classes.labels
    return np.asarray(pd.Index([negative, negative, positive]).to_numpy()[reached])


def _ends_reached(content: Content, scores: Numbers) -> Numbers:
    if len(scores):
        warn(scale_doubt(content, float(scores.min()), float(scores.max())))
    turn = content.direction.turn
    with np.errstate(over="ignore"):
        reached = [turn(scores) >= turn(end) for end in content.rule.ends]
    return np.asarray(np.sum(reached, axis=0))


def _predict_labels(content: ContentByKey, y_score: Any) -> pd.DataFrame:
    labels = list(content.members)
    table = score_table(y_score)
    if names_of(table).is_unnamed and labels != list(range(len(labels))):
        warn(
            f"The columns of y_score have no names, so they are taken to be {listed(labels)}, in "
            "that order. To be safe, pass a DataFrame whose columns are named after the labels."
        )
    flags = {
        label: _ends_reached(content.members[label], _read_new_scores(table.iloc[:, place])) > 0
        for label, place in zip(labels, places_of("y_score", table, labels), strict=True)
    }
    return pd.DataFrame(flags, index=table.index)


def _predict_by_key(content: ContentByKey, y_score: Any, by: Any) -> Numbers:
    if by is None or isinstance(by, str):
        usual = "label" if content.noun == "class" else content.noun
        column = by or next(filter(None, content.split_by), usual)
        raise TypeError(
            f"This decision has a threshold for each {content.noun}. Say which each score is of, "
            f"as in predict(data['score'], by=data[{column!r}])."
        )
    if not len(scores := _read_new_scores(y_score)):
        return np.empty(0, dtype=object)
    index = y_score.index if isinstance(y_score, pd.Series) else pd.RangeIndex(len(scores))
    if isinstance(by, list) and isinstance(by[0], tuple):
        by = pd.DataFrame(by)
    keys, names = read_groups(SourceRows(index, None), by)
    warn(grouping_doubt(content, names))
    places, parts = indices_by_code(keys.codes, len(keys.values)), []
    for key, indices in zip(keys.values, places, strict=True):
        member = content.member(key)
        if content.noun in ("label", "class"):
            parts.append(pd.Series(_ends_reached(member, scores[indices]) > 0, index=indices))
        else:
            parts.append(pd.Series(_outcomes(member, scores[indices]), index=indices))
    return np.asarray(pd.concat(parts).sort_index())


def grouping_doubt(content: ContentByKey, names: Sequence[Hashable]) -> str:
    """Say so if new groups come from other columns than the decision's did, or give "".

    The groups' keys cannot show it, as two columns may both hold True and False.
    """
    ours, theirs = content.split_by, tuple(map(storable_key, names))
    are_named = all(isinstance(name, str) for name in (*ours, *theirs))
    if not (ours and theirs and are_named) or ours == theirs:
        return ""
    return (
        f"The thresholds were chosen for groups by {listed(ours)}, but these groups are by "
        f"{listed(theirs)}. Check that they are the same groups."
    )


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


def to_estimator(content: Content | ContentByKey, estimator: Any) -> Any:
    from sklearn.frozen import FrozenEstimator
    from sklearn.model_selection import FixedThresholdClassifier

    if isinstance(content, ContentByKey):
        raise ValueError(
            f"This decision has a threshold for each {content.noun}, and scikit-learn's classifier "
            "takes only one. Use decision.predict."
        )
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
