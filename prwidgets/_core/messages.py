"""Names and values as messages write them, and help for a name that was nearly right."""

import functools
import inspect
import math
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, time
from decimal import ROUND_UP, Context
from difflib import get_close_matches
from typing import ParamSpec, TypeVar
from unicodedata import bidirectional

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Option = TypeVar("Option")

UNDEFINED = "undefined"


def did_you_mean(typed: object, known: Iterable[object]) -> str:
    """Give a sentence, with a leading space, that offers the nearest known name, if any is near."""
    by_plain_name = {str(name).strip().casefold(): name for name in known}
    nearest = get_close_matches(str(typed).strip().casefold(), by_plain_name, n=1)
    return f" Did you mean {by_plain_name[nearest[0]]!r}?" if nearest else ""


def listed(values: Sequence[object], *, limit: int = 6, last: str = "and") -> str:
    """Write values as prose: ``'a', 'b' and 'c'``."""
    shown = [repr(value) for value in values[:limit]]
    if len(values) > limit:
        shown.append(f"{len(values) - limit:,} more")
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def named(keys: Sequence[object], *, limit: int = 20) -> str:
    """Write the keys of members as a screen lists them: without Python's quotes and brackets."""
    names = joined_names(map(member_name, keys[:limit]))
    if len(keys) <= limit:
        return names
    return f"{names}{';' if ';' in names else ''} and {len(keys) - limit:,} more"


def count_text(count: float) -> str:
    """Write whole counts exactly, and weighted or expected ones with a decimal."""
    if math.isnan(count):
        return UNDEFINED
    if float(count).is_integer():
        return f"{int(count):,}"
    if abs(count - round(count)) < 1e-9 * abs(count):
        return f"{round(count):,}"  # It is whole, but for rounding error in the rescaling.
    return f"{count:,.1f}" if abs(count) >= 1 else f"{count:.2g}"


def counted(count: float, noun: str) -> str:
    """Write "1 label", "1,200 classes" or, for a weighted count, "2.5 rows"."""
    return f"{count_text(count)} {noun if count == 1 else plural_of(noun)}"


def plural_of(noun: str) -> str:
    return f"{noun}es" if noun.endswith(("s", "x")) else f"{noun}s"


def isolated(name: str) -> str:
    """Fence off right-to-left text, which would otherwise reorder the numbers beside it."""
    if name.isascii() or not any(bidirectional(letter) in ("R", "AL") for letter in name):
        return name
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def one_of(argument: str, value: object, choices: Sequence[Option]) -> Option:
    """Return the choice that equals the value, or raise an error that lists them."""
    for choice in choices:
        if value is choice or (isinstance(value, str) and value == choice):
            return choice
    raise ValueError(
        f"{argument} is {value!r}. Use {listed(choices, limit=12, last='or')}."
        + did_you_mean(value, choices)
    )


def checks_keywords(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make an unknown keyword raise an error that suggests a known one."""
    known = inspect.signature(function).parameters.keys() - {"self", "cls"}
    name = function.__qualname__.removesuffix(".__init__").removesuffix(".__new__")

    @functools.wraps(function)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        for keyword in kwargs:
            if keyword not in known:
                raise TypeError(
                    f"{name}() has no argument {keyword!r}.{did_you_mean(keyword, sorted(known))}"
                )
        return function(*args, **kwargs)

    return checked


def bound_text(error: float) -> str:
    """Round a bound on an error up, to one digit."""
    return f"{Context(prec=1, rounding=ROUND_UP).create_decimal_from_float(max(error, 1e-6)):f}"


def is_whole_day(value: object) -> bool:
    """Whether a value is a date that only its type gives a time of day: that of midnight."""
    if not isinstance(value, datetime) or value != value:  # pandas' NaT is a datetime too.
        return False
    return value.time() == time() and value.tzinfo is None


def joined_names(names: Iterable[str]) -> str:
    """Put commas between names, or semicolons if a name has a comma of its own."""
    names = list(names)
    return ("; " if any("," in name for name in names) else ", ").join(names)


def key_text(key: object) -> str:
    """Write the key of a model, a group or a query."""
    if isinstance(key, tuple):
        return ", ".join(map(key_text, key))
    if is_whole_day(key):
        return str(key).partition(" ")[0]
    # Quotes tell "a " from "a".
    return repr(key) if isinstance(key, str) and key != key.strip() else str(key)


def member_name(key: object) -> str:
    """Write a key so that it can stand inside a sentence, in whichever direction it reads."""
    return isolated(key_text(key))
