"""Refuse misspelt keywords and attributes, and offer the nearest real name."""

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from .._core.spelling import did_you_mean

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def checks_keywords(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make an unknown keyword raise an error that suggests a known one."""
    known = inspect.signature(function).parameters.keys() - {"self", "cls"}
    name = function.__qualname__.removesuffix(".__init__")

    @functools.wraps(function)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        for keyword in kwargs:
            if keyword not in known:
                raise TypeError(
                    f"{name}() has no argument {keyword!r}.{did_you_mean(keyword, sorted(known))}"
                )
        return function(*args, **kwargs)

    return checked


class StrictAttributes:
    """A class whose public attributes are all declared, so that a typo cannot add one."""

    def _no_attribute(self, name: str) -> AttributeError:
        message = f"{type(self).__name__} has no attribute {name!r}."
        if not name.startswith("_"):
            message += did_you_mean(name, (n for n in dir(type(self)) if not n.startswith("_")))
        return AttributeError(message)

    # Hidden from type checkers, which would otherwise accept every attribute.
    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: Any) -> None:
            if not name.startswith("_") and not hasattr(type(self), name):
                raise self._no_attribute(name)
            super().__setattr__(name, value)

        def __getattr__(self, name: str) -> Any:
            raise self._no_attribute(name)
