"""Labels as people type them, reduced to a positive and a negative class."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Mask, Numbers
from .._core.spelling import did_you_mean, isolated, listed
from .columns import Column
from .notices import warn


@dataclass(frozen=True)
class Classes:
    """The two labels. `negative` is None when the data does not tell it."""

    positive: Any
    negative: Any

    @classmethod
    def named(cls, positive: Any, negative: Any) -> "Classes":
        """Pair two labels; 0 and 1, or False and True, imply each other."""
        if positive == negative:
            raise ValueError(f"pos_label and neg_label are both {positive!r}. Name two classes.")
        if negative is None and positive in (0, 1):
            negative = type(positive)(not positive)
        return cls(positive, negative)

    @property
    def labels(self) -> tuple[Any, Any]:
        """The positive and the negative label, with words for one that is not known."""
        return self.positive, self._words[1] if self.negative is None else self.negative

    @property
    def names(self) -> tuple[str, str]:
        """Words for the positive and the negative class, to set in a sentence."""
        return isolated(self._words[0]), isolated(self._words[1])

    @property
    def _words(self) -> tuple[str, str]:
        if _is_conventional([self.positive, self.negative]) and self.positive == 1:
            return "positive", "negative"
        positive = class_name(self.positive)
        return positive, f"not {positive}" if self.negative is None else class_name(self.negative)


@dataclass(frozen=True, eq=False)
class Coded:
    """A column of labels as positions in a list of distinct values; -1 is missing."""

    codes: Numbers
    values: list[Any]

    def matches(self, wanted: Sequence[Any]) -> Mask:
        found = np.zeros(len(self.codes), dtype=bool)
        for code, value in enumerate(self.values):
            if value in wanted:
                found |= self.codes == code
        return found

    def keep(self, rows: Mask) -> "Coded":
        codes, used = pd.factorize(self.codes[rows])
        return Coded(codes, [self.values[code] for code in used])


def class_name(label: object) -> str:
    return label.strip() if isinstance(label, str) else f"class {label}"


def code_labels(argument: str, column: Column) -> Coded:
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biu":
        # Two neighbouring integers are the common case, and need no hash table.
        array = column.to_numpy()
        lowest, highest = array.min().item(), array.max().item()
        if highest - lowest == 1:
            return Coded((array == highest).view(np.int8), [lowest, highest])
    if isinstance(column.dtype, pd.CategoricalDtype) and len(column.cat.categories) == 2:
        codes, names = column.cat.codes.to_numpy(), list(map(plain_label, column.cat.categories))
        if (codes.min(), codes.max()) == (0, 1) and all(str(name).strip() for name in names):
            return Coded(codes, names)
    try:
        codes, distinct = pd.factorize(column)
    except TypeError as error:
        raise TypeError(f"{argument} must hold one label per row, but holds an {error}.") from None
    values = [plain_label(value) for value in distinct.tolist()]
    for code, value in enumerate(values):
        if isinstance(value, str) and not value.strip():
            codes = np.where(codes == code, -1, codes)
    return Coded(codes, values)


def choose_classes(
    argument: str, values: Sequence[Any], pos_label: object
) -> tuple[Classes, list[Any]]:
    """Give the two classes, and every spelling of the positive one."""
    spellings = _two_classes(argument, in_order(list(dict.fromkeys(values))))
    labels = list(spellings)
    if pos_label is None:
        if not _is_conventional(labels):
            raise ValueError(
                f"{argument} holds {'only ' if len(labels) == 1 else ''}{listed(labels)}. "
                f"Say which is positive, for example pos_label={labels[-1]!r}."
            )
        pos_label = isinstance(labels[0], bool) or 1
    positive = _find_positive(argument, spellings, plain_label(pos_label))
    negative = next((label for label in labels if label != positive), None)
    return Classes.named(positive, negative), spellings.get(positive, [])


def in_order(labels: Sequence[Any]) -> list[Any]:
    """Sort as scikit-learn does, with numbers before text if the two are mixed."""
    return sorted(labels, key=lambda v: (0, v) if isinstance(v, int | float) else (1, str(v)))


def plain_label(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _folded(label: Any) -> Any:
    return label.strip().casefold() if isinstance(label, str) else label


def _is_conventional(labels: Sequence[Any]) -> bool:
    return set(labels) <= {0, 1} or set(labels) <= {-1, 1}


def _two_classes(argument: str, values: list[Any]) -> dict[Any, list[Any]]:
    if len(values) <= 2:
        return {value: [value] for value in values}
    if len(set(map(_folded, values))) != 2:
        fix = (
            "These look like scores: the true labels come first, then the scores."
            if any(isinstance(value, float) for value in values)
            else "Correct the odd ones, use MulticlassEvaluation, or pick one class against the "
            f"rest, as in y_true == {values[-1]!r}."
        )
        raise ValueError(
            f"{argument} holds {len(values):,} labels, but two classes are needed: "
            f"{listed(values)}. {fix}"
        )
    return merge_spellings(argument, values)


def merge_spellings(
    argument: str, values: list[Any], known: Sequence[Any] = ()
) -> dict[Any, list[Any]]:
    """Gather labels that differ only in case or outer spaces, under a known or a tidy spelling."""
    exact, preferred = set(known), {_folded(label): label for label in known}
    groups: dict[Any, list[Any]] = {}
    for value in values:
        groups.setdefault(value if value in exact else _folded(value), []).append(value)
    merged: dict[Any, list[Any]] = {}
    for key, group in groups.items():
        if key not in exact and key in preferred:
            key = preferred[key]
        elif key not in exact and key not in group:
            key = group[0] if len(group) == 1 else min(group, key=len).strip()
        merged.setdefault(key, []).extend(group)
    readings = "; ".join(f"{listed(g)} as {label!r}" for label, g in merged.items() if g != [label])
    if readings:
        warn(f"{argument} has labels that differ only in case or outer spaces. Read {readings}.")
    return merged


def _find_positive(argument: str, spellings: dict[Any, list[Any]], pos_label: Any) -> Any:
    labels = list(spellings)
    if not isinstance(pos_label, list | dict | set | np.ndarray):
        exact = [label for label in labels if label == pos_label]
        loose = [label for label in labels if _folded(label) == _folded(pos_label)]
        if exact or len(loose) == 1:
            return (exact or loose)[0]
        # One class alone is fine, but text against numbers is a slip rather than an absent class.
        if len(labels) == 1 and isinstance(labels[0], str) == isinstance(pos_label, str):
            return pos_label
    raise ValueError(
        f"pos_label is {pos_label!r}, but {argument} holds {listed(labels)}."
        + (did_you_mean(pos_label, labels) or f" Pass one of them, as in pos_label={labels[-1]!r}.")
    )
