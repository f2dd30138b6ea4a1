"""Labels that are not classes, or not the same classes on both sides, with the likely cause."""

from collections.abc import Callable, Sequence
from typing import Any

from ..._core.messages import listed
from ..._data.labels import MOST_CLASSES, folded, in_order

# PyTorch and Transformers give this label to the rows that a loss should skip.
IGNORED = -100
_OTHER_MARKERS = (-1, -99, -999, -9999, 255, 999, 9999)
# What astype(str) makes of a gap.
_GAPS_AS_TEXT = ("nan", "<NA>")


def find_marker(labels: Sequence[Any]) -> Any:
    """Give the label that stands for "no label" beside classes numbered from 0 or 1, or None."""
    for marker in (IGNORED, *_OTHER_MARKERS):
        others = [label for label in labels if label != marker]
        if len(others) == len(labels):
            continue
        # A number that has the others close to it is one of them, as 255 is among 0 to 254.
        highest = MOST_CLASSES if marker in (IGNORED, -1) else abs(marker) // 2
        are_numbered = all(isinstance(label, int) and 0 <= label < highest for label in others)
        if are_numbered and others and (marker == -1 or -marker not in others or len(others) > 9):
            return marker
    return next((text for text in _GAPS_AS_TEXT if text in labels), None)


def marker_advice(argument: str, marker: object) -> str:
    return (
        f"{marker!r} in {argument} usually marks rows to ignore. Leave those rows out, or replace "
        f"{marker!r} with None and pass missing='drop'."
    )


def check_markers(labels: Sequence[Any], *, is_predicted: Callable[[Any], bool]) -> None:
    """Keep a marker from passing as one of many classes, unless the model knows it as one."""
    marker = find_marker(labels)
    if marker is None or set(labels) <= {-1, 0, 1}:
        return
    if marker == IGNORED or not is_predicted(marker):
        raise ValueError(f"{marker_advice('y_true', marker)} If it is a class, list it in labels=.")


def too_many_labels_error(argument: str, labels: Sequence[Any]) -> ValueError:
    if _fractions(labels):
        return scores_as_labels_error(argument, labels)
    return ValueError(
        f"{argument} holds {len(labels):,} classes or more, and the most is {MOST_CLASSES:,}. "
        "Check that it is not an id or a continuous column, and that the true labels come first."
    )


def scores_as_labels_error(argument: str, labels: Sequence[Any]) -> ValueError:
    fix = (
        "from_labels takes predicted labels. Pass scores to Evaluation(y_true, y_score), or a "
        "column of them per class to MulticlassEvaluation."
        if argument == "y_pred"
        else "The true labels come first, then the scores. Round soft labels to their classes."
    )
    return ValueError(
        f"{argument} holds {listed(_fractions(labels)[:3])}, which look like scores. {fix}"
    )


def not_two_classes_error(argument: str, labels: Sequence[Any]) -> ValueError:
    fractions, marker = _fractions(labels), find_marker(labels)
    if len(fractions) == 1 and len(labels) == 3:
        fix = (
            f"{fractions[0]!r} is neither class. If it means unsure, give those rows a class, or "
            "replace it with None and pass missing='drop'."
        )
    elif fractions:
        return scores_as_labels_error(argument, labels)
    elif marker is not None:
        fix = f"{marker_advice(argument, marker)} If it is a class, use MulticlassEvaluation."
    else:
        fix = (
            "Correct the odd ones, or leave their rows out. If they all are classes, use "
            f"MulticlassEvaluation, or take one against the rest, as in y_true == {labels[-1]!r}."
        )
    return ValueError(
        f"{argument} holds {len(labels):,} labels, but two classes are needed: {listed(labels)}. "
        + fix
    )


def check_predictions(actual: Sequence[Any], predicted: Sequence[Any]) -> None:
    """Check that true and predicted labels are in the same terms."""
    if _fractions(predicted) and not _fractions(actual):
        if len(_fractions(predicted)) > 1 or not set(actual) & set(predicted):
            raise scores_as_labels_error("y_pred", predicted)
    elif len(_fractions(actual)) > 1 and not _fractions(predicted):
        raise scores_as_labels_error("y_true", actual)
    true_classes, guesses = set(map(folded, actual)), set(map(folded, predicted))
    if true_classes & guesses:
        is_doubtful = _are_shifted(true_classes, guesses) or _are_mostly_new(true_classes, guesses)
    elif _are_words(actual) != _are_words(predicted):
        raise different_terms_error(actual, predicted)
    else:
        is_doubtful = len(true_classes | guesses) > 2
    if is_doubtful:
        raise ValueError(
            f"{different_terms_error(actual, predicted)} If they are right as they stand, list "
            "every class in labels=."
        )


def different_terms_error(actual: Sequence[Any], predicted: Sequence[Any]) -> ValueError:
    return ValueError(
        f"y_true holds {listed(in_order(actual))}, but y_pred holds {listed(in_order(predicted))}. "
        "Write both in the same terms, as in y_pred = [names[guess] for guess in y_pred], where "
        "names gives the true label for each guess."
    )


def _fractions(labels: Sequence[Any]) -> list[float]:
    return [label for label in labels if isinstance(label, float)]


def _are_words(labels: Sequence[Any]) -> bool:
    return all(isinstance(label, str) for label in labels)


def _are_shifted(actual: set[Any], predicted: set[Any]) -> bool:
    """Whether one side numbers the classes from 0 and the other from 1."""
    if not all(isinstance(label, int) for label in actual | predicted):
        return False
    lower, upper = sorted((actual, predicted), key=min)
    return len(lower) > 1 and min(lower) == 0 and {label + 1 for label in lower} == upper


def _are_mostly_new(actual: set[Any], predicted: set[Any]) -> bool:
    """Whether guesses have many values for a truth of two, as scores from 0 to 100 would."""
    return len(actual) <= 2 and len(predicted - actual) > 5
