"""Two members against each other: the tests, and the rows on which they differ."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..._core.differences import Difference
from ..._core.messages import member_name
from ..._core.metrics.definitions import ScoreMetric
from ..._core.metrics.table import find_metric
from ..._core.notes import on_screen
from ..._models.comparison.state import ComparisonState, Disagreements
from ..._models.model import Model
from ..._models.signals import Signal
from ..panel import KernelPanel, Slots
from ..panels.row_lists import Listing, RowPage
from ..panels.rows import RowsPanel
from ..text.numerals import signed_text

_TESTED = ("precision", "recall", "f1", "fpr", "accuracy", "roc_auc")
_LEAST_BOOTSTRAP_P = 0.002


class SelectedPair:
    """The two members that the user has picked, for the panels that share them."""

    def __init__(self, members: Collection[Any]) -> None:
        self._members = members
        self._picked: dict[str, Any] = {}
        self.changed = Signal()

    @property
    def names(self) -> dict[str, str]:
        """What each member is called, by its index as text, which is what a field holds."""
        return {str(index): member_name(key) for index, key in enumerate(self._members)}

    @property
    def keys(self) -> tuple[Any, Any]:
        """The two that were picked. If an update has taken one away, another stands in."""
        every = list(self._members)
        picked = {field: key for field, key in self._picked.items() if key in every}
        return picked.get("first", every[0]), picked.get("second", every[:2][-1])

    @property
    def fields(self) -> dict[str, str]:
        first, second = map(list(self._members).index, self.keys)
        return {"first": str(first), "second": str(second)}

    def fill_in(self, fields: Mapping[str, str]) -> None:
        every = list(self._members)
        self._picked |= {field: every[int(index)] for field, index in fields.items()}
        self.changed.send()


class _Row(NamedTuple):
    estimate: str = ""
    range: str = ""
    p: str = ""
    method: str = ""


class DifferencePanel(KernelPanel[ComparisonState]):
    """Each metric's difference, with its interval, its p-value and the test behind them."""

    template = "difference"
    styles = ("form", "table", "rows", "explorer")
    needs_kernel = True
    waits_for_moves = True

    def __init__(self, pair: SelectedPair) -> None:
        self.pair = pair
        self.signals = [pair.changed]

    def context(self, state: ComparisonState) -> dict[str, Any]:
        labels = [find_metric(name).label for name in _TESTED]
        return {"member_names": self.pair.names, "labels": labels}

    def kernel_slots(self, state: ComparisonState) -> Slots:
        terms = " ".join(map(on_screen, state.unequal_terms(*self.pair.keys)))
        slots = self.pair.fields | {"terms": terms, "terms_display": "block" if terms else "none"}
        for index, name in enumerate(_TESTED):
            row = self._row(state, name)
            slots |= {f"{column}{index}": text for column, text in row._asdict().items()}
        return slots

    def _row(self, state: ComparisonState, name: str) -> _Row:
        a, b = self.pair.keys
        first = state.members[a]
        second = state.members[b]
        metric = find_metric(name)
        if len(state.members) == 1:
            return _Row(method="needs two groups")
        if not (first.data.size and second.data.size):
            return _Row(method="needs rows in both")
        if isinstance(metric, ScoreMetric) and None in (first.threshold, second.threshold):
            return _Row(method="needs scores")
        if not metric.suits_matches and not (
            first.data.has_true_negatives and second.data.has_true_negatives
        ):
            return _Row(method="needs true negatives")
        found = state.difference(a, b, name)
        if np.isnan(found.low):
            return _Row(signed_text(found.estimate))
        interval = f"{signed_text(found.low)} to {signed_text(found.high)}"
        return _Row(signed_text(found.estimate), interval, p_text(found), found.method)

    def act(
        self, model: Model[ComparisonState], state: ComparisonState, action: str, value: Any
    ) -> None:
        self.pair.fill_in(value)


def p_text(found: Difference) -> str:
    """Write a p-value. A bootstrap has too few replicates to tell small ones apart."""
    if np.isnan(found.p_value):
        return ""
    if "bootstrap" in found.method and found.p_value < _LEAST_BOOTSTRAP_P:
        return f"≤{_LEAST_BOOTSTRAP_P}"
    return "<0.001" if found.p_value < 0.001 else f"{found.p_value:.3f}"


class DisagreementsPanel(RowsPanel[ComparisonState]):
    """The rows that one of two models flags and the other does not."""

    def __init__(self, pair: SelectedPair) -> None:
        super().__init__()
        self.pair = pair
        self.signals = [pair.changed]

    def context(self, state: ComparisonState) -> dict[str, Any]:
        return super().context(state) | {"member_names": self.pair.names}

    def listing(self, state: ComparisonState) -> Listing:
        found = state.disagreements(*self.pair.keys)
        if found is None:
            return Listing(
                "rows in common to compare", 0, lambda _: RowPage(pd.DataFrame(), {}, {})
            )
        return Listing("rows on which they differ", len(found.indices), partial(self._fetch, found))

    def _fetch(self, found: Disagreements, span: slice) -> RowPage:
        page, (a, b) = found.indices[span], map(member_name, self.pair.keys)
        extras = {
            "flagged by": np.where(found.is_flagged_by_first[page], a, b),
            "who is right": np.where(found.is_first_right(page), a, b),
        }
        scores = {
            f"score of {name}": rows.own_scores(page)
            for name, rows in zip((a, b), found.pair, strict=True)
            # Without a table, the scores are among the columns that were passed.
            if any(each.source_rows.table is not None for each in found.pair)
        }
        return RowPage(found.take(page, as_pandas=True), extras, scores)

    def kernel_slots(self, state: ComparisonState) -> Slots:
        return super().kernel_slots(state) | self.pair.fields

    def subject(self) -> object:
        return self.pair.keys

    def fill_in(self, state: ComparisonState, fields: Mapping[str, str]) -> None:
        of_pair = {name: text for name, text in fields.items() if name in self.pair.fields}
        super().fill_in(state, {name: fields[name] for name in fields.keys() - of_pair.keys()})
        if of_pair:
            self.pair.fill_in(of_pair)
