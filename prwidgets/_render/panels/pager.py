"""Long lists, a page at a time."""

import math
from collections.abc import Iterable
from typing import Any

from ..panel import Slots
from ..templating import flag_text


class Pager:
    """Which page of a list is on show."""

    def __init__(self, page_size: int) -> None:
        self.page_size = page_size
        self.page = 0
        self._subject: object = None
        # What the user has typed, in a list of names that can be searched.
        self.search = ""

    def turn(self, pages: int) -> None:
        self.page = max(self.page + pages, 0)

    def span(self, total: int, subject: object = None) -> slice:
        """Give the page's indices. A new subject starts again at the first page."""
        last_page = max(math.ceil(total / self.page_size) - 1, 0)
        self.page = min(self.page, last_page) if subject == self._subject else 0
        self._subject = subject
        return slice(self.page * self.page_size, min((self.page + 1) * self.page_size, total))

    def find(self, names: Iterable[str]) -> list[int]:
        """Give the places of the names that hold the searched text."""
        wanted = self.search.strip().casefold()
        return [place for place, name in enumerate(names) if wanted in name.casefold()]

    def act(self, action: str, value: Any) -> None:
        """Answer the search field, or the buttons that turn the page."""
        if action == "form":
            self.search, self.page = value["search"], 0
        else:
            self.turn(int(value))

    def searched_slots(self, found: int, total: int, noun: str) -> Slots:
        among = total if self.search.strip() else None
        return self.slots(self.span(found), found, noun, among) | {"search": self.search}

    @staticmethod
    def slots(span: slice, count: int, noun: str, among: int | None = None) -> Slots:
        """Say what is on show. If a search has found these, `among` is how many it looked at."""
        on_show = f"{span.start + 1:,} to {span.stop:,} of {count:,}"
        if among is None:
            extent = f"{on_show} {noun}" if count else f"No {noun}"
        else:
            found = f"{on_show} that match" if count else "No match"
            extent = f"{found}, among {among:,} {noun}"
        return {
            "extent": extent,
            "is_first": flag_text(span.start == 0),
            "is_last": flag_text(span.stop == count),
        }
