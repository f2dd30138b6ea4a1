"""The metric that a misspelt name was meant to be.

The names of opposite metrics are close, as "fpr" and "fnr" are. Someone who follows a suggestion of
the wrong one gets a wrong number with no warning, so in doubt nothing is suggested.
"""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher

from ..messages import did_you_mean
from .definitions import MetricDefinition

_HAVE_AN_OPPOSITE = {
    *("tp", "fp", "fn", "tn"),
    *("recall", "specificity", "fpr", "fnr"),
    *("precision", "npv", "lr+", "lr-"),
}
_WORDS_OF_SIDE = ("true", "false", "positive", "negative", "hit", "miss")
_LONGEST_ABBREVIATION = 3


def suggestion(typed: str, by_name: Mapping[str, MetricDefinition]) -> str:
    """Give a sentence, with a leading space, that offers a name, or "" if none is safe to offer."""
    return did_you_mean(typed, [n for n, each in by_name.items() if _is_safe(typed, n, each)])


def _is_safe(typed: str, name: str, metric: MetricDefinition) -> bool:
    if metric.name in _HAVE_AN_OPPOSITE and len(name) <= _LONGEST_ABBREVIATION:
        # One letter can turn its meaning round, so every letter must be there, and no other.
        return set(typed.replace("_", "")) == set(name) and len(typed) >= len(name)
    return _sides(typed) == _sides(name)


def _sides(name: str) -> set[str]:
    words = re.findall("[a-z]+", name)
    return {
        side
        for side in _WORDS_OF_SIDE
        for word in words
        if side[:3] == word[:3] or SequenceMatcher(None, side, word).ratio() > 0.74
    }
