"""Whether high scores are flagged, or low ones.

A sweep only ever flags from a cut upwards. So where low scores are flagged, it holds them with a
minus sign. A *threshold* is on the user's own scale, and a *cut* is on the sweep's.
"""

from enum import Enum
from typing import TypeVar

from .counts import Numbers
from .messages import one_of

Values = TypeVar("Values", float, Numbers)


class Direction(Enum):
    """How a score is compared with the threshold."""

    UP = ">="
    DOWN = "<="

    @classmethod
    def read(cls, given: object) -> "Direction":
        return cls(one_of("direction", given, [each.value for each in cls]))

    @property
    def is_down(self) -> bool:
        return self is Direction.DOWN

    @property
    def symbol(self) -> str:
        return "≤" if self.is_down else "≥"

    def turn(self, values: Values) -> Values:
        """Go from the user's scale to the sweep's, or back."""
        # Subtracting from 0 never gives -0.0, which would be shown with its sign.
        return 0 - values if self.is_down else values
