"""The confusion matrix of many classes: a grid, or the worst of it."""

from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np

from ..._core.counts import Floats, Numbers, Outcome, ratio
from ..._core.messages import count_text
from ..._data.many_classes import MulticlassData
from ..._models.model import Model
from ..._models.multiclass.state import Cell, MulticlassState
from ..choice import Choice
from ..palette import OUTCOME_COLOURS
from ..panel import Columns, Panel, Saved, Slots
from ..panels.selecting import press_cell
from ..pictures import TableCell, TablePicture, text_cells
from ..positions import Positions
from ..templating import flag_text
from ..text.caveats import data_caveats
from ..text.numerals import count_texts, share_text
from ..text.words import longest_word

LARGEST_GRID = 12
_MOST_CONFUSIONS = 10
# With more letters than this in all, the names of the columns are written upwards.
_LETTERS_ACROSS = 56


def class_matrix(data: MulticlassData, open_tab: Choice[str] | None = None) -> "CellsPanel":
    panel = GridPanel if len(data.labels) <= LARGEST_GRID else ConfusionsPanel
    return panel(data, open_tab)


def refuse_two_class_options(normalize: str | None, positive_first: bool) -> None:
    if normalize is not None or not positive_first:
        raise ValueError(
            "normalize and positive_first are for two classes. With many, the cells are shaded "
            "by their share of each row, and labels= sets the order."
        )


def cell_value(cell: Cell) -> str:
    """Give the text by which a saved page finds a cell's rows."""
    return "{},{}".format(*cell)


class CellsPanel(Panel[MulticlassState]):
    """Some cells of the matrix, each a button that selects it."""

    styles = ("table", "grid")

    def __init__(self, data: MulticlassData, open_tab: Choice[str] | None) -> None:
        self.open_tab = open_tab

    def cell_of(self, state: MulticlassState, value: int) -> Cell:
        """Give the cell that a button's value stands for."""
        raise NotImplementedError

    def act(
        self, model: Model[MulticlassState], state: MulticlassState, action: str, value: Any
    ) -> None:
        (actual, predicted), labels = self.cell_of(state, int(value)), state.data.labels
        pressed = labels[actual], None if predicted is None else labels[predicted]
        press_cell(model, pressed, self.open_tab)

    def describe(self, state: MulticlassState) -> str:
        counts = state.data.tally.answers.counts(state.least_top_score)
        numbers = {"right": counts.tp, "wrong": counts.fp, "unanswered": counts.fn + counts.tn}
        return ", ".join(f"{name}={count_text(count)}" for name, count in numbers.items())


class GridPanel(CellsPanel):
    """Every cell, shaded by its share of the actual class."""

    template = "grid"

    def __init__(self, data: MulticlassData, open_tab: Choice[str] | None) -> None:
        super().__init__(data, open_tab)
        classes = range(len(data.labels))
        self.answers: list[int | None] = [*classes, *([None] if data.may_not_answer else [])]
        self.cells = [(actual, predicted) for actual in classes for predicted in self.answers]
        self._has_rows = True

    def saved(self, model: Any, state: MulticlassState, *, with_rows: bool) -> Saved:
        in_file = copy(self)
        in_file._has_rows = self._has_rows and with_rows
        return Saved(in_file)

    def cell_of(self, state: MulticlassState, value: int) -> Cell:
        return self.cells[value]

    def kernel_slots(self, state: MulticlassState) -> Slots:
        selected = _selected_cell(state)
        return {f"selected{at}": flag_text(cell == selected) for at, cell in enumerate(self.cells)}

    def context(self, state: MulticlassState) -> dict[str, Any]:
        data = state.data
        return grid_context(data.names, self.answers, data.tally.support) | {
            "outcomes": list(map(_outcome_of, self.cells)),
            "values": list(map(cell_value, self.cells)) if self._has_rows else [],
            "notes": _notes(state),
        }

    def slots_by_position(self, state: MulticlassState, positions: Positions) -> Columns:
        thresholds = positions.get("threshold")
        columns = {}
        for index, cell in enumerate(self.cells):
            columns[f"count{index}"] = count_texts(state.cell_counts(cell, thresholds))
            heat = heat_of(state.share_of_class(cell, thresholds))
            columns[f"heat{index}"] = heat.astype(str).tolist()
        return columns

    def picture(self, state: MulticlassState) -> TablePicture:
        names = state.data.names
        headings = ["no answer" if answer is None else names[answer] for answer in self.answers]
        rows = [text_cells("really \\ predicted", *headings)]
        for actual, name in enumerate(names):
            cells = [_shaded_cell(state, (actual, answer)) for answer in self.answers]
            rows.append([TableCell(name), *cells])
        return TablePicture(rows=rows, notes=_notes(state))


