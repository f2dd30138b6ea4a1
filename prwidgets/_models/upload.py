"""The form of an uploaded file, and the evaluation that it describes."""

import re
import unicodedata
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_numeric_dtype

from .._core.messages import counted, listed
from .._core.notes import Note, note_of, on_screen
from .._data.columns.table import Table
from .._data.labels import code_labels, read_digits, tidy_spellings
from .._decisions.decimals import shortest_between
from .._inputs.units import is_stratified_sample
from .._inputs.upload import Upload, looks_like_a_number, read_table
from .._inputs.upload_size import FormError
from .evaluation import Evaluation
from .model import Model
from .state import State

READING = {
    "sheet": "0",
    "separator": ",",
    "decimal": ".",
    "thousands": "",
    "encoding": "utf-8",
    "header": "1",
}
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
    # The name of a file that is on its way, and the share of it that has come.
    arriving: tuple[str, float] | None = None
    # Where the threshold was, if the fields that have changed since leave it its meaning.
    threshold: float | None = None


class UploadForm(Model[UploadState]):
    """Each change goes as far towards an evaluation as the fields allow."""

    def __init__(self) -> None:
        self._start(UploadState())

    def take(self, upload: Upload, choices: Mapping[str, str] | None = None) -> None:
        self._work_out(UploadState(upload=upload, fields=READING | _CHOOSING | dict(choices or {})))

    def await_file(self, name: str, share: float) -> None:
        """Let go of the last file, so that its counts never stand under the next one's name."""
        self._publish(UploadState(arriving=(name, share)))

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
        # The columns are the same ones only if the marks in numbers are all that has changed.
        if changes.keys() & READING.keys() - {"decimal", "thousands"}:
            fields |= {"label": "", "score": "", "positive": ""}
        threshold = None
        if changes.keys() == {"gaps"}:
            threshold = state.threshold if state.evaluation is None else state.evaluation.threshold
        self._work_out(
            UploadState(upload=state.upload, fields=fields, table=table, threshold=threshold)
        )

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
    """Give the classes as `Evaluation` reads them, which merges "LEMON" with "lemon"."""
    try:
        values = read_digits({"": code_labels("Label", labels.dropna())})[""].values
    except (TypeError, ValueError):
        raise FormError(
            f"“{labels.name}” does not hold one label in each row. Change Label."
        ) from None
    values = [value for value in values if str(value).strip()]
    classes = tidy_spellings(values) if len(values) > 2 else values
    if len(classes) not in (1, 2):
        raise FormError(
            f"“{labels.name}” holds {counted(len(classes), 'value')}: {listed(classes, limit=5)}. "
            "Change Label to a column that holds two, or mend the others in the file."
        )
    return tuple(sorted(classes, key=str))


def _scores(column: "pd.Series[Any]", state: UploadState) -> "pd.Series[Any]":
    """Take a column that pandas has read as numbers, or else say why it has not."""
    if not is_numeric_dtype(column) and infer_dtype(column) not in ("decimal", "boolean"):
        raise FormError(_why_not_numbers(column.dropna().astype(str), state))
    scores = (
        column
        if isinstance(column.dtype, np.dtype) and column.dtype.kind == "f"
        else column.astype(float)
    )
    if (is_infinite := np.isinf(scores)).any():
        raise FormError(_odd_cell(scores[is_infinite].astype(str)))
    return scores


def _why_not_numbers(texts: "pd.Series[str]", state: UploadState) -> str:
    assert state.upload is not None
    name = f"“{texts.name}”"
    if len(percentages := texts[texts.str.endswith("%")]) > len(texts) / 2:
        return (
            f"{name} holds percentages, such as {percentages.iloc[0]!r:.60}. In the file, format "
            "that column as plain numbers, with no % sign."
        )
    # One odd cell keeps the whole column as text, so the fault is where no mark gives a number.
    if len(odd := texts[~texts.map(looks_like_a_number).astype(bool)]):
        return _odd_cell(odd)
    if state.upload.kind == "parquet" or texts.empty:
        return f"{name} holds text, and not numbers. Change Score, or save that column as numbers."

    marks = re.escape(state.fields["decimal"] + state.fields["thousands"])
    unread = texts[texts.str.contains(f"[^0-9eE+{marks}-]")]
    unread = unread if len(unread) else texts
    holds = f"{name} holds {unread.iloc[0]!r:.60}."
    if spaces := re.findall("[\xa0\u202f]", unread.iloc[0]):
        return f"{holds} Set Thousands mark to “{unicodedata.name(spaces[0]).lower()}”."
    if unread.str.fullmatch(r"[+-]?[1-9]\d{0,2}(\D\d{3})+([.,]\d*)?").all():
        return (
            f"{holds} If a mark in it groups thousands, set Thousands mark. If not, change "
            "Decimal mark."
        )
    return f"{holds} Change Decimal mark."


def _odd_cell(texts: "pd.Series[str]") -> str:
    return (
        f"“{texts.name}” holds {texts.iloc[0]!r:.60} in row {texts.index[0]:,} under the header. "
        "Change Score to a column of plain numbers, or mend that row in the file."
    )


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
    scores = _scores(table.iloc[:, int(fields["score"])], state)
    gaps = table.index[labels.isna() | (scores.isna() & (fields["gaps"] == "stop"))]
    if len(state.classes) == 1 and labels.isna().any():
        raise FormError(
            f"“{labels.name}” holds only {state.classes[0]!r:.60} and blanks. If a blank means the "
            "other class, write that class there in the file."
        )
    if len(gaps) and fields["gaps"] != "drop":
        raise FormError(
            f"The label or the score is blank in {counted(len(gaps), 'row')}, first in row "
            f"{gaps[0]:,} under the header. Fill them in, or change Blank rows to “leave out”."
        )
    direction: Literal[">=", "<="] = ">=" if fields["direction"] == "high" else "<="
    if scores.isna().all():
        raise FormError(f"“{scores.name}” is blank in every row. Change Score.")
    # A table from sample_to_label would give wrong numbers without its weights.
    is_sample = is_stratified_sample(Table(table, is_private=True))
    start = _first_threshold(scores.dropna()) if state.threshold is None else state.threshold
    try:
        # The Explorer's heading shows the same notes.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return Evaluation(
                labels,
                scores,
                data=table,
                pos_label=state.classes[int(fields["positive"])],
                sample_weight="weight" if is_sample else None,
                strata="stratum" if is_sample else None,
                threshold=start,
                missing="unflagged" if fields["gaps"] == "unflagged" else "drop",
                name=upload.name,
                direction=direction,
            )
    except (TypeError, ValueError) as error:
        if isinstance(note := note_of(error), Note):
            raise FormError(on_screen(note, "app")) from None
        cause = str(error).partition(". ")[0].replace("y_true", "Label").replace("y_score", "Score")
        raise FormError(f"{cause.removesuffix('.')}. Change Label or Score.") from None
