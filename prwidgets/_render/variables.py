"""What the user's notebook calls its objects."""

from typing import Any

from IPython.core.getipython import get_ipython


def notebook_variables() -> dict[str, Any]:
    """Give the user's variables, or none outside IPython. It keeps outputs under names with "_"."""
    shell = get_ipython()
    namespace = {} if shell is None else shell.user_ns
    return {name: value for name, value in namespace.items() if not name.startswith("_")}


def variable_of(wanted: object) -> str | None:
    """Give the name of the first variable that holds this very object."""
    return next((name for name, value in notebook_variables().items() if value is wanted), None)
