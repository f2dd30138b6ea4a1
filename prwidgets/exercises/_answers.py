"""Answers as people type them."""

import ast
import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any, NamedTuple, NoReturn

import numpy as np

# How far off an answer may be if it has two decimals, and if it has more.
SHORT_TOLERANCE, LONG_TOLERANCE = 0.005 + 1e-7, 0.001 + 1e-7
_SYMBOLS = str.maketrans({"−": "-", "×": "*", "x": "*", "÷": "/", " ": None})
_NUMBER = re.compile(r"(?:\d[\d,]*\.?\d*|\.\d+)(?:e[+-]?\d+)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class Answer(NamedTuple):
    """A number, and what its spelling tells of how it was reached."""

    value: float
    # The top and the bottom, if it was typed as a fraction.
    terms: tuple[float, float] | None = None
    # Whether it may have been rounded to so few decimals. Typing 0.70 rules one decimal out.
    may_have_one_decimal: bool = False

    @property
    def is_short(self) -> bool:
        """Whether it has so few decimals that it may be a rounding of another number."""
        return round(self.value, 4) == round(self.value, 7)


def wrong(feedback: str) -> NoReturn:
    """Mark an answer wrong. An assert statement would vanish under ``python -O``."""
    error = AssertionError(feedback)
    # IPython shows these lines in place of a traceback, which would bury the feedback.
    vars(error)["_render_traceback_"] = partial(list, [feedback])
    raise error from None


def read_answer(answer: Any, example: str, *, is_whole: bool = False) -> Answer:
    """Read a number, or text such as "0,67", "9/(9+100)", "1 in 20", "67%" or "undefined"."""
    if hasattr(answer, "item") and np.size(answer) == 1:
        answer = answer.item()
    if isinstance(answer, Real) and not isinstance(answer, bool):
        return Answer(float(answer), may_have_one_decimal=True)
    # Of "9 / 12 = 0.75", the last part is the answer.
    text = str(answer).rpartition("=")[2].strip().casefold()
    text = re.sub(r" (out of|of|in) ", "/", text).translate(_SYMBOLS)
    if text in ("undefined", "nan"):
        return Answer(math.nan)
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text) and not is_whole:
        wrong(f"Type either {text.replace(',', '.')} or {text.replace(',', '')}.")
    try:
        return _work_out(text)
    except (SyntaxError, ValueError, ArithmeticError, RecursionError):
        wrong(f"{answer!r} is not a number. Give one such as {example}.")


def _work_out(text: str) -> Answer:
    def plain(number: re.Match[str]) -> str:
        comma_stands_for = "" if _GROUPED.fullmatch(number[0]) else "."
        return repr(float(number[0].replace(",", comma_stands_for)))

    tree = ast.parse(_NUMBER.sub(plain, text.removesuffix("%")), mode="eval").body
    value = float(_value_of(tree) / (100 if text.endswith("%") else 1))
    if isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Div):
        return Answer(value, (float(_value_of(tree.left)), float(_value_of(tree.right))))
    return Answer(value, may_have_one_decimal=bool(re.fullmatch(r"-?\d?([.,]\d)?", text)))


def _value_of(node: ast.expr) -> Fraction:
    """Do the four operations on numbers, and refuse all else that Python could do."""
    match node:
        case ast.Constant(float(number)):
            return Fraction(repr(number))
        case ast.UnaryOp(ast.UAdd(), operand):
            return _value_of(operand)
        case ast.UnaryOp(ast.USub(), operand):
            return -_value_of(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value_of(left), _value_of(right))
    raise ValueError("not arithmetic")


def is_close(answer: float, truth: float) -> bool:
    """Allow rounding to two decimals, and rounding or cutting short to three or more."""
    if math.isnan(answer) or math.isnan(truth):
        return math.isnan(answer) and math.isnan(truth)
    has_two_decimals = round(answer, 2) == round(answer, 6)
    return abs(answer - truth) <= (SHORT_TOLERANCE if has_two_decimals else LONG_TOLERANCE)
