"""The data of an evaluation with many classes, and how it is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from ..._core.classes import ClassTally
from ..._core.counts import Floats, Numbers
from ..._core.spelling import did_you_mean, isolated, listed
from ..labels import Classes, class_name, in_order, merge_spellings, plain_label
from ..reading import read_inputs
from .origin import Origin
from .rows import Rows
from .sample import Described, Sample

MOST_CLASSES = 2000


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


def read_class_sample(
    y_true: Any, output: Any, *, labels: Any, name: str | None, **options: Any
) -> ClassSample:
    inputs = read_inputs(y_true, output, **options)
    seen = list(dict.fromkeys(value for coded in inputs.labels.values() for value in coded.values))
    argument = " with ".join(inputs.labels)
    _check_count(argument, len(seen))
    scores = inputs.scores
    if scores is not None and scores.ndim == 1:
        raise ValueError(
            "y_score has one column. Pass a column per class, as predict_proba gives. For "
            "predicted labels use from_labels, and for two classes Evaluation."
        )
    known = [] if labels is None else _read_labels(labels)
    if labels is None and scores is not None:
        known = _classes_named_by(inputs.score_names, seen)
    spellings = merge_spellings(argument, in_order(seen), known)
    classes = known or in_order(list(spellings))
    if not known:
        _check_column_order(inputs.score_names, classes)
    _check_count("labels", len(classes))
    if scores is not None and scores.shape[1] != len(classes):
        raise ValueError(
            f"y_score has {scores.shape[1]:,} columns, but there are {len(classes):,} classes: "
            f"{listed(classes)}. Name the class of each column with labels=."
        )
    if strays := [label for label in spellings if label not in classes]:
        raise ValueError(
            f"{argument} holds {listed(strays)}, but the classes are {listed(classes, limit=12)}."
            f"{did_you_mean(strays[0], classes)} List every class in labels=."
        )
    places = {s: place for place, label in enumerate(classes) for s in spellings.get(label, ())}
    codes = {
        arg: np.array([places[v] for v in coded.values], dtype=np.int16)[coded.codes]
        for arg, coded in inputs.labels.items()
    }
    return ClassSample(
        name=name,
        dropped=inputs.dropped,
        labels=classes,
        actual=codes["y_true"],
        scores=scores,
        predictions=codes.get("y_pred"),
        weights=inputs.weights,
        origin=inputs.origin,
    )


def _check_count(argument: str, count: int) -> None:
    if count > MOST_CLASSES:
        raise ValueError(
            f"{argument} holds {count:,} classes, and the most is {MOST_CLASSES:,}. Check that it "
            "is not an id or a continuous column, and that the true labels come first."
        )


def _read_labels(labels: Any) -> list[Any]:
    classes = [plain_label(label) for label in labels] if np.iterable(labels) else []
    if isinstance(labels, str | set) or not classes or len(set(classes)) < len(classes):
        raise ValueError(f"labels is {labels!r}. List each class once, in order.")
    return classes


def _classes_named_by(names: Sequence[Any], seen: list[Any]) -> list[Any]:
    """Give the columns' names if they are the classes; or else the labels, if they are as many."""
    by_text = {str(label): label for label in seen}
    named = [by_text.get(str(name), plain_label(name)) for name in names]
    # 0, 1, 2 are only an array's default names, which say nothing of an absent class.
    if list(names) != list(range(len(names))) and len(set(named)) == len(named):
        spellings = {str(name).strip().casefold() for name in named}
        if all(str(label).strip().casefold() in spellings for label in seen):
            return named
    if len(seen) != len(names):
        return []
    _check_column_order(names, in_order(seen))
    return in_order(seen)


def _check_column_order(names: Sequence[Any], classes: list[Any]) -> None:
    """Catch columns such as p_dog, p_cat, which would be read as cat, dog."""
    if not names or not all(isinstance(name, str) for name in names):
        return
    patterns = [(label, _as_words(label)) for label in classes]
    hinted = [[label for label, words in patterns if words in _as_words(name)] for name in names]
    if all(len(hints) == 1 for hints in hinted) and [h[0] for h in hinted] != classes:
        raise ValueError(
            f"The columns of y_score, {listed(names)}, seem not to be in the sorted order of the "
            f"classes. Say their order, as in labels={[hints[0] for hints in hinted]!r}."
        )


@lru_cache(maxsize=1, typed=True)
def _as_words(name: object) -> str:
    return re.sub(r"[\W_]+", " ", f" {name} ".casefold())
