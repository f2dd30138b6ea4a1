"""The data of an evaluation with many classes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .._core.classes import ClassTally
from .._core.counts import Floats, Numbers
from .._core.messages import did_you_mean, isolated, listed
from .base import Data
from .labels import Classes, class_name, plain_label
from .left_out import LeftOutRows
from .memory import MemoryData
from .rows import Rows
from .source_rows import SourceRows

# The prediction of a row whose predicted label is none of the classes.
NO_ANSWER = -1


class LeftOutClasses(NamedTuple):
    """The rows that were left out, though they have a label or an output. -1 is a missing class."""

    positions: Numbers
    actual: Numbers
    scores: Numbers | None
    predictions: Numbers | None
    weights: Floats | None

    def against_the_rest(self, code: int) -> LeftOutRows:
        if self.scores is None:
            assert self.predictions is not None
            scores = np.where(self.predictions < 0, np.nan, self.predictions == code).astype("f4")
        else:
            scores = np.where(np.isnan(self.scores).any(axis=1), np.nan, self.scores[:, code])
        return LeftOutRows(
            positions=self.positions,
            has_label=self.actual >= 0,
            is_positive=self.actual == code,
            scores=scores,
            weights=self.weights,
        )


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
    left_out: LeftOutClasses | None = None

    @cached_property
    def may_not_answer(self) -> bool:
        return self.predictions is None or bool((self.predictions == NO_ANSWER).any())

    @cached_property
    def tally(self) -> ClassTally:
        if self.scores is None:
            assert self.predictions is not None
            # Predicted labels are counted at a threshold of 0, which a row with no answer misses.
            predicted = np.maximum(self.predictions, 0)
            top = np.where(self.predictions == NO_ANSWER, -1, 0).astype(np.float32)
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
            if self.predictions is not None and self.may_not_answer:
                is_answered = self.predictions[indices] != NO_ANSWER
                columns["y_pred"] = np.where(is_answered, columns["y_pred"].astype(object), None)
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
        left_out = self.left_out and self.left_out.against_the_rest(code)
        classes = Classes(label, None)
        return MemoryData.with_gaps(
            rows, left_out, classes=classes, name=name, dropped=self.dropped
        )

    def to_stored(self) -> dict[str, Any]:
        kept = ("name", "dropped", "labels", "actual", "scores", "predictions", "weights")
        return {field: getattr(self, field) for field in kept} | {
            "origin": self.source_rows.to_stored(),
            "left_out": self.left_out and self.left_out._asdict(),
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "MulticlassData":
        fields: dict[str, Any] = dict(stored)
        fields["left_out"] = stored.get("left_out") and LeftOutClasses(**stored["left_out"])
        return cls(source_rows=SourceRows.from_stored(fields.pop("origin")), **fields)
