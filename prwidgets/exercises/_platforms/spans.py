"""A question's marking as spans of numbers, which is all that a platform can compare with.

The spans are found by asking the question's own `mark`, so the two cannot disagree.
"""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..._data.pooling import highest_thresholds_that_keep
from .._answers import LONG_TOLERANCE
from .._keys import feedback_on
from .._numbers import NEAR, WORDS
from .._question import Task

# A platform's spans include their ends, so one that must leave an end out stops this far short.
_HAIR = Decimal("1e-9")
# These hints offer a fraction or a percentage, which a platform would not read.
_FOR_DECIMALS_ONLY = {
    WORDS["one_decimal"]: "That is not right to two decimals. If you rounded, give more decimals. "
    "If you did not, check your method.",
    WORDS["above_one"]: "Give a share of at most 1, such as 0.25 for 25%.",
    WORDS["several_slips"]: "More than one mistake gives that. Check which cells the metric uses.",
}


class Span(NamedTuple):
    """The answers from `low` to `high`, both included. The first span that holds an answer wins."""

    low: Decimal
    high: Decimal
    # It is "" if these answers are right.
    hint: str

    @property
    def middle(self) -> Decimal:
        return (self.low + self.high) / 2


def _decimal(number: float) -> Decimal:
    return Decimal(repr(float(number)))


def spans_of_a_number(task: Task, key: dict[str, Any]) -> list[Span]:
    """Give every span but those that get the hint for an unknown mistake."""

    def hint_at(answer: Decimal) -> str:
        hint = feedback_on(task, f"{answer:f}")
        return _FOR_DECIMALS_ONLY.get(hint, hint)

    truth = _decimal(key["accepted"][0])
    slips = [_decimal(slip["value"]) for slip in key["slips"]]
    values = [*map(_decimal, key["accepted"]), *slips]
    reaches = [(value, _decimal(LONG_TOLERANCE)) for value in values]
    # The last two spans catch a share that was typed as a percentage.
    reaches += [(truth, _decimal(NEAR)), (Decimal(0), Decimal(1)), (Decimal(0), Decimal(100))]
    edges = {round(value + sign * reach, 9) for value, reach in reaches for sign in (-1, 1)}
    spans: list[Span] = []
    for low, high in pairwise(sorted(edges)):
        # This probe has many decimals, and so is none of the single answers below.
        hint = hint_at(low + (high - low) * Decimal("0.41421356237"))
        if spans and spans[-1].hint == hint:
            spans[-1] = spans[-1]._replace(high=high)
        else:
            spans.append(Span(low, high, hint))

    # An answer with two decimals has a wider tolerance, and a slip in full is never a rounding.
    singles = {
        Decimal(cut(value * 100)) / 100 for value in values for cut in (math.floor, math.ceil)
    }
    hints = {each: hint_at(round(each, 2)) for each in sorted({*singles, round(truth, 1)})}
    # A platform cannot tell 0.7 from 0.70, so a known mistake comes before too few decimals.
    if hints[round(truth, 1)] in (key["words"]["far"], key["words"]["near"]):
        hints[round(truth, 1)] = hint_at(round(truth, 1))
    exceptions = [Span(answer, answer, hint) for answer, hint in hints.items()]
    for slip in sorted(set(slips)):
        reach = abs(slip) * Decimal("1e-6")
        if _hint_in(spans, slip) == "":
            exceptions.append(Span(round(slip - reach, 12), round(slip + reach, 12), hint_at(slip)))
    exceptions = [each for each in exceptions if each.hint != _hint_in(spans, each.middle)]
    # Where a right span touches a wrong one, the right one has the edge.
    known = sorted((s for s in spans if s.hint != key["words"]["far"]), key=lambda s: s.hint != "")
    # Moodle shows the first right answer as the solution.
    solution = round(truth, 4)
    return [Span(solution, solution, ""), *exceptions, *known]


def _hint_in(spans: Sequence[Span], answer: Decimal) -> str | None:
    return next((span.hint for span in spans if span.low <= answer <= span.high), None)


def spans_of_a_threshold(key: dict[str, Any]) -> list[Span]:
    """Give a span up to each score. The score below belongs to the span before, which wins."""
    scores = np.array(key["scores"], dtype=np.float32 if key["isFloat32"] else np.float64)
    tops = list(map(_decimal, highest_thresholds_that_keep(scores)))
    room = 10 * max(tops[-1] - tops[0], Decimal(1))
    edges = [tops[0] - room, *tops, tops[-1] + room]
    return [
        Span(low, high, fault and f"At that threshold, {fault}")
        for (low, high), fault in zip(pairwise(edges), key["faults"], strict=True)
    ]


def right_spans(spans: Sequence[Span]) -> Iterator[Span]:
    """Give the right answers alone, for a platform that has no wrong ones to put before them."""
    for place, span in enumerate(spans):
        if span.hint:
            continue
        low = span.low
        for wrong in sorted(each for each in spans[:place] if each.hint):
            if wrong.high >= low and wrong.low <= span.high:
                if wrong.low > low:
                    yield Span(low, wrong.low - _HAIR, "")
                low = wrong.high + _HAIR
        if low <= span.high:
            yield Span(low, span.high, "")
