"""What a check found. It holds plain values, so that a stored one opens in later releases."""

from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

Status = Literal["holds", "fails", "undecided"]


@dataclass(frozen=True, repr=False, eq=False)
class Check:
    """The result of `Decision.check`. Print it for the verdict in words.

    Examples
    --------
    >>> import prwidgets as prw
    >>> old = prw.Evaluation([0, 1], [0.2, 0.9])
    >>> decision = old.decide("recall", at_least={"precision": 0.9})
    >>> check = decision.check(prw.Evaluation([0, 1] * 20, [0.9, 0.95] * 20))
    >>> check.status
    'fails'
    >>> check.table[["side", "limit", "estimate", "high"]].round(2)
                   side  limit  estimate  high
    metric
    precision  at least    0.9       0.5  0.64
    >>> check.raise_if_failed()
    Traceback (most recent call last):
    AssertionError: The goal of precision at least 0.9 fails: ...
    """

    # The rows of the table. Each also has its "key" and its "metric".
    _rows: list[dict[str, Any]]
    # What a key is called, or "" for a lone evaluation.
    _noun: str
    _words: str
    # Why the verdicts might not mean what they seem to.
    _notes: tuple[str, ...] = ()

    @property
    def status(self) -> Status:
        """The verdict, which is "holds", "fails" or "undecided".

        It is "holds" if the rows show that every limit is met, and "fails" if they show that one is
        broken.
        """
        found = {row["status"] for row in self._rows}
        return "fails" if "fails" in found else "holds" if found == {"holds"} else "undecided"

    @property
    def table(self) -> pd.DataFrame:
        """A table with a row for each limit, in each period, group or label that was checked.

        ``low`` and ``high`` are one-sided confidence bounds, and are corrected for the number of
        tests in the table. So they differ from the ends that ``intervals`` gives. Where the
        ``status`` is "undecided",
        ``more_rows`` estimates how many more rows would settle the question.
        """
        table = pd.DataFrame(self._rows).drop(columns="key").set_index("metric")
        if not self._noun:
            return table
        keys = pd.Index([row["key"] for row in self._rows], name=self._noun, tupleize_cols=False)
        return table.set_axis(pd.MultiIndex.from_arrays([keys, table.index]))

    def raise_if_failed(self) -> None:
        """Raise AssertionError if the status is "fails". "undecided" passes."""
        if self.status == "fails":
            raise AssertionError(str(self))

    def __bool__(self) -> bool:
        raise TypeError(
            "A check has three outcomes. Compare its .status, or call .raise_if_failed()."
        )

    def __repr__(self) -> str:
        return f"Check({self.status!r}: {self})"

    def __str__(self) -> str:
        # The words are a note, which also holds a version for screens.
        return str(self._words)
