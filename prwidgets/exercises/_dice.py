"""Random choices that never change: students' questions must stay the same for ever."""

import hashlib
import json
from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Whole numbers from SHA-256, which no version of Python or NumPy can alter."""

    def __init__(self, *key: str) -> None:
        self._key, self._rolls = key, 0

    def between(self, low: int, high: int) -> int:
        """Draw a number, with both ends possible."""
        self._rolls += 1
        digest = hashlib.sha256(json.dumps([*self._key, self._rolls]).encode()).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        """Draw without replacement, in random order."""
        indices: dict[int, None] = {}
        while len(indices) < count:
            indices[self.between(0, len(items) - 1)] = None
        return [items[index] for index in indices]
