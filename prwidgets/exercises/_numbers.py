"""The marking of an answer that is one number, such as a metric's value."""

import math
import re
from collections.abc import Sequence
from typing import Any

from ._answers import is_close, read_answer, wrong
from ._attempts import Wording
from ._question import Task
from ._slips import Slip, exact_matches, likeliest

HOW_TO_GIVE_IT = "Give two decimals, or a fraction."
# The site's marking is handed these words too.
WORDS = {
    "one_decimal": "That is not right to two decimals. If you rounded, give more decimals or a "
    "fraction. If you did not, check your method.",
    "no_brackets": "That comes to more than 1. Put brackets around all that you divide by.",
    "above_one": "Give a share of at most 1, or add a percent sign.",
    "several_slips": "More than one mistake gives that. Type your fraction, and the hint may say "
    "which.",
    "near": "That is near, but not right to two decimals. Check your rounding.",
}
# An answer that is so near to the right one is told that it is.
NEAR = 0.01


def number_task(
    wording: Wording,
    accepted: Sequence[float],
    slips: Sequence[Slip],
    *,
    is_share: bool,
    hint: str,
    worked_solution: str,
) -> Task:
    """Take the right value and then any others that pass. `hint` is for an unknown mistake."""
    truth = accepted[0]
    words = WORDS | {"far": f"That is not it. {hint}"}

    def mark(given: Any) -> None:
        answer = read_answer(given, "0.25 or 1/4")
        is_near = any(is_close(answer.value, value) for value in accepted)
        # Where cells are large, a wrong fraction can come as near as a rounding does.
        if is_near and not exact_matches(answer, slips):
            return
        if answer.may_have_one_decimal and answer.value == round(truth, 1):
            wrong(words["one_decimal"])
        explanations = likeliest(answer, slips)
        if len(explanations) == 1:
            wrong(explanations[0].feedback)
        if is_share and abs(answer.value) > 1:
            if re.search(r"[/÷][^()]*\+", str(given)):
                wrong(words["no_brackets"])
            wrong(words["above_one"])
        if explanations and answer.terms is None:
            wrong(words["several_slips"])
        wrong(words["near"] if abs(answer.value - truth) < NEAR else words["far"])

    def key() -> dict[str, Any]:
        return {
            "kind": "metric",
            "accepted": [None if math.isnan(value) else value for value in accepted],
            "toOneDecimal": None if math.isnan(truth) else round(truth, 1),
            "slips": [slip._asdict() for slip in slips],
            "isShare": is_share,
            "words": words,
        }

    return Task(wording, mark, truth, (), key, worked_solution)
