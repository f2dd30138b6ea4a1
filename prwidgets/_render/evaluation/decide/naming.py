"""How the Decide tab's line of Python reaches the evaluation on show."""

import ast
from contextlib import suppress
from typing import NamedTuple


class Naming(NamedTuple):
    """A variable, and what to set it to first. The user's own model is always called `ev`."""

    variable: str = "ev"
    expression: str | None = None

    def setup(self) -> list[str]:
        return [] if self.expression is None else [f"{self.variable} = {self.expression}"]


def as_literal(key: object) -> str | None:
    """Write a key as Python, or give None if its repr would not read back, as a date's does not."""
    with suppress(ValueError, SyntaxError):
        if ast.literal_eval(repr(key)) == key:
            return repr(key)
    return None
