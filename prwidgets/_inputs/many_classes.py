"""Read the data of a classifier with many classes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .._core.counts import Numbers
from .._core.messages import counted, did_you_mean, listed
from .._core.notes import Note
from .._data.columns.arrays import plain_cell
from .._data.labels import (
    MOST_CLASSES,
    Coded,
    as_number,
    folded,
    in_order,
    merge_spellings,
    plain_label,
    tidy_spellings,
    warn_of_twins,
)
from .._data.many_classes import NO_ANSWER, LeftOutClasses, MulticlassData
from .._data.notices import note_input, warn
from .classes.mismatches import (
    check_markers,
    check_predictions,
    find_marker,
    marker_advice,
    too_many_labels_error,
)
from .classes.score_columns import ScoreColumns
from .doubts import misread_classes
from .reading import Inputs, LeftOutInputs, read_inputs

_NAME_THE_COLUMNS = "To settle it, list the class of each column in labels=."


def read_multiclass_data(
    y_true: Any, output: Any, *, labels: Any, name: str | None, **options: Any
) -> MulticlassData:
    """Read labels with scores or with predictions. The options are those of `read_inputs`."""
    classes = [] if labels is None else read_labels(labels)
    inputs = read_inputs(y_true, output, known_labels=classes, **options)
    argument = " with ".join(inputs.labels)
    seen = inputs.seen
    scores, columns = inputs.scores, inputs.score_columns
    if len(seen) > MOST_CLASSES:
        raise too_many_labels_error(argument, seen)
    if scores is not None and columns is None:
        raise ValueError(
            "y_score has one column. Pass a column per class, as predict_proba gives. For "
            "predicted labels use from_labels, and for two classes Evaluation."
        )
    indices: list[int] = []
    if scores is None or columns is None:
        classes = classes or _classes_of_predictions(inputs)
    elif classes:
        _check_column_count(columns, classes)
        indices = columns.places_of(classes)
        scores = scores if indices == sorted(indices) else scores[:, indices]
    else:
        classes = _classes_of_columns(columns, inputs)
    if len(classes) > MOST_CLASSES:
        raise too_many_labels_error("labels", classes)

    spellings = merge_spellings(argument, in_order(seen), classes)
    places_by_label = {
        spelling: index
        for index, label in enumerate(classes)
        for spelling in spellings.get(label, ())
    }
    if "y_pred" in inputs.labels:
        places_by_label |= _non_answers(inputs.labels, places_by_label)
    strays = [label for label, own in spellings.items() if own[0] not in places_by_label]
    _check_strays(argument, strays, list(spellings), classes)
    codes = {
        side: np.array([places_by_label[v] for v in coded.values], dtype=np.int16)[coded.codes]
        for side, coded in inputs.labels.items()
    }
    data = MulticlassData(
        name=name,
        dropped=inputs.dropped,
        labels=classes,
        actual=codes["y_true"],
        scores=scores,
        predictions=codes.get("y_pred"),
        weights=inputs.weights,
        source_rows=inputs.source_rows,
        left_out=inputs.left_out and _left_out(inputs.left_out, classes, indices),
    )
    if doubt := misread_classes(data):
        # Someone who has listed the classes has said how to read them, and may have a bad model.
        if labels is None:
            raise ValueError(f"{doubt} If it is right as it stands, list the classes in labels=.")
        warn(doubt)
    return data


def _non_answers(sides: Mapping[str, Coded], places: Mapping[Any, int]) -> dict[Any, int]:
    """Take predictions that are none of the listed classes, such as "Sorry.", for no answer."""
    predicted = sides["y_pred"]
    strays = [v for v in predicted.values if v not in places and v not in sides["y_true"].values]
    # Where no prediction is a class, or numbers are not, the two sides are in different terms.
    if len(strays) == len(predicted.values) or not all(isinstance(v, str) for v in strays):
        return {}
    if strays:
        count = int(np.count_nonzero(predicted.matches(strays)))
        note_input(
            f"In {counted(count, 'row')}, the prediction is none of the classes: {listed(strays)}. "
            "That counts as no answer, and so as a miss."
        )
    return dict.fromkeys(strays, NO_ANSWER)


def _left_out(given: LeftOutInputs, classes: list[Any], columns: list[int]) -> LeftOutClasses:
    def codes_of(coded: Coded) -> Numbers:
        places = {folded(as_number(label)): place for place, label in enumerate(classes)}
        # A label that is none of the classes is a negative for each of them.
        known = [places.get(folded(as_number(value)), len(classes)) for value in coded.values]
        return np.array([*known, -1])[coded.codes]

    scores = given.numbers.get("y_score")
    return LeftOutClasses(
        positions=given.positions,
        actual=codes_of(given.labels["y_true"]),
        scores=None if scores is None else scores[:, columns or slice(None)],
        predictions=codes_of(given.labels["y_pred"]) if scores is None else None,
        weights=given.numbers.get("sample_weight"),
    )


def read_labels(labels: Any) -> list[Any]:
    classes = [plain_label(plain_cell(label)) for label in labels] if np.iterable(labels) else []
    if isinstance(labels, str | set) or not classes or len(set(classes)) < len(classes):
        raise ValueError(f"labels is {labels!r}. List each class once, in order.")
    return classes


def _classes_of_predictions(inputs: Inputs) -> list[Any]:
    actual, predicted = (coded.values for coded in inputs.labels.values())
    check_markers(actual, is_predicted=lambda marker: marker in predicted)
    check_predictions(actual, predicted)
    return in_order(tidy_spellings(inputs.seen))


def _classes_of_columns(columns: ScoreColumns, inputs: Inputs) -> list[Any]:
    """Give the class of each column of scores, where the user has not listed them."""
    seen = inputs.one_hot or inputs.seen
    tidy = tidy_spellings(seen)
    if named := columns.named_classes(seen) or columns.named_classes(tidy):
        return named
    if inputs.one_hot is None:
        check_markers(seen, is_predicted=lambda _: len(seen) == len(columns.names))
    # Labels that differ only in case are kept apart if there is a column for each.
    classes = seen if len(seen) == len(columns.names) else tidy
    _check_column_count(columns, classes)
    warn_of_twins("y_true", classes)
    if inputs.one_hot is None:
        return columns.likely_classes(in_order(classes), _NAME_THE_COLUMNS)
    if columns.is_unnamed and classes != in_order(classes):
        note_input(
            Note(
                "",
                python=f"y_score's columns were read in the order of y_true's, {listed(classes)}, "
                f"which is not the sorted order that predict_proba has. {_NAME_THE_COLUMNS}",
                view=f"The columns of scores have no names, and were read as {listed(classes)}, "
                "which is not the sorted order that classifiers give.",
            )
        )
    return columns.likely_classes(classes, _NAME_THE_COLUMNS)


def _check_column_count(columns: ScoreColumns, classes: list[Any]) -> None:
    if len(columns.names) != len(classes):
        raise ValueError(
            f"y_score has {len(columns.names):,} columns, but there are {len(classes):,} classes: "
            f"{listed(in_order(classes))}. Name the class of each column with labels=."
        )


def _check_strays(argument: str, strays: list[Any], labels: list[Any], classes: list[Any]) -> None:
    if not strays:
        return
    fix = f"{did_you_mean(strays[0], classes)} List every class in labels=."
    if strays == [find_marker(labels)]:
        fix = f" {marker_advice(argument, strays[0])}"
    elif isinstance(classes[0], str) and all(isinstance(label, int) for label in strays):
        fix = " If those are the classes' numbers, pass [labels[number] for number in y_true]."
    raise ValueError(
        f"{argument} holds {listed(strays)}, but the classes are {listed(classes, limit=12)}.{fix}"
    )
