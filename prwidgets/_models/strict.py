"""Refuse misspelt attributes, and offer the nearest real name."""

from typing import TYPE_CHECKING, Any

from .._core.spelling import did_you_mean


class StrictAttributes:
    """A class whose public attributes are all declared, so that a typo cannot add one."""

    def _no_attribute(self, name: str) -> AttributeError:
        advice = did_you_mean(name, (n for n in dir(type(self)) if not n.startswith("_")))
        return AttributeError(f"{type(self).__name__} has no attribute {name!r}.{advice}")

    # Hidden from type checkers, which would otherwise accept every attribute.
    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: Any) -> None:
            if not name.startswith("_") and not hasattr(type(self), name):
                raise self._no_attribute(name)
            super().__setattr__(name, value)

        def __getattr__(self, name: str) -> Any:
            # traitlets looks for optional private methods at every change, and needs no advice.
            if name.startswith("_"):
                raise AttributeError(name)
            raise self._no_attribute(name)
