"""Read the data of a classifier with two classes.

`reading.py` turns the arguments into complete rows. What is left to do here is to settle which
label is the positive class and, if there are two columns of scores, which column is that class's.
"""

from typing import Any

import numpy as np

from .._core.counts import Numbers
from .._core.direction import Direction
from .._core.messages import listed
from .._core.notes import Note
from .._data.labels import Classes, as_number, folded, in_order
from .._data.memory import MemoryData
from .._data.notices import note_input
from .._data.rows import Rows
from .classes.mismatches import check_predictions, different_terms_error
from .classes.names import column_numbers, match_names
from .classes.positive import choose_classes
from .classes.score_columns import ScoreColumns
from .reading import Inputs, read_inputs
from .unlabelled import UnlabelledRows, allow_for

_PASS_ONE_COLUMN = "To settle it, pass the positive class's column alone."
_USE_THE_SAME_NAMES = (
    "Write y_true and pos_label with the model's names for the classes. If the model has only one "
    "label, and it is the positive class, pass [row['score'] for row in y_score]."
)


def read_two_class_data(
    y_true: Any,
    output: Any,
    *,
    pos_label: object,
    name: str | None,
    direction: Direction = Direction.UP,
    **options: Any,
) -> MemoryData:
    """Read true labels beside a model's output, which is its scores or its predicted labels.

    The options are those of `read_inputs`.
    """
    # A name for the positive class helps to tell the classes of one-hot columns.
    known = [pos_label] if isinstance(pos_label, str) else []
    inputs = read_inputs(y_true, output, known_labels=known, **options)
    labels = inputs.labels
    columns = inputs.score_columns
    if columns is not None:
        _require_two_columns(columns, direction)
    if "y_pred" in labels:
        _check_predictions(inputs)
    # The positive class may be written in several ways, such as "Yes" and "yes".
    arguments_in_errors = " with ".join(labels.keys())
    classes, spellings = choose_classes(arguments_in_errors, inputs.seen, pos_label)

    scores = inputs.scores
    # These are of the rows that were left out for having a score but no true label.
    unlabelled_scores = inputs.unlabelled.get("y_score")
    if scores is not None and columns is not None:
        index = _positive_column(columns, classes, inputs.one_hot)
        _warn_unless_opposite(scores, columns, index, classes)
        scores = scores[:, index].copy()
        unlabelled_scores = None if unlabelled_scores is None else unlabelled_scores[:, index]

    # Where low scores are flagged, `turn` negates them, so that all later code can flag high ones.
    rows = Rows(
        is_positive=labels["y_true"].matches(spellings),
        scores=None if scores is None else direction.turn(scores),
        direction=direction,
        predictions=labels["y_pred"].matches(spellings) if "y_pred" in labels else None,
        weights=inputs.weights,
        clusters=inputs.clusters,
        strata=inputs.strata,
        stratum_ties=inputs.stratum_ties,
        source_rows=inputs.source_rows,
    )
    data = MemoryData(classes=classes, name=name, rows=rows, dropped=inputs.dropped)

    if (predictions := inputs.unlabelled_predictions) is not None:
        # A predicted label stands as a score of 0 or 1. It may be a number that was read as text.
        as_numbers = predictions.renamed(as_number)
        is_flagged = predictions.matches(spellings) | as_numbers.matches(spellings)
        unlabelled_scores = is_flagged.astype(rows.scores_or_flags.dtype)
    if unlabelled_scores is None or not len(unlabelled_scores):
        return data
    # Leaving those rows out can bias every figure, so the data keeps what is known of them.
    unlabelled = UnlabelledRows(
        direction.turn(unlabelled_scores),
        inputs.unlabelled.get("sample_weight"),
        inputs.unlabelled.get("strata"),
    )
    return allow_for(unlabelled, data)


def _require_two_columns(columns: ScoreColumns, direction: Direction) -> None:
    if len(columns.names) > 2:
        raise ValueError(
            f"y_score has {len(columns.names):,} columns. Pass the scores of the positive "
            "class or the two columns of predict_proba, or use MulticlassEvaluation."
        )
    if direction.is_down:
        raise ValueError(
            "y_score has a column for each class, and a class's own column is high where that "
            "class is likely. Leave direction out, or pass the one column whose low scores to flag."
        )


def _check_predictions(inputs: Inputs) -> None:
    """Refuse a y_pred that holds scores, or that names the classes otherwise than y_true does."""
    actual = inputs.labels["y_true"].values
    predicted = inputs.labels["y_pred"].values
    true_classes = set(map(folded, actual))
    predicted_classes = set(map(folded, predicted))
    # A whole number has become an int by now, so a float is a fraction, and perhaps a score.
    has_fractions = any(isinstance(label, float) for label in inputs.seen)
    if has_fractions or len(true_classes | predicted_classes) == 2:
        check_predictions(actual, predicted)
    elif len(true_classes) == len(predicted_classes) == 2:
        # Each has two classes, but not the same two, as with 0 and 1 beside "no" and "yes".
        raise different_terms_error(actual, predicted)


def _positive_column(columns: ScoreColumns, classes: Classes, one_hot: list[Any] | None) -> int:
    """Find the positive class's column: by the columns' names if they tell, else by their order."""
    known = [label for label in (classes.positive, classes.negative) if label is not None]
    if named := columns.named_classes(known):
        return named.index(classes.positive)
    # Unless the names only number the columns, one that is named after a class tells both.
    if not column_numbers(columns.names):
        for label in known:
            if named := match_names(columns.names, [label]):
                index = named.index(label)
                return index if label == classes.positive else 1 - index
    if classes.negative is None:
        raise ValueError(
            f"y_score has two columns, but y_true holds only {listed([classes.positive])}, so "
            "their order cannot be told. Pass that class's column alone."
        )
    fix = _USE_THE_SAME_NAMES if columns.is_keyed else _PASS_ONE_COLUMN
    # The order is that of y_true's columns if it was one-hot, and otherwise scikit-learn's: sorted.
    ordered = columns.likely_classes(one_hot or in_order(known), fix)
    return ordered.index(classes.positive)


def _warn_unless_opposite(
    scores: Numbers, columns: ScoreColumns, index: int, classes: Classes
) -> None:
    """Warn of two columns that are not the two sides of one prediction."""
    # Some 10,000 rows, evenly spread, are enough to tell.
    step = len(scores) // 10_000 + 1
    first, second = scores[::step].astype(np.float64).T
    with np.errstate(over="ignore"):
        total = first + second
        # Each of these is near 0 for one kind of score. Rounding to two decimals is allowed for.
        errors = {
            "probabilities": total - 1,
            "percentages": total / 100 - 1,
            "margins": total,
            "log probabilities": np.exp(first) + np.exp(second) - 1,
        }
    if not any((np.abs(error) <= 0.021).all() for error in errors.values()):
        reading = (
            f"Column {columns.names[index]!r} was taken as the score of {classes.positive!r}, and "
            "the other was not used."
        )
        note_input(
            Note(
                "",
                python=f"The two columns of y_score do not add up to 1. {reading} If they are "
                "logits, apply softmax first. Otherwise pass the right column alone.",
                view=f"The two columns of scores do not add up to 1. {reading}",
            )
        )
