"""Warnings that point at the user's own line."""

import inspect
import warnings


def warn(message: str) -> None:
    """Warn at the line of the first caller outside this package, unless the message is empty."""
    if not message:
        return
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("prwidgets."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, UserWarning, stacklevel=level)
