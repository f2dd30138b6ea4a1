"""A detector's confusion matrix: a grid, or its commonest mistakes.

A pair of boxes depends on the thresholds of two classes, so only the kernel can count them.
"""

from copy import copy
from typing import Any

import numpy as np

from ..._core.counts import Numbers, Outcome
from ..._core.messages import count_text, member_name
from ..._models.detection.state import DetectionState
from ..._models.model import Model
from ..choice import Choice
from ..multiclass.matrix import LARGEST_GRID, confusions_picture, grid_context, heat_of
from ..palette import OUTCOME_COLOURS
from ..panel import KernelPanel, Saved, Slots
from ..panels.selecting import press_cell
from ..pictures import TableCell, TablePicture, text_cells
from ..templating import flag_text
from ..text.numerals import share_text

# The list has so many confusions of two classes, and so many of each kind with the background.
_BETWEEN_CLASSES, _WITH_BACKGROUND = 8, 4


def box_matrix(state: DetectionState, open_tab: Choice[str] | None = None) -> "BoxCellsPanel":
    panel = BoxGridPanel if len(state.members) <= LARGEST_GRID else BoxConfusionsPanel
    return panel(open_tab)


def _names(state: DetectionState) -> list[str]:
    return list(map(member_name, state.matrix_labels))


def _selected_cell(state: DetectionState) -> int | None:
    if state.selection is None:
        return None
    actual, predicted = state.cell(*state.selection)
    return actual * len(state.matrix_labels) + predicted


class BoxCellsPanel(KernelPanel[DetectionState]):
    """Some cells of the matrix, each a button that selects it. They are numbered row by row."""

    styles = ("table", "grid")
    waits_for_moves = True

    def __init__(self, open_tab: Choice[str] | None) -> None:
        self.open_tab = open_tab
        self._is_saved = False

    def saved(self, model: Any, state: DetectionState, *, with_rows: bool) -> Saved:
        still = copy(self)
        still._is_saved = True
        return Saved(self, stills=[still.markup(state, "page", still.frame(state))])

    def act(
        self, model: Model[DetectionState], state: DetectionState, action: str, value: Any
    ) -> None:
        labels = state.matrix_labels
        actual, predicted = divmod(int(value), len(labels))
        press_cell(model, (labels[actual], labels[predicted]), self.open_tab)

    def describe(self, state: DetectionState) -> str:
        matrix = state.confusions.matrix
        numbers = {
            "right": matrix.trace(),
            "confused": matrix[:-1, :-1].sum() - matrix.trace(),
            "extra": matrix[-1].sum(),
            "unfound": matrix[:, -1].sum(),
        }
        return ", ".join(f"{name}={count:,}" for name, count in numbers.items())

    def notes(self, state: DetectionState) -> list[str]:
        background = _names(state)[-1]
        notes = [
            f"“Predicted {background}” counts the true boxes that no detection is paired with. "
            f"“Really {background}” counts every detection that no true box is paired with, "
            "duplicates and loose boxes too",
            "Each box is paired only once, and a true box that was found is not paired again. So "
            "these counts can differ from those under “Causes of the mistakes”",
        ]
        if self._is_saved:
            notes.append("These counts are those at the saved thresholds, and follow no slider")
        return notes


