"""Know a decision's thresholds again when they are set on another model.

As with the answers of `best_threshold`, a threshold stays a plain float, and is known by identity.
"""

from collections import deque
from collections.abc import Sequence

from ..._core.notes import Note
from ..._inputs.classes.labels import folded
from ..._inputs.data.two_classes import TwoClassData
from ..._inputs.notices import note_input
from ..reasons import Reason
from .content import Content, storable_classes
from .file import content_to_dict

_LATEST: deque[tuple[dict[str, float], Content]] = deque(maxlen=1000)


def hand_out(content: Content) -> dict[str, float]:
    """Give the rule's thresholds as new float objects, which bring the decision along."""
    thresholds = {str(name): float(repr(at)) for name, at in content.rule.positions.items()}
    _LATEST.append((thresholds, content))
    return thresholds


def reason_brought_by(given: Sequence[object], data: TwoClassData) -> Reason | None:
    """Find the decision whose very thresholds these are, if it has a goal and suits the data."""
    for thresholds, content in _LATEST:
        if list(map(id, thresholds.values())) == list(map(id, given)):
            if (choice := content.choice) is None:
                return None
            if problem := mismatch(content, data):
                note_input(Note.joined(["The decision's goal cannot be checked here.", problem]))
                return None
            return Reason(choice.goal, choice.prevalence, None, None, content_to_dict(content))
    return None


def mismatch(content: Content, data: TwoClassData) -> str:
    """Say why the rule would mean something else on this data, if it would."""
    ours, theirs = content.classes.positive, storable_classes(data.classes).positive
    # One of several labels came as a column of 0 and 1, and may come so again.
    is_as_marks = content.classes.negative is None and (theirs, data.classes.negative) == (1, 0)
    if folded(ours) != folded(theirs) and not is_as_marks:
        return Note(
            f"The decision looks for {ours!r}, but this evaluation looks for {theirs!r}.",
            python=f"Write the labels as they were, and pass pos_label={ours!r}.",
        )
    if content.direction is not data.direction:
        return Note(
            f"The decision flags when score {content.direction.value} the threshold, but this "
            "evaluation does not.",
            python=f"Make it with direction={content.direction.value!r}.",
        )
    return ""
