"""The confusion matrix of many classes: a grid, or the worst of it."""

from typing import Any

import numpy as np

from ...._core.counts import Floats, Numbers, ratio
from ...._inputs.samples.class_sample import ClassSample
from ...._models.model import Model
from ...._models.multiclass import ClassSnapshot
from ...numerals import count_text, count_texts, share_text
from ...pager import smallest_first
from ...panel import Columns, Panel, Slots

_LARGEST_GRID = 12
_WORST = 10
# An actual and a predicted class, by place. None stands for no answer.
Cell = tuple[int, int | None]


def class_matrix(sample: ClassSample) -> "CellsPanel":
    return GridPanel(sample) if len(sample.labels) <= _LARGEST_GRID else ConfusionsPanel(sample)


def worst_confusions(sample: ClassSample) -> list[Cell]:
    """List the commonest mistakes when every row is answered, so that a drag keeps their order."""

    def find() -> list[Cell]:
        mistakes = sample.tally.matrix(-np.inf)
        np.fill_diagonal(mistakes, 0)
        made = np.flatnonzero(mistakes)
        worst = made[smallest_first(-mistakes.ravel()[made], _WORST)]
        return [divmod(cell, len(mistakes)) for cell in worst.tolist()]

    return sample.remember("confusions", find)


class CellsPanel(Panel[ClassSnapshot]):
    """Some cells of the matrix, each a button that selects it."""

    styles = ("table", "grid")
    cells: list[Cell]

    def _counts(self, state: ClassSnapshot, positions: Floats) -> list[Numbers]:
        tally = state.sample.tally
        return [tally.cell(actual, predicted, positions) for actual, predicted in self.cells]

    def held(self, state: ClassSnapshot) -> Slots:
        selected = None if state.selection is None else state.cell(*state.selection)
        return {
            f"selected{at}": str(cell == selected).lower() for at, cell in enumerate(self.cells)
        }

    def act(self, model: Model[ClassSnapshot], action: str, value: Any) -> None:
        state = model._snapshot
        cell = tuple(c if c is None else state.sample.labels[c] for c in self.cells[int(value)])
        model.set_trait("selection", None if state.selection == cell else cell)

    def describe(self, state: ClassSnapshot) -> str:
        counts = state.sample.tally.answers.counts(state.position)
        numbers = {"right": counts.tp, "wrong": counts.fp, "unanswered": counts.fn + counts.tn}
        return ", ".join(f"{name}={count_text(count)}" for name, count in numbers.items())


class GridPanel(CellsPanel):
    """Every cell, shaded by its share of the actual class."""

    template = "grid"

    def __init__(self, sample: ClassSample) -> None:
        classes = range(len(sample.labels))
        self.answers: list[int | None] = [*classes, *([] if sample.scores is None else [None])]
        self.cells = [(actual, predicted) for actual in classes for predicted in self.answers]

    def context(self, state: ClassSnapshot) -> dict[str, Any]:
        sample = state.sample
        return {
            "names": sample.names,
            "answers": self.answers,
            "support": count_texts(sample.tally.support),
            "digits": max(map(len, count_texts(sample.tally.support))),
        }

    def played(self, state: ClassSnapshot, positions: Floats) -> Columns:
        columns = {}
        for place, counts in enumerate(self._counts(state, positions)):
            share = np.nan_to_num(ratio(counts, state.sample.tally.support[self.cells[place][0]]))
            columns[f"count{place}"] = count_texts(counts)
            # The root lets a few mistakes show beside a full diagonal.
            heat = np.where(counts > 0, 10 + 4 * np.round(9 * np.sqrt(share)), 0)
            columns[f"heat{place}"] = heat.astype(int).astype(str).tolist()
        return columns


class ConfusionsPanel(CellsPanel):
    """The commonest mistakes, where a grid would be too large to read."""

    template = "confusions"

    def __init__(self, sample: ClassSample) -> None:
        self.cells = worst_confusions(sample)

    def context(self, state: ClassSnapshot) -> dict[str, Any]:
        return {"names": state.sample.names, "cells": self.cells}

    def played(self, state: ClassSnapshot, positions: Floats) -> Columns:
        columns = {}
        for place, counts in enumerate(self._counts(state, positions)):
            shares = ratio(counts, state.sample.tally.support[self.cells[place][0]])
            columns[f"count{place}"] = count_texts(counts)
            columns[f"share{place}"] = list(map(share_text, shares.tolist()))
        return columns