class BoxGridPanel(BoxCellsPanel):
    """Every cell, shaded by its share of its row."""

    template = "grid"

    @staticmethod
    def _outcomes(state: DetectionState) -> list[Outcome | None]:
        """Give each cell's colour. Nobody can count the last cell, which has none."""
        classes = range(len(state.members))
        outcomes: list[Outcome | None] = []
        for actual in classes:
            outcomes += ["tp" if predicted == actual else "fp" for predicted in classes]
            outcomes.append("fn")
        outcomes += ["fp" for _ in classes]
        return [*outcomes, None]

    @staticmethod
    def _heats(state: DetectionState) -> Numbers:
        matrix = state.confusions.matrix
        return heat_of(matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)).ravel()

    def context(self, state: DetectionState) -> dict[str, Any]:
        names = _names(state)
        context = grid_context(names, range(len(names)), state.confusions.matrix.sum(axis=1))
        # The counts change, and must not move the columns when they do.
        digits = len(count_text(max(len(state.boxes.found), len(state.boxes.truth))))
        own = {"outcomes": self._outcomes(state), "values": [], "notes": self.notes(state)}
        return context | own | {"digits": digits, "has_moving_totals": True}

    def kernel_slots(self, state: DetectionState) -> Slots:
        matrix, selected = state.confusions.matrix, _selected_cell(state)
        slots = {f"total{at}": count_text(total) for at, total in enumerate(matrix.sum(axis=1))}
        for at, (count, heat) in enumerate(zip(matrix.ravel(), self._heats(state), strict=True)):
            slots[f"count{at}"], slots[f"heat{at}"] = count_text(count), str(heat)
            slots[f"selected{at}"] = flag_text(at == selected)
        return slots

    def picture(self, state: DetectionState) -> TablePicture:
        names = _names(state)
        counts = state.confusions.matrix.ravel()
        cells = [
            TableCell(count_text(count), OUTCOME_COLOURS[outcome], opacity=heat / 100)
            if outcome
            else TableCell("")
            for count, outcome, heat in zip(
                counts, self._outcomes(state), self._heats(state), strict=True
            )
        ]
        rows = [text_cells("really \\ predicted", *names)]
        for at, name in enumerate(names):
            rows.append([TableCell(name), *cells[at * len(names) : (at + 1) * len(names)]])
        return TablePicture(rows=rows, notes=self.notes(state))


class BoxConfusionsPanel(BoxCellsPanel):
    """The commonest mistakes, where a grid would be too large to read."""

    template = "confusions"
    _length = _BETWEEN_CLASSES + 2 * _WITH_BACKGROUND

    def _cells(self, state: DetectionState) -> list[int]:
        """List each kind of mistake by itself, or the background would crowd the others out."""
        matrix = state.confusions.matrix
        numbers = np.arange(matrix.size).reshape(matrix.shape)
        is_mistake = ~np.eye(len(matrix) - 1, dtype=bool)
        kinds = [
            (numbers[:-1, :-1][is_mistake], _BETWEEN_CLASSES),
            (numbers[:-1, -1], _WITH_BACKGROUND),
            (numbers[-1, :-1], _WITH_BACKGROUND),
        ]
        chosen: list[int] = []
        for cells, most in kinds:
            occupied = cells[matrix.take(cells) > 0]
            chosen += occupied[np.argsort(-matrix.take(occupied), kind="stable")[:most]].tolist()
        return chosen

    def context(self, state: DetectionState) -> dict[str, Any]:
        return {
            "title": f"The commonest confusions among {len(state.members):,} classes, and then "
            "those with the background",
            "length": self._length,
            "unit": "Boxes",
            "notes": self.notes(state),
        }

    def kernel_slots(self, state: DetectionState) -> Slots:
        matrix, names = state.confusions.matrix, _names(state)
        cells, selected = self._cells(state), _selected_cell(state)
        slots: Slots = {}
        for line in range(self._length):
            is_shown = line < len(cells)
            cell = cells[line] if is_shown else 0
            actual, predicted = divmod(cell, len(names))
            count = matrix[actual, predicted]
            # The background has no boxes of its own for these to be a share of.
            is_of_class = is_shown and actual < len(state.members)
            slots |= {
                f"cell{line}": str(cell),
                f"actual{line}": names[actual],
                f"predicted{line}": names[predicted],
                f"count{line}": count_text(count),
                f"share{line}": share_text(count / matrix[actual].sum()) if is_of_class else "",
                f"selected{line}": flag_text(is_shown and cell == selected),
                f"shown{line}": "visible" if is_shown else "hidden",
            }
        return slots

    def picture(self, state: DetectionState) -> TablePicture:
        return confusions_picture(self.frame(state), self.context(state))