def grid_context(
    names: Sequence[str], answers: Sequence[int | None], support: Numbers
) -> dict[str, Any]:
    """Give grid.html its headings and totals, and what it needs to make room for them."""
    return {
        "names": names,
        "answers": answers,
        "support": count_texts(support),
        "digits": max(map(len, count_texts(support))),
        "word": longest_word(names),
        "has_long_names": max(map(len, names)) * len(answers) > _LETTERS_ACROSS,
    }


def _outcome_of(cell: Cell) -> Outcome:
    actual, predicted = cell
    return "tn" if predicted is None else "tp" if predicted == actual else "fp"


def _selected_cell(state: MulticlassState) -> Cell | None:
    return None if state.selection is None else state.cell(*state.selection)


def _notes(state: MulticlassState) -> list[str]:
    return data_caveats(state.data.dropped, state.data.weights is not None)


def heat_of(shares: Floats) -> Numbers:
    """Give the strength of a cell's colour, in percent."""
    # The square root lets a few mistakes show beside a full diagonal.
    return np.where(shares > 0, 10 + 4 * np.round(9 * np.sqrt(shares)), 0).astype(int)


def _shaded_cell(state: MulticlassState, cell: Cell) -> TableCell:
    (count,), (heat,) = count_texts(state.cell_counts(cell)), heat_of(state.share_of_class(cell))
    return TableCell(count, OUTCOME_COLOURS[_outcome_of(cell)], opacity=heat / 100)


class ConfusionsPanel(CellsPanel):
    """The commonest mistakes, where a grid would be too large to read."""

    template = "confusions"

    def __init__(self, data: MulticlassData, open_tab: Choice[str] | None) -> None:
        super().__init__(data, open_tab)
        _, counts = data.tally.commonest_mistakes(np.array([-np.inf]), _MOST_CONFUSIONS)
        self.length = int(np.count_nonzero(counts))

    def cell_of(self, state: MulticlassState, value: int) -> Cell:
        return divmod(value, len(state.data.labels))

    def rebuild_key(self, state: MulticlassState) -> object:
        # The selected cell moves up and down the list, so the tables must say where it is.
        return state.selection

    def context(self, state: MulticlassState) -> dict[str, Any]:
        return {
            "title": f"The commonest confusions among {len(state.data.labels):,} classes",
            "length": self.length,
            "unit": "Rows" if state.data.weights is None else "Weight",
            "notes": _notes(state),
        }

    def slots_by_position(self, state: MulticlassState, positions: Positions) -> Columns:
        tally = state.data.tally
        names = state.data.names
        selected = _selected_cell(state)
        thresholds = state.or_current(positions.get("threshold"))
        ranking = tally.commonest_mistakes(thresholds, self.length)
        columns: Columns = {}
        for line, (cells, counts) in enumerate(zip(*ranking, strict=True)):
            pairs = [divmod(cell, tally.size) for cell in cells.tolist()]
            shares = ratio(counts, tally.support[cells // tally.size])
            columns |= {
                f"cell{line}": list(map(str, cells.tolist())),
                f"actual{line}": [names[actual] for actual, _ in pairs],
                f"predicted{line}": [names[predicted] for _, predicted in pairs],
                f"count{line}": count_texts(counts),
                f"share{line}": list(map(share_text, shares.tolist())),
                f"selected{line}": [flag_text(pair == selected) for pair in pairs],
                f"shown{line}": np.where(counts > 0, "visible", "hidden").tolist(),
            }
        return columns

    def picture(self, state: MulticlassState) -> TablePicture:
        return confusions_picture(self.frame(state), self.context(state))


def confusions_picture(frame: Slots, context: dict[str, Any]) -> TablePicture:
    """Take what confusions.html is filled with."""
    rows = [text_cells("Really", "Predicted", context["unit"], "Of class")]
    for line in range(context["length"]):
        if frame[f"shown{line}"] == "visible":
            slots = ("actual", "predicted", "count", "share")
            rows.append(text_cells(*(frame[f"{slot}{line}"] for slot in slots)))
    return TablePicture(title=context["title"], rows=rows, notes=context["notes"])
