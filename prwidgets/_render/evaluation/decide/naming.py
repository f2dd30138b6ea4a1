"""How the Decide tab's line of Python reaches the evaluation on show."""

import ast
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ...variables import notebook_variables, variable_of


class VariableSource(NamedTuple):
    """For an evaluation that a dashboard made: a variable for it, and what to set that to."""

    variable: str
    expression: Callable[[], str]


def python_name(model: object, source: VariableSource | None) -> tuple[str, list[str]]:
    """Give a variable that holds the model, and any statements that must run before it does."""
    if source is None or variable_of(model):
        return name_of(model), []
    return source.variable, [f"{source.variable} = {source.expression()}"]


def name_of(model: object, usual: str = "ev") -> str:
    """Give the user's variable for a model. If there is none, give a name that holds no other."""
    return variable_of(model) or ("your_evaluation" if usual in notebook_variables() else usual)


def package_name() -> str:
    return variable_of(sys.modules["prwidgets"]) or "prw"


def as_literal(key: object) -> str | None:
    """Write a key as Python, or give None if its repr would not read back, as a date's does not."""
    with suppress(ValueError, SyntaxError):
        if ast.literal_eval(repr(key)) == key:
            return repr(key)
    return None
