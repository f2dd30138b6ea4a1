"""Two members against each other: the tests, and the rows on which they differ."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ...._core.counts import Numbers
from ...._core.metrics import find_metric
from ...._models.comparison import Comparison, Members, member_name
from ...._models.contrast import needs_rows
from ...._models.model import Model
from ...numerals import UNDEFINED
from ...panel import Panel, Slots
from ..rows import Listing, RowsPanel

_TESTED = ("precision", "recall", "f1", "fpr", "accuracy", "roc_auc")


class Rivals:
    """The two members that the user has picked."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.names = {str(place): member_name(key) for place, key in enumerate(comparison)}
        self.fields = {"first": "0", "second": "1"}

    @property
    def keys(self) -> list[Any]:
        return [list(self.comparison)[int(place)] for place in self.fields.values()]


class DifferencePanel(Panel[Members]):
    """Each metric's difference, with its interval, its p-value and the test behind them."""

    template = "difference"
    styles = ("form", "table", "rows")
    needs_kernel = True

    def __init__(self, rivals: Rivals) -> None:
        self.rivals = rivals

    def basis(self, state: Members) -> object:
        return None

    def context(self, state: Members) -> dict[str, Any]:
        return {"rivals": self.rivals.names, "labels": [find_metric(n).label for n in _TESTED]}

    def held(self, state: Members) -> Slots:
        slots = dict(self.rivals.fields)
        for place, name in enumerate(_TESTED):
            texts = zip(("estimate", "range", "p", "method"), self._row(state, name), strict=True)
            slots |= {f"{column}{place}": text for column, text in texts}
        return slots

    def _row(self, state: Members, name: str) -> tuple[str, str, str, str]:
        a, b = keys = self.rivals.keys
        first, second = (state.states[key] for key in keys)
        metric = find_metric(name)
        if name == "roc_auc" and None in (first.threshold, second.threshold):
            return "", "", "", "needs scores"
        if needs_rows(metric, first, second):
            estimate = _signed(first.value(metric) - second.value(metric))
            return estimate, "", "", "with weights, call difference()"
        found = self.rivals.comparison._difference(a, b, name)
        if np.isnan(found.low):
            return _signed(found.estimate), "", "", ""
        interval = f"{_signed(found.low)} to {_signed(found.high)}"
        p_value = "<0.001" if found.p_value < 0.001 else f"{found.p_value:.3f}"
        return _signed(found.estimate), interval, p_value.replace("nan", ""), found.method

    def act(self, model: Model[Members], action: str, value: Any) -> None:
        self.rivals.fields.update(value)


def _signed(value: float) -> str:
    return UNDEFINED if np.isnan(value) else f"{value:+z.3f}".replace("-", "−")


class DisagreementsPanel(RowsPanel[Members]):
    """The rows that one of two models flags and the other does not."""

    styles = ("form", "table", "rows")
    needs_kernel = True

    def __init__(self, rivals: Rivals) -> None:
        super().__init__()
        self.rivals = rivals

    def context(self, state: Members) -> dict[str, Any]:
        return super().context(state) | {"rivals": self.rivals.names}

    def _flags(self, state: Members) -> list[Numbers] | None:
        keys = self.rivals.keys
        if (pair := self.rivals.comparison._pair(*keys)) is None:
            return None
        return [r.is_flagged(state.states[k].position) for r, k in zip(pair, keys, strict=True)]

    def listing(self, state: Members) -> Listing:
        if (flags := self._flags(state)) is None:
            return Listing("rows in common to compare", np.arange(0))
        return Listing("rows on which they differ", np.flatnonzero(flags[0] != flags[1]))

    def fetch(
        self, state: Members, page: Numbers
    ) -> tuple[pd.DataFrame, Mapping[str, Numbers | None]]:
        comparison, keys = self.rivals.comparison, self.rivals.keys
        pair, flags = comparison._pair(*keys), self._flags(state)
        if pair is None or flags is None:
            return pd.DataFrame(), {}
        a, b = map(member_name, keys)
        extras: dict[str, Numbers | None] = {
            "flagged by": np.where(flags[0][page], a, b),
            "who is right": np.where(flags[0][page] == pair[0].is_positive[page], a, b),
        }
        for name, rows in zip((a, b), pair, strict=True):
            extras[f"score of {name}"] = None if rows.scores is None else rows.scores[page]
        return comparison._take(keys[0], keys[1], page, as_pandas=True), extras

    def held(self, state: Members) -> Slots:
        return super().held(state) | self.rivals.fields

    def act(self, model: Model[Members], action: str, value: Any) -> None:
        if action == "form":
            self.rivals.fields.update(value)
        else:
            super().act(model, action, value)
