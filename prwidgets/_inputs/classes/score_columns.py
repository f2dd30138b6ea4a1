"""Which column of scores stands for which class. Names win over order, and are never guessed at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..._core.messages import listed
from ..._core.notes import Note
from ..._data.labels import as_number, in_order
from ..._data.notices import note_input
from .names import as_text, class_names_in, column_numbers, hinted_classes, match_names


@dataclass(frozen=True)
class ScoreColumns:
    """The names of several columns of scores."""

    names: list[Any]
    # Whether they are the keys of dicts, whose order means nothing.
    is_keyed: bool
    # The order of the true labels' categories, if they declare one.
    category_order: Sequence[Any] = ()

    @property
    def is_unnamed(self) -> bool:
        """0, 1, 2 are only an array's default names."""
        return self.names == list(range(len(self.names))) and not self.is_keyed

    def named_classes(self, seen: Sequence[Any]) -> list[Any] | None:
        """Give each column's class if the names tell it for certain. Some may have no rows."""
        if self.is_unnamed:
            return None
        if matched := match_names(self.names, seen):
            # If p0, p1, p2 meet only 1 and 2, the classes could as well be numbered from 1.
            is_counted_off = 0 in (column_numbers(self.names) or ())
            has_prefix = not all(as_text(name).isdigit() for name in self.names)
            if not (is_counted_off and has_prefix and 0 not in map(as_number, seen)):
                return matched
        hints = hinted_classes(self.names, seen)
        return self._classes_by_short_name(seen) if None in hints else hints

    def _classes_by_short_name(self, seen: Sequence[Any]) -> list[Any] | None:
        """Match names that leave out what all the classes share, as setosa for Iris-setosa."""
        by_short_name = dict(zip(class_names_in(seen), seen, strict=True))
        if len(by_short_name) != len(self.names) or column_numbers(self.names):
            return None
        matched = match_names(self.names, list(by_short_name))
        return matched and [by_short_name[name] for name in matched]

    def likely_classes(self, ordered: Sequence[Any], fix: str) -> list[Any]:
        """Give each column one of as many classes, which are in the order that is usual."""
        hints = hinted_classes(self.names, ordered)
        agrees = all(hint in (None, label) for hint, label in zip(hints, ordered, strict=True))
        numbers = column_numbers(self.names)
        classes = list(ordered)
        if numbers is not None and numbers == sorted(numbers) and not self.is_keyed:
            if self.is_unnamed or agrees:
                _warn_of_digits_as_text(classes, fix)
                self._warn_of_category_order(classes, fix)
            else:
                finding = f"were taken to count the classes off: {_pairs(self.names, classes)}."
                note_input(
                    Note(
                        "",
                        python=f"The numbers in the names of y_score's columns {finding} {fix}",
                        view=f"The numbers in the names of the columns of scores {finding}",
                    )
                )
            return classes
        if hints.count(None) == 1 and numbers is None:
            (left_over,) = (label for label in ordered if label not in hints)
            return [left_over if hint is None else hint for hint in hints]
        raise ValueError(
            f"y_score has scores for {listed(self.names)}, and those names do not tell which of "
            f"the classes {listed(ordered)} each is for. {fix}"
        )

    def _warn_of_category_order(self, classes: list[Any], fix: str) -> None:
        declared = [label for label in self.category_order if label in classes]
        if len(declared) == len(classes) and declared != classes:
            note_input(
                Note(
                    "",
                    python=f"y_score's columns were read in sorted order, {listed(classes)}, but "
                    f"y_true's categories are in the order {listed(declared)}. {fix}",
                    view=f"The columns of scores were read in sorted order, {listed(classes)}, "
                    f"but the labels' categories are in the order {listed(declared)}.",
                )
            )

    def places_of(self, labels: Sequence[Any]) -> list[int]:
        """Give the column of each class that the user has listed, one for each column."""
        in_turn = list(range(len(labels)))
        named = self.named_classes(labels)
        numbers = column_numbers(self.names)
        if self.is_keyed and named:
            return [named.index(label) for label in labels]
        if self.is_keyed and numbers:
            return sorted(in_turn, key=numbers.__getitem__)
        if self.is_keyed:
            raise ValueError(
                f"y_score has scores for {listed(self.names)}, but labels lists {listed(labels)}. "
                "Use the same names in both, and in y_true."
            )
        hints = named or hinted_classes(self.names, labels)
        is_agreed = all(hint in (None, label) for hint, label in zip(hints, labels, strict=True))
        is_counted_off = numbers is not None and numbers == sorted(numbers)
        if is_agreed or (is_counted_off and not named) or self.is_unnamed:
            return in_turn
        conflict = (
            f"labels reads {_pairs(self.names, labels)}, which is not what the columns' names say. "
            "To go by the names, leave labels out. To go by labels, pass numpy.asarray(y_score)."
        )
        # Names that count the columns off from 0 need not be the numbers of the classes.
        if named and numbers != in_turn:
            raise ValueError(conflict)
        on_screens = (
            f"The columns of scores were read against their names: {_pairs(self.names, labels)}."
        )
        note_input(Note("", python=conflict, view=on_screens))
        return in_turn


def _pairs(names: Sequence[Any], classes: Sequence[Any]) -> str:
    pairs = [f"{name!r} as {label!r}" for name, label in zip(names, classes, strict=True)]
    return ", ".join(pairs[:6]) + (" and so on" if len(pairs) > 6 else "")


def _warn_of_digits_as_text(classes: list[Any], fix: str) -> None:
    numbers = [as_number(label) for label in classes]
    are_digits = not any(isinstance(number, str) for number in numbers)
    if are_digits and classes == in_order(classes) and numbers != in_order(numbers):
        note_input(
            Note(
                "",
                python="y_true holds numbers as text, so y_score's columns were read in the order "
                f"of text: {listed(classes)}. {fix}",
                view="The labels are numbers written as text, so the columns of scores were read "
                f"in the order of text: {listed(classes)}.",
            )
        )
