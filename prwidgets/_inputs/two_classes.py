"""Read the data of a classifier with two classes.

`reading.py` turns the arguments into complete rows. What is left to do here is to settle which
label is the positive class and, if there are two columns of scores, which column is that class's.
"""

from typing import Any

import numpy as np

from .._core.counts import Mask, Numbers
from .._core.direction import Direction
from .._core.messages import listed
from .._core.sweep import NO_SCORE
from .._data.labels import Classes, Coded, folded, in_order, spelled_like
from .._data.left_out import LeftOutRows
from .._data.memory import MemoryData
from .._data.notices import note_input
from .._data.rows import Rows
from .classes.mismatches import check_predictions, different_terms_error
from .classes.names import column_numbers, match_names
from .classes.positive import choose_classes
from .classes.score_columns import ScoreColumns
from .reading import Inputs, LeftOutInputs, read_inputs
from .repeats import with_repeats_as_clusters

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
    has_scores = options["output_argument"] == "y_score"
    inputs = read_inputs(
        y_true, output, known_labels=known, may_keep_unscored=has_scores, **options
    )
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
    column = None
    keeps_unscored = options["missing"] == "unflagged"
    if scores is not None and columns is not None:
        _require_two_sides(scores, classes)
        column = _positive_column(columns, classes, inputs.one_hot)
        scores = scores[:, column].copy()
    if scores is not None:
        # Where low scores are flagged, this negates them, so that all later code flags high ones.
        scores = direction.turn(scores)
        if keeps_unscored:
            scores[np.isnan(scores)] = NO_SCORE

    rows = Rows(
        is_positive=labels["y_true"].matches(spellings),
        scores=scores,
        direction=direction,
        predictions=labels["y_pred"].matches(spellings) if "y_pred" in labels else None,
        weights=inputs.weights,
        clusters=inputs.clusters,
        strata=inputs.strata,
        stratum_ties=inputs.stratum_ties,
        source_rows=inputs.source_rows,
        column_names=inputs.column_names,
    )
    left_out = inputs.left_out and _left_out_rows(inputs.left_out, classes, column, rows)
    data = MemoryData.with_gaps(
        rows,
        left_out,
        classes=classes,
        name=name,
        dropped=inputs.dropped,
        keeps_unscored=keeps_unscored,
    )
    if left_out is not None and data.rows.drawn_weights is not None:
        note_input(
            f"{len(left_out.unlabelled):,} rows of the sample have no label, so their weight is "
            "shared among the rest of their strata. That is right only if they were skipped at "
            "random."
        )
    return with_repeats_as_clusters(data)


def _left_out_rows(
    given: LeftOutInputs, classes: Classes, column: int | None, kept: Rows
) -> LeftOutRows:
    """Put the rows that were left out in the terms of those that were kept."""

    def is_positive(labels: Coded) -> Mask:
        return labels.matches(spelled_like(classes.positive, labels.values, [classes.negative]))

    if "y_pred" in given.labels:
        predicted = given.labels["y_pred"]
        scores = np.where(predicted.codes < 0, np.nan, is_positive(predicted))
    else:
        scores = given.numbers["y_score"]
        scores = kept.direction.turn(scores if column is None else scores[:, column])
    return LeftOutRows(
        positions=given.positions,
        has_label=given.labels["y_true"].codes >= 0,
        is_positive=is_positive(given.labels["y_true"]),
        scores=scores.astype(kept.scores_or_flags.dtype),
        weights=given.numbers.get("sample_weight"),
        clusters=given.numbers.get("cluster"),
        strata=given.numbers.get("strata"),
    )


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


def _require_two_sides(scores: Numbers, classes: Classes) -> None:
    """Refuse two columns unless each tells the other, as only one of them is used."""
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
    if all((np.abs(error) > 0.021).any() for error in errors.values()):
        raise ValueError(
            "The two columns of y_score do not add up to 1, so neither is the model's whole "
            "answer. If they are logits, pass scipy.special.softmax(y_score, axis=1). If the "
            f"score of {classes.positive!r} stands by itself, pass that column alone."
        )
