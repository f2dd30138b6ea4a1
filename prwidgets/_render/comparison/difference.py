"""Two members against each other: the tests, and the rows on which they differ."""

from collections.abc import Iterable, Mapping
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
from ..panels.rows import Listing, RowPage, RowsPanel
from ..text.numerals import signed_text

_TESTED = ("precision", "recall", "f1", "fpr", "accuracy", "roc_auc")
_LEAST_BOOTSTRAP_P = 0.002


class SelectedPair:
    """The two members that the user has picked, for the panels that share them."""

    def __init__(self, keys: Iterable[Any]) -> None:
        self._keys = list(keys)
        # A field holds the index of a member, as text.
        self.names = {str(index): member_name(key) for index, key in enumerate(self._keys)}
        self.fields = {"first": "0", "second": "1"}
        self.changed = Signal()

    @property
    def keys(self) -> tuple[Any, Any]:
        return self._keys[int(self.fields["first"])], self._keys[int(self.fields["second"])]

    def fill_in(self, fields: Mapping[str, str]) -> None:
        self.fields.update(fields)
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
        }
        return RowPage(found.take(page, as_pandas=True), extras, scores)

    def kernel_slots(self, state: ComparisonState) -> Slots:
        return super().kernel_slots(state) | self.pair.fields

    def act(
        self, model: Model[ComparisonState], state: ComparisonState, action: str, value: Any
    ) -> None:
        if action == "form":
            self.pair.fill_in(value)
        else:
            super().act(model, state, action, value)
