"""The form of an uploaded file, and the evaluation that it describes."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from .._core.messages import counted, listed
from .._decisions.decimals import shortest_between
from .._inputs.upload import FormError, Upload, read_table
from .evaluation import Evaluation
from .model import Model
from .state import State

READING = {"sheet": "0", "separator": ",", "decimal": ".", "encoding": "utf-8", "header": "1"}
# A column or a class is held as its place among the others, or as "" until it is chosen.
_CHOOSING = {"label": "", "score": "", "positive": "", "direction": "high", "gaps": "stop"}


@dataclass(frozen=True, kw_only=True, eq=False)
class UploadState(State):
    """The file, the fields, and as much as they have led to."""

    upload: Upload | None = None
    fields: Mapping[str, str] = field(default_factory=lambda: READING | _CHOOSING)
    table: pd.DataFrame | None = None
    classes: tuple[Any, ...] = ()
    evaluation: Evaluation | None = None
    problem: str = ""


class UploadForm(Model[UploadState]):
    """Each change goes as far towards an evaluation as the fields allow."""

    def __init__(self) -> None:
        self._start(UploadState())

    def take(self, upload: Upload, choices: Mapping[str, str] | None = None) -> None:
        self._work_out(UploadState(upload=upload, fields=READING | _CHOOSING | dict(choices or {})))

    def refuse(self, problem: str) -> None:
        self._publish(UploadState(problem=problem))

    def fill_in(self, changes: Mapping[str, str]) -> None:
        state = self._state
        fields = {**state.fields, **changes}
        table = state.table
        if "label" in changes:
            fields["positive"] = ""
        if changes.keys() & READING.keys():
            table = None
        # The columns are the same ones only if the decimal mark is all that has changed.
        if changes.keys() & READING.keys() - {"decimal"}:
            fields |= {"label": "", "score": "", "positive": ""}
        self._work_out(UploadState(upload=state.upload, fields=fields, table=table))

    def _work_out(self, state: UploadState) -> None:
        fields = state.fields
        try:
            if state.table is None and state.upload is not None:
                state = replace(state, table=read_table(state.upload, fields))
            if state.table is not None and fields["label"]:
                state = replace(state, classes=_classes(state.table.iloc[:, int(fields["label"])]))
            if fields["score"] and fields["positive"]:
                state = replace(state, evaluation=_evaluation(state))
        except FormError as error:
            state = replace(state, problem=str(error))
        self._publish(state)


def _classes(labels: "pd.Series[Any]") -> tuple[Any, ...]:
    # As text, because a cell of a Parquet file can hold a list.
    found = labels.dropna()
    classes = found[~found.astype(str).duplicated()].tolist()
    if len(classes) != 2:
        raise FormError(
            f"“{labels.name}” holds {counted(len(classes), 'value')}: {listed(classes, limit=5)}. "
            "Change Label to a column that holds two, or mend the others in the file."
        )
    return tuple(sorted(classes, key=str))


def _scores(column: "pd.Series[Any]", kind: str) -> "pd.Series[float]":
    scores = pd.to_numeric(column.astype(object), errors="coerce").astype(float)
    is_text = (column.notna() & ~np.isfinite(scores)).to_numpy()
    if not is_text.any():
        return scores if column.dtype.kind != "f" else column
    # One odd cell keeps the whole column as text, so the fault is where no mark gives a number.
    texts = column[is_text].astype(str)
    is_odd = ~texts.str.fullmatch(r"\s*[+-]?\d*[.,]?\d+([eE][+-]?\d+)?\s*").to_numpy(dtype=bool)
    if is_odd.any() or kind == "parquet":
        texts = texts[is_odd] if is_odd.any() else texts
        raise FormError(
            f"“{column.name}” holds {texts.iloc[0]!r:.60} in row {texts.index[0]:,} under the "
            "header. Change Score to a column of plain numbers, or mend that row in the file."
        )
    raise FormError(f"“{column.name}” holds {texts.iloc[0]!r}. Change Decimal mark.")


def _first_threshold(scores: "pd.Series[float]") -> float:
    """Start at 0.5 for probabilities, and otherwise at a short number near the median."""
    if scores.between(0, 1).all():
        return 0.5
    lower, upper = scores.quantile([0.4, 0.6], interpolation="higher").tolist()
    return shortest_between(lower, upper, np.dtype(float)) if lower < upper else float(upper)


def _evaluation(state: UploadState) -> Evaluation:
    table, fields, upload = state.table, state.fields, state.upload
    assert table is not None
    assert upload is not None
    if fields["label"] == fields["score"]:
        raise FormError("Label and Score are the same column. Change one of them.")
    labels = table.iloc[:, int(fields["label"])]
    scores = _scores(table.iloc[:, int(fields["score"])], upload.kind)
    gaps = table.index[labels.isna() | scores.isna()]
    if len(gaps) and fields["gaps"] == "stop":
        raise FormError(
            f"The label or the score is blank in {counted(len(gaps), 'row')}, first in row "
            f"{gaps[0]:,} under the header. Fill them in, or change Blank rows to “leave out”."
        )
    direction: Literal[">=", "<="] = ">=" if fields["direction"] == "high" else "<="
    try:
        # The Explorer's heading shows the same notes.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return Evaluation(
                labels,
                scores,
                data=table,
                pos_label=state.classes[int(fields["positive"])],
                threshold=_first_threshold(scores.dropna()),
                missing="drop",
                name=upload.name,
                direction=direction,
            )
    except (TypeError, ValueError) as error:
        cause = str(error).partition(". ")[0].replace("y_true", "Label").replace("y_score", "Score")
        raise FormError(f"{cause.removesuffix('.')}. Change Label or Score.") from None
