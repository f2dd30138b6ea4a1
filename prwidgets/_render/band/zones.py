"""The table of three zones by two classes."""

from collections.abc import Mapping
from typing import Any

from ..._core.band import ZONES
from ..._models.band.state import BandState
from ..palette import OUTCOME_COLOURS, REVIEW
from ..panel import Columns, Slots
from ..pictures import TableCell, TablePicture, text_cells
from ..positions import Positions
from ..role import Role
from ..sums import Format, part_columns
from ..text.caveats import caveats, expected_note, sample_caveats
from ..text.numerals import count_texts, widest_count
from ..text.words import longest_word
from .panel import BandPanel, band_role, measured

_TITLES = {"pass": "passed", "review": "reviewed", "flag": "flagged"}
# For the positives and then the negatives: each zone's outcome, and what to call it.
_CELLS = (
    {
        "pass": ("fn", "missed"),
        "review": ("reviewed-positive", "caught in review"),
        "flag": ("tp", "caught"),
    },
    {
        "pass": ("tn", "rightly passed"),
        "review": ("reviewed-negative", "cleared in review"),
        "flag": ("fp", "false alarms"),
    },
)
_SUMS: Mapping[str, Format] = {
    "review0": "count",
    "review1": "count",
    "review2": "count",
    "total_cost": "amount",
}
_COLOURS = {str(cell): colour for cell, colour in OUTCOME_COLOURS.items()}


class ZonesPanel(BandPanel):
    """The zones stand in the order that they have on the histogram.

    A slot's name ends in 0 for the positives, in 1 for the negatives and in 2 for both.
    """

    template = "zones"
    styles = ("matrix", "band")
    sums = _SUMS

    def _zones(self, state: BandState) -> list[str]:
        return list(ZONES[::-1] if state.evaluation.data.direction.is_down else ZONES)

    def role(self, model: Any, state: BandState) -> Role:
        return band_role("zones", model)

    def kernel_slots(self, state: BandState) -> Slots:
        points, names = state.evaluation.points(), ("positives", "negatives", "total")
        totals = {f"total{line}": count_texts(points[name])[0] for line, name in enumerate(names)}
        return totals | {"expected": expected_note(state.evaluation)}

    def context(self, state: BandState) -> dict[str, Any]:
        evaluation = state.evaluation
        points = evaluation.points()
        return {
            "titles": {zone: _TITLES[zone] for zone in self._zones(state)},
            "classes": evaluation.data.classes.names,
            "cells": _CELLS,
            "colours": _COLOURS,
            "review_colour": REVIEW,
            "is_priced": evaluation.costs is not None,
            "digits": len(widest_count(points.total)),
            "word": longest_word(evaluation.data.classes.names),
            "notes": sample_caveats(evaluation.data),
        }

    def slots_by_position(self, state: BandState, positions: Positions) -> Columns:
        points = measured(state, positions).points()
        wide, narrow = points.at_pass_cut, points.at_flag_cut
        columns: Columns = {}
        cells = (("fn", "tp"), ("tn", "fp"), ("unflagged", "flagged"))
        for line, (below, above) in enumerate(cells):
            columns[f"pass{line}"] = count_texts(wide[below])
            columns[f"flag{line}"] = count_texts(narrow[above])
            columns |= part_columns(f"review{line}", wide[above], -narrow[above])
        return columns | part_columns("total_cost", *points.cost_parts())

    def picture(self, state: BandState) -> TablePicture:
        frame, context = self.frame(state), self.context(state)
        zones, totals = context["titles"], [frame[f"total{line}"] for line in range(3)]
        rows = [text_cells("", *zones.values(), "total")]
        for line, name in enumerate(context["classes"]):
            cells = [
                TableCell(frame[f"{zone}{line}"], _COLOURS.get(_CELLS[line][zone][0], REVIEW), 0.16)
                for zone in zones
            ]
            rows.append([TableCell(f"really {name}"), *cells, TableCell(totals[line])])
        rows.append(text_cells("total", *(frame[f"{zone}2"] for zone in zones), totals[2]))
        cost = [f"Total cost {frame['total_cost']}"] if context["is_priced"] else []
        return TablePicture(rows=rows, notes=[*cost, *caveats(state.evaluation)])
