"""What the names of columns say about classes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product, takewhile
from typing import Any

from ..._data.labels import as_number, is_conventional, plain_label

# Beside a separator, or at a hump of camel case. A minus before a digit is part of a number.
_BETWEEN_WORDS = re.compile(r"([\s_:=./]|-(?!\d))|(?<=[a-z])(?=[A-Z\d])")
_NEGATIONS = {"not", "non", "no"}
_WORDS_FOR_POSITIVE = ("pos", "positive", "yes", "true", "1")
_WORDS_FOR_NEGATIVE = ("neg", "negative", "no", "false", "0")


def as_text(name: Any) -> str:
    """Write a name, which has a part for each level if the table's header has several."""
    parts = name if isinstance(name, tuple) else (name,)
    return " ".join(str(plain_label(part)) for part in parts)


def column_numbers(names: Sequence[Any]) -> list[int] | None:
    """Give the numbers of names such as p0, p1, p2, which only count the columns off."""
    parts = [re.fullmatch(r"(.*?)(\d+)(\D*)", as_text(name)) for name in names]
    matched = [part for part in parts if part]
    if len(matched) < len(names) or len({(part[1], part[3]) for part in matched}) != 1:
        return None
    numbers = [int(part[2]) for part in matched]
    first = min(numbers)
    return numbers if sorted(numbers) == list(range(first, first + len(names))) else None


def match_names(names: Sequence[Any], classes: Sequence[Any]) -> list[Any] | None:
    """Give each column's class, if every class is a name once a shared start and end are cut off.

    A column that is none of the classes is given what is left of its name.
    """
    if len(set(names)) == len(names) and set(classes) <= set(names):
        by_name = {label: label for label in classes}
        return [by_name.get(name, plain_label(name)) for name in names]
    texts = [as_text(name) for name in names]
    are_numbers = not any(isinstance(label, str) for label in classes)
    for spell in _SPELLINGS:
        by_key = {spell(as_text(label)): label for label in classes}
        if len(by_key) < len(classes):
            continue
        for middles in _without_shared_ends(texts):
            keys = [spell(middle) for middle in middles]
            if len(set(keys)) == len(keys) and by_key.keys() <= set(keys):
                others = map(as_number, middles) if are_numbers else middles
                return [by_key.get(key, other) for key, other in zip(keys, others, strict=True)]
    return None


def _in_any_case(text: str) -> Any:
    return as_number(text.strip().casefold())


def _letters_alone(text: str) -> Any:
    return _in_any_case(text) if as_number(text) != text else re.sub(r"[\W_]", "", text.casefold())


# From the strictest to the loosest, so that "A" and "a" stay apart where both are classes.
_SPELLINGS: tuple[Callable[[str], Any], ...] = (str, _in_any_case, _letters_alone)


def _without_shared_ends(texts: list[str]) -> Iterator[list[str]]:
    """Cut off ever more of what the texts share, since the classes may share some of it too."""
    start, end = _shared_ends(texts)
    for front, back in sorted(product(range(start + 1), range(end + 1)), key=sum):
        # A cut inside a number would make 1 and 2 of p11 and p12.
        if not any(_splits_a_number(text, front, len(text) - back) for text in texts[:2]):
            yield [text[front : len(text) - back] for text in texts]


def _shared_ends(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """Count the items with which all the rows start, and those with which they all end."""

    def count_shared(rows: Iterable[Sequence[str]]) -> int:
        items = zip(*rows, strict=False)
        return len(list(takewhile(lambda aligned: len(set(aligned)) == 1, items)))

    return count_shared(rows), count_shared(row[::-1] for row in rows)


def _splits_a_number(text: str, *cuts: int) -> bool:
    return any(0 < cut < len(text) and text[cut - 1 : cut + 1].isdigit() for cut in cuts)


def hinted_classes(names: Sequence[Any], classes: Sequence[Any]) -> list[Any]:
    """Give the class that each name alone mentions among its words, or None."""
    by_words: dict[tuple[str, ...], Any] = {}
    if len(classes) == 2 and is_conventional(classes):
        for label in classes:
            aliases = _WORDS_FOR_POSITIVE if label == 1 else _WORDS_FOR_NEGATIVE
            by_words |= {(word,): label for word in aliases}
    by_words |= {tuple(_words(as_text(label))): label for label in classes}
    hints = [_mentioned(_words(as_text(name)), by_words, classes) for name in names]
    mentions = Counter(hints)
    return [hint if mentions[hint] == 1 else None for hint in hints]


def _mentioned(words: list[str], by_words: dict[Any, Any], classes: Sequence[Any]) -> Any:
    """Find the longest mention, since one class's name can stand inside another's."""
    for length in range(len(words), 0, -1):
        phrases = [tuple(words[at : at + length]) for at in range(len(words) - length + 1)]
        found = {by_words[phrase]: at for at, phrase in enumerate(phrases) if phrase in by_words}
        if len(found) > 1:
            return None
        if found:
            label, start = found.popitem()
            if not _NEGATIONS.intersection(words[max(start - 1, 0) : start]):
                return label
            return next(other for other in classes if other != label) if len(classes) == 2 else None
    return None


def _words(text: str) -> list[str]:
    """Split at signs, at the humps of camel case, and between letters and digits."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text)
    return re.findall(r"(?<![^\W_])-\d+|\d+|[^\W\d_]+", spaced.casefold())


def class_names_in(names: Sequence[Any]) -> list[Any]:
    """Cut off the whole words that all the names share: label_cat and label_dog are cat and dog."""
    texts = [as_text(name) for name in names]
    pieces = [list(filter(None, _BETWEEN_WORDS.split(text))) for text in texts]
    start, end = _shared_ends(pieces)
    middles = [as_number("".join(each[start : len(each) - end])) for each in pieces]
    if "" in middles or len(set(middles)) < len(middles):
        return texts
    return middles
