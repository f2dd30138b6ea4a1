"""Long lists, a page at a time."""

import math

from ..panel import Slots
from ..templating import flag_text


class Pager:
    """Which page of a list is on show."""

    def __init__(self, page_size: int) -> None:
        self.page_size = page_size
        self.page = 0
        self._subject: object = None

    def turn(self, pages: int) -> None:
        self.page = max(self.page + pages, 0)

    def span(self, total: int, subject: object = None) -> slice:
        """Give the page's indices. A new subject starts again at the first page."""
        last_page = max(math.ceil(total / self.page_size) - 1, 0)
        self.page = min(self.page, last_page) if subject == self._subject else 0
        self._subject = subject
        return slice(self.page * self.page_size, min((self.page + 1) * self.page_size, total))

    @staticmethod
    def slots(span: slice, total: int, noun: str) -> Slots:
        extent = f"{span.start + 1:,} to {span.stop:,} of {total:,} {noun}"
        return {
            "extent": extent if total else f"No {noun}",
            "is_first": flag_text(span.start == 0),
            "is_last": flag_text(span.stop == total),
        }
