"""The data of an evaluation with many classes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .._core.classes import ClassTally
from .._core.counts import Floats, Numbers
from .._core.messages import did_you_mean, isolated, listed
from .base import Data
from .labels import Classes, class_name, plain_label
from .memory import MemoryData
from .rows import Rows
from .source_rows import SourceRows


@dataclass(frozen=True, kw_only=True, eq=False)
class MulticlassData(Data):
    """Rows whose classes are indices in `labels`, with a score per class or a prediction."""

    labels: list[Any]
    actual: Numbers
    # Exactly one of these two is given.
    scores: Numbers | None
    predictions: Numbers | None
    weights: Floats | None
    source_rows: SourceRows

    @cached_property
    def tally(self) -> ClassTally:
        if self.scores is None:
            assert self.predictions is not None
            predicted = self.predictions
            top = np.zeros(len(self.actual), dtype=np.float32)
        else:
            predicted = self.scores.argmax(axis=1)
            top = self.scores[np.arange(len(predicted)), predicted]
        return ClassTally(self.actual, predicted, top, self.weights, len(self.labels))

    @cached_property
    def names(self) -> list[str]:
        return [isolated(str(label).strip()) for label in self.labels]

    def code(self, argument: str, label: Any) -> int:
        if np.ndim(label) or plain_label(label) not in self.labels:
            raise ValueError(
                f"{argument} is {label!r}, but the classes are {listed(self.labels, limit=12)}."
                + did_you_mean(label, self.labels)
            )
        return self.labels.index(plain_label(label))

    def take(self, indices: Numbers, *, as_pandas: bool = False) -> Any:
        def passed() -> dict[str, Any]:
            labels = pd.Index(self.labels)
            columns: dict[str, Any] = {
                "y_true": labels.take(self.actual[indices]),
                "y_pred": labels.take(self.tally.predicted[indices]),
            }
            if self.scores is not None:
                columns["top_score"] = self.tally.top[indices]
            if self.weights is not None:
                columns["sample_weight"] = self.weights[indices]
            return columns

        return self.source_rows.take(indices, passed, as_pandas=as_pandas)

    def against_the_rest(self, code: int) -> MemoryData:
        rows = Rows(
            is_positive=self.actual == code,
            scores=None if self.scores is None else self.scores[:, code].copy(),
            predictions=None if self.predictions is None else self.predictions == code,
            weights=self.weights,
            source_rows=self.source_rows,
        )
        label = self.labels[code]
        name = f"{class_name(label)} against the rest"
        return MemoryData(classes=Classes(label, None), name=name, rows=rows, dropped=self.dropped)

    def to_stored(self) -> dict[str, Any]:
        kept = ("name", "dropped", "labels", "actual", "scores", "predictions", "weights")
        return {field: getattr(self, field) for field in kept} | {
            "origin": self.source_rows.to_stored()
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "MulticlassData":
        fields: dict[str, Any] = dict(stored)
        return cls(source_rows=SourceRows.from_stored(fields.pop("origin")), **fields)
