"""The data of an evaluation with many classes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..._core.classes import ClassTally
from ..._core.counts import Floats, Numbers
from ..._core.spelling import did_you_mean, isolated, listed
from ..classes.labels import Classes, class_name, plain_label
from .origin import Origin
from .rows import Rows
from .sample import Described, Sample


@dataclass(frozen=True, kw_only=True, eq=False)
class ClassSample(Described):
    """Rows whose classes are places in `labels`, with a score per class or a prediction."""

    labels: list[Any]
    actual: Numbers
    # Exactly one of these two is given.
    scores: Numbers | None
    predictions: Numbers | None
    weights: Floats | None
    origin: Origin

    @cached_property
    def tally(self) -> ClassTally:
        if self.scores is None:
            assert self.predictions is not None
            predicted, top = self.predictions, np.zeros(len(self.actual), dtype=np.float32)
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

    def take(self, places: Numbers, *, as_pandas: bool = False) -> Any:
        def passed() -> dict[str, Any]:
            labels = pd.Index(self.labels)
            columns: dict[str, Any] = {
                "y_true": labels.take(self.actual[places]),
                "y_pred": labels.take(self.tally.predicted[places]),
            }
            if self.scores is not None:
                columns["top_score"] = self.tally.top[places]
            if self.weights is not None:
                columns["sample_weight"] = self.weights[places]
            return columns

        return self.origin.take(places, passed, as_pandas=as_pandas)

    def against_the_rest(self, code: int) -> Sample:
        rows = Rows(
            is_positive=self.actual == code,
            scores=None if self.scores is None else self.scores[:, code].copy(),
            predictions=None if self.predictions is None else self.predictions == code,
            weights=self.weights,
            origin=self.origin,
        )
        label = self.labels[code]
        name = f"{class_name(label)} against the rest"
        return Sample(classes=Classes(label, None), name=name, rows=rows, dropped=self.dropped)

    def to_stored(self) -> dict[str, Any]:
        kept = ("name", "dropped", "labels", "actual", "scores", "predictions", "weights")
        return {field: getattr(self, field) for field in kept} | {"origin": self.origin.to_stored()}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "ClassSample":
        fields: dict[str, Any] = stored | {"origin": Origin.from_stored(stored["origin"])}
        return cls(**fields)
