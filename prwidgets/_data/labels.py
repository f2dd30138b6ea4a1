"""Labels as people type them: their distinct values, and the spellings of each."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .._core.counts import Mask, Numbers
from .._core.messages import isolated, listed
from .._core.notes import Note
from .columns.arrays import LARGEST_EXACT_INTEGER
from .columns.containers import Column
from .notices import note_input

MOST_CLASSES = 2000
# So many rows, evenly spread, are looked at before all of them are.
_GLANCE = 10_000
_PLAIN_NUMBER = re.compile(r"[-+]?\d+(\.\d*)?")
_USE_MULTILABEL = " For several labels a row, use MultilabelEvaluation."
_TRUTH_VALUES = {"true": True, "false": False}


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
        if is_conventional([self.positive, self.negative]) and self.positive == 1:
            return "positive", "negative"
        positive = class_name(self.positive)
        return positive, f"not {positive}" if self.negative is None else class_name(self.negative)


@dataclass(frozen=True, eq=False)
class Coded:
    """A column of labels as indices in a list of distinct values; -1 is missing."""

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

    def renamed(self, rename: Callable[[Any], Any]) -> "Coded":
        """Give each value a new name. Values that get the same one are merged."""
        indices: dict[Any, int] = {}
        new_codes = [indices.setdefault(rename(value), len(indices)) for value in self.values]
        return Coded(np.array([*new_codes, -1])[self.codes], list(indices))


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
        codes = column.cat.codes.to_numpy()
        names = list(map(plain_label, column.cat.categories))
        if codes.min() == 0 and codes.max() == 1 and all(str(name).strip() for name in names):
            return Coded(codes, names)
    codes, distinct = _factorize(argument, column)
    if distinct.dtype.kind == "f" and _has_lost_digits(np.asarray(distinct, dtype=float)):
        raise ValueError(
            f"{argument} holds floats beyond 2**53, where neighbouring ids become one number. "
            "pandas makes floats of whole numbers that have gaps, so read the column with "
            "dtype='Int64' or dtype=str. If the values are right as they are, pass them as text."
        )
    values = [plain_label(value) for value in distinct.tolist()]
    # A NaN that is not a null, as Arrow can hold, is missing too.
    blanks = [code for code, value in enumerate(values) if _is_blank(value)]
    return Coded(np.where(np.isin(codes, blanks), -1, codes) if blanks else codes, values)


def _has_lost_digits(numbers: Numbers) -> bool:
    return bool((np.isfinite(numbers) & (np.abs(numbers) >= LARGEST_EXACT_INTEGER)).any())


def code_few_labels(
    argument: str, column: Column, most: int, error: Callable[[list[Any]], ValueError]
) -> Coded:
    """Code labels, or raise the error for too many of them, if a few rows show it, at once."""
    if len(column) > _GLANCE:
        glimpsed = _factorize(argument, column.iloc[:: len(column) // _GLANCE + 1])[1]
        if len(glimpsed) > most:
            raise error([plain_label(value) for value in glimpsed.tolist()])
    coded = code_labels(argument, column)
    if len(coded.values) > most:
        raise error(coded.values)
    return coded


def _factorize(argument: str, column: Column) -> tuple[Numbers, Any]:
    try:
        return pd.factorize(column.astype(np.float32) if column.dtype == np.float16 else column)
    except TypeError as error:
        raise TypeError(
            f"{argument} must hold one label per row, but holds an {error}."
            + (_USE_MULTILABEL if argument == "y_true" else "")
        ) from None


def _is_blank(label: object) -> bool:
    return not label.strip() if isinstance(label, str) else label != label


def read_digits(columns: dict[str, Coded]) -> dict[str, Coded]:
    """Read "1" as 1 if other labels are numbers. One odd word makes a file's whole column text."""
    values = [value for coded in columns.values() for value in coded.values]
    if not any(isinstance(v, int | float) for v in values) or str not in map(type, values):
        return columns
    return {argument: coded.renamed(as_number) for argument, coded in columns.items()}


def as_number(label: Any) -> Any:
    """Give the number or the truth value that a text spells, or else the label as it is."""
    if not isinstance(label, str):
        return label
    if not _PLAIN_NUMBER.fullmatch(text := label.strip()):
        return _TRUTH_VALUES.get(text.casefold(), label)
    return plain_label(float(text)) if "." in text else int(text)


def in_order(labels: Sequence[Any]) -> list[Any]:
    """Sort as scikit-learn does, with numbers before text if the two are mixed."""
    return sorted(labels, key=lambda v: (0, v) if isinstance(v, int | float) else (1, str(v)))


def plain_label(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    return int(value) if isinstance(value, float) and value.is_integer() else value


def folded(label: Any) -> Any:
    return label.strip().casefold() if isinstance(label, str) else label


def spelled_like(label: Any, values: Sequence[Any], besides: Sequence[Any] = ()) -> list[Any]:
    """Pick the values that are a label, in any case, and as a number or as its text."""
    wanted = folded(as_number(label))
    return [each for each in values if each not in besides and folded(as_number(each)) == wanted]


def is_conventional(labels: Sequence[Any]) -> bool:
    return set(labels) <= {0, 1} or set(labels) <= {-1, 1}


def tidy_spellings(values: Sequence[Any]) -> list[Any]:
    """Give one spelling for labels that differ only in case or outer spaces."""
    return list(_gather_spellings(in_order(values), ()))


def merge_spellings(
    argument: str, values: Sequence[Any], known: Sequence[Any] = ()
) -> dict[Any, list[Any]]:
    """Gather labels that differ only in case or outer spaces, under a known or a tidy spelling."""
    merged = _gather_spellings(values, known)
    narrations = "; ".join(
        f"{listed(g)} as {label!r}" for label, g in merged.items() if g != [label]
    )
    if narrations:
        finding = f"differ only in case or outer spaces. Read {narrations}."
        note_input(
            Note("", python=f"{argument} has labels that {finding}", view=f"Some labels {finding}")
        )
    return merged


def _gather_spellings(values: Sequence[Any], known: Sequence[Any]) -> dict[Any, list[Any]]:
    exact = set(known)
    preferred = {folded(label): label for label in known}
    groups: dict[Any, list[Any]] = {}
    for value in values:
        groups.setdefault(value if value in exact else folded(value), []).append(value)
    merged: dict[Any, list[Any]] = {}
    for key, group in groups.items():
        if key not in exact and key in preferred:
            key = preferred[key]
        elif key not in exact and key not in group:
            key = group[0] if len(group) == 1 else min(group, key=len).strip()
        merged.setdefault(key, []).extend(group)
    return merged


def warn_of_twins(argument: str, classes: Sequence[Any]) -> None:
    """Speak up for classes that stay apart though only case or outer spaces tell them apart."""
    counts = Counter(map(folded, classes))
    if twins := [label for label in classes if counts[folded(label)] > 1]:
        finding = (
            f"{listed(twins)}, which differ only in case or outer spaces, and were read as "
            "different classes. If they are not, spell them alike."
        )
        note_input(
            Note("", python=f"{argument} holds {finding}", view=f"The labels include {finding}")
        )
