"""The confusion matrix of many classes: a grid, or the worst of it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._core.counts import Floats, Numbers, Outcome
from ..._inputs.data.many_classes import MulticlassData
from ..._models.model import Model
from ..._models.multiclass.state import Cell, MulticlassState
from ..palette import OUTCOME_COLOURS
from ..panel import Columns, Panel, Slots
from ..pictures import TableCell, TablePicture, text_cells
from ..positions import Positions
from ..templating import flag_text
from ..text.numerals import count_text, count_texts, share_text

_LARGEST_GRID = 12


def class_matrix(data: MulticlassData) -> "CellsPanel":
    return GridPanel(data) if len(data.labels) <= _LARGEST_GRID else ConfusionsPanel(data)


class CellsPanel(Panel[MulticlassState]):
    """Some cells of the matrix, each a button that selects it."""

    styles = ("table", "grid")
    cells: Sequence[Cell]

    def kernel_slots(self, state: MulticlassState) -> Slots:
        selected = None if state.selection is None else state.cell(*state.selection)
        return {f"selected{at}": flag_text(cell == selected) for at, cell in enumerate(self.cells)}

    def act(
        self, model: Model[MulticlassState], state: MulticlassState, action: str, value: Any
    ) -> None:
        (actual, predicted), labels = self.cells[int(value)], state.data.labels
        pressed = labels[actual], None if predicted is None else labels[predicted]
        model.set_trait("selection", None if state.selection == pressed else pressed)

    def describe(self, state: MulticlassState) -> str:
        counts = state.data.tally.answers.counts(state.least_top_score)
        numbers = {"right": counts.tp, "wrong": counts.fp, "unanswered": counts.fn + counts.tn}
        return ", ".join(f"{name}={count_text(count)}" for name, count in numbers.items())


class GridPanel(CellsPanel):
    """Every cell, shaded by its share of the actual class."""

    template = "grid"

    def __init__(self, data: MulticlassData) -> None:
        classes = range(len(data.labels))
        self.answers: list[int | None] = [*classes, *([] if data.scores is None else [None])]
        self.cells = [(actual, predicted) for actual in classes for predicted in self.answers]

    def context(self, state: MulticlassState) -> dict[str, Any]:
        data = state.data
        return {
            "names": data.names,
            "answers": self.answers,
            "support": count_texts(data.tally.support),
            "digits": max(map(len, count_texts(data.tally.support))),
        }

    def slots_by_position(self, state: MulticlassState, positions: Positions) -> Columns:
        thresholds, columns = positions.get("threshold"), {}
        for index, cell in enumerate(self.cells):
            columns[f"count{index}"] = count_texts(state.cell_counts(cell, thresholds))
            heat = _heat(state.share_of_class(cell, thresholds))
            columns[f"heat{index}"] = heat.astype(str).tolist()
        return columns

    def picture(self, state: MulticlassState) -> TablePicture:
        names = state.data.names
        headings = ["no answer" if answer is None else names[answer] for answer in self.answers]
        rows = [text_cells("really \\ predicted", *headings)]
        for actual, name in enumerate(names):
            cells = [_shaded_cell(state, (actual, answer)) for answer in self.answers]
            rows.append([TableCell(name), *cells])
        return TablePicture(rows=rows)


def _heat(shares: Floats) -> Numbers:
    """Give the strength of a cell's colour, in percent."""
    # The square root lets a few mistakes show beside a full diagonal.
    return np.where(shares > 0, 10 + 4 * np.round(9 * np.sqrt(shares)), 0).astype(int)


def _shaded_cell(state: MulticlassState, cell: Cell) -> TableCell:
    actual, predicted = cell
    outcome: Outcome = "tn" if predicted is None else "tp" if predicted == actual else "fp"
    (count,), (heat,) = count_texts(state.cell_counts(cell)), _heat(state.share_of_class(cell))
    return TableCell(count, OUTCOME_COLOURS[outcome], opacity=heat / 100)


class ConfusionsPanel(CellsPanel):
    """The commonest mistakes, where a grid would be too large to read."""

    template = "confusions"

    def __init__(self, data: MulticlassData) -> None:
        # These are found with every row answered, so that a drag keeps their order.
        self.cells = data.commonest_confusions

    def context(self, state: MulticlassState) -> dict[str, Any]:
        return {"names": state.data.names, "cells": self.cells}

    def slots_by_position(self, state: MulticlassState, positions: Positions) -> Columns:
        thresholds, columns = positions.get("threshold"), {}
        for index, cell in enumerate(self.cells):
            shares = state.share_of_class(cell, thresholds)
            columns[f"count{index}"] = count_texts(state.cell_counts(cell, thresholds))
            columns[f"share{index}"] = [share_text(share) for share in shares.tolist()]
        return columns

    def picture(self, state: MulticlassState) -> TablePicture:
        names, frame = state.data.names, self.frame(state)
        rows = [text_cells("Really", "Predicted", "Rows", "Of class")]
        for index, (actual, predicted) in enumerate(state.data.commonest_confusions):
            numbers = frame[f"count{index}"], frame[f"share{index}"]
            rows.append(text_cells(names[actual], names[predicted], *numbers))
        return TablePicture(rows=rows)
