"""Long lists, a page at a time."""

import math

import numpy as np

from .._core.counts import Numbers
from .panel import Slots


def smallest_first(keys: Numbers, count: int) -> Numbers:
    """Give the places of the smallest keys, in order, without sorting them all."""
    if count >= len(keys):
        return np.argsort(keys, kind="stable")
    # Taking every tie of the last key keeps pages from overlapping.
    candidates = np.flatnonzero(keys <= np.partition(keys, count)[count])
    return candidates[np.argsort(keys[candidates], kind="stable")[:count]]


class Pager:
    """Which page of a list is on show."""

    def __init__(self, page_size: int) -> None:
        self.page_size = page_size
        self.page = 0
        self._subject: object = None

    def turn(self, pages: int) -> None:
        self.page = max(self.page + pages, 0)

    def span(self, total: int, subject: object = None) -> slice:
        """Give the page's places. A new subject starts again at the first page."""
        last_page = max(math.ceil(total / self.page_size) - 1, 0)
        self.page = min(self.page, last_page) if subject == self._subject else 0
        self._subject = subject
        return slice(self.page * self.page_size, min((self.page + 1) * self.page_size, total))

    @staticmethod
    def slots(span: slice, total: int, noun: str) -> Slots:
        extent = f"{span.start + 1:,} to {span.stop:,} of {total:,} {noun}"
        return {
            "extent": extent if total else f"No {noun}",
            "is_first": str(span.start == 0).lower(),
            "is_last": str(span.stop == total).lower(),
        }
