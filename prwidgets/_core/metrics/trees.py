"""A metric's formula as nested lists, which the player works out in the browser."""

import ast
from typing import Any, TypeAlias

from .definitions import ThresholdMetric

# A number, the name of a value, or a list of an operator and its operands.
Tree: TypeAlias = float | str | list[Any]

_AS_PYTHON = str.maketrans({"×": "*", "−": "-", "√": "sqrt", "{": "", "}": ""})
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


def formula_tree(metric: ThresholdMetric) -> Tree:
    return _tree(ast.parse(metric.formula.translate(_AS_PYTHON), mode="eval").body)


def _tree(node: ast.expr) -> Tree:
    if isinstance(node, ast.BinOp):
        return [_OPERATORS[type(node.op)], _tree(node.left), _tree(node.right)]
    if isinstance(node, ast.Call):
        return ["sqrt", _tree(node.args[0])]
    return node.id if isinstance(node, ast.Name) else float(ast.literal_eval(node))
