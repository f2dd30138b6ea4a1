"""Compare an evaluation of an estimator's scores with what its `predict` says."""

from typing import Any

import numpy as np

from .._core.areas import roc_auc
from .._core.counts import Mask, Numbers
from .._core.messages import listed
from .._core.notes import Note
from .._data.columns.arrays import as_array
from .._data.labels import folded, is_conventional, plain_label
from .._data.many_classes import MulticlassData
from .._data.notices import note_input
from .._data.source_rows import SourceRows
from .._data.two_classes import TwoClassData
from .estimators import INLIER, OUTLIER, is_outlier_detector, just_above, known_classes


def check_estimator_labels(estimator: Any, data: TwoClassData) -> None:
    """Check that the true labels are in the terms that the estimator predicts."""
    labels = [
        label for label in (data.classes.positive, data.classes.negative) if label is not None
    ]
    if is_outlier_detector(estimator) and not set(labels) <= {OUTLIER, INLIER}:
        _doubt_outlier_labels(data)
    known = known_classes(estimator)
    has_negatives = data.class_totals[1] > 0
    if known and has_negatives and folded(data.classes.negative) not in map(folded, known):
        # With classes 1 and 2 beside 0 and 1, the positive class's number means another class too.
        are_numbers = not any(isinstance(label, str) for label in (*labels, *known))
        if are_numbers and not (is_conventional(labels) and is_conventional(known)):
            raise ValueError(
                f"y holds {listed(labels)}, but the estimator knows {listed(known)}. Code y as it "
                "was for fitting."
            )
        note_input(
            Note(
                "",
                python=f"y holds {data.classes.negative!r}, but the estimator knows "
                f"{listed(known)}. It was read as the negative class. Check that y is coded as it "
                "was for fitting.",
                view=f"The label {data.classes.negative!r} was read as the negative class, but "
                f"the classifier knows {listed(known)}.",
            )
        )


def _doubt_outlier_labels(data: TwoClassData) -> None:
    positive = data.classes.positive
    message = (
        f"The estimator is an outlier detector, which scores inliers higher, and y does not say "
        f"which class is the outliers. If {positive!r} is, pass "
        f"numpy.where(numpy.asarray(y) == {positive!r}, -1, 1) as y, with pos_label=-1."
    )
    positives, negatives = data.class_totals
    # A rarer class that scores lower is almost surely the outliers, so every count would be wrong.
    if positives <= negatives and roc_auc(data.require_sweep("from_estimator"), None) < 0.5:
        raise ValueError(message)
    on_screens = "An outlier detector scores those higher, so check that they are."
    note_input(Note(f"{positive!r} was read as the inliers.", python=message, view=on_screens))


def threshold_of_predict(
    estimator: Any, features: Any, data: TwoClassData, default: float
) -> float:
    """Give a threshold that flags the rows that `predict` does, or warn that there is none."""
    rows = data.require_rows("from_estimator")
    predicted = _predictions(estimator, features, rows.source_rows)
    if predicted is None:
        return default
    positive = data.classes.positive
    if is_outlier_detector(estimator) and positive != OUTLIER:
        positive = INLIER
    familiar = known_classes(estimator) or [data.classes.negative, OUTLIER, INLIER]
    if not set(predicted.tolist()) <= {positive, *familiar}:
        # predict does not give labels, so there is nothing to compare.
        return default
    scores = rows.scores_or_flags
    is_predicted = predicted == positive
    # Most estimators give a score of exactly 0.5, or a margin of 0, to their first class.
    candidates = [default, just_above(scores.dtype.type(default))]
    if is_predicted.any():
        candidates.append(float(scores[is_predicted].min()))
    else:
        candidates.append(just_above(scores.max()))
    for threshold in candidates:
        if np.array_equal(rows.is_flagged(threshold), is_predicted):
            return threshold
    _warn_of_difference(
        rows.is_flagged(default) != is_predicted, "No threshold flags the same rows"
    )
    return default


def check_top_scores(estimator: Any, features: Any, data: MulticlassData) -> None:
    """Warn if `predict` does not give the class with the top score."""
    predicted = _predictions(estimator, features, data.source_rows)
    if predicted is None or not set(map(plain_label, set(predicted.tolist()))) <= set(data.labels):
        return
    top_classes = np.array(data.labels, dtype=object)[data.tally.predicted]
    if (differs := top_classes != predicted).any():
        _warn_of_difference(differs, "The top score is not always its answer")


def _predictions(estimator: Any, features: Any, source_rows: SourceRows) -> Numbers | None:
    """Give a label for each row that was not left out, or None if `predict` gives none."""
    if not hasattr(estimator, "predict"):
        return None
    predicted = as_array(estimator.predict(features))
    if predicted.shape not in ((len(source_rows.given),), (len(source_rows.given), 1)):
        return None
    return predicted.ravel() if source_rows.kept is None else predicted.ravel()[source_rows.kept]


def _warn_of_difference(differs: Mask, cause: str) -> None:
    note_input(
        Note(
            f"The estimator's predict disagrees with its scores in {np.count_nonzero(differs):,} "
            f"of {len(differs):,} rows. {cause}, so these counts follow the scores.",
            python="For the counts of predict, use from_labels(y, estimator.predict(X)).",
        )
    )
