"""The table of three zones by two classes."""

from collections.abc import Mapping
from typing import Any

from ..._core.band import ZONES, Zone
from ..._core.messages import one_of
from ..._models.band.state import BandState
from ..._models.model import Model
from ..evaluation.rows import ScoredRowsPanel, rows_as_python
from ..palette import OUTCOME_COLOURS, REVIEW
from ..panel import Columns, Saved, Slots
from ..panels.row_lists import Listing
from ..pictures import TableCell, TablePicture, text_cells
from ..positions import Positions
from ..sums import Format, part_columns
from ..templating import flag_text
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
_NAMES: dict[Zone, str] = {"pass": "passed rows", "review": "reviewed rows", "flag": "flagged rows"}


class ZonesPanel(BandPanel):
    """The zones stand in the order that they have on the histogram.

    A slot's name ends in 0 for the positives, in 1 for the negatives and in 2 for both.
    """

    base_rate_moves = "awaited"
    template = "zones"
    styles = ("matrix", "band")
    sums = _SUMS

    def _zones(self, state: BandState) -> list[str]:
        return list(ZONES[::-1] if state.evaluation.data.direction.is_down else ZONES)

    def saved(self, model: Any, state: BandState, *, with_rows: bool) -> Saved:
        return Saved(self, role=band_role("zones", model))

    def kernel_slots(self, state: BandState) -> Slots:
        points = state.evaluation.points()
        names = ("positives", "negatives", "total")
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
        zones = context["titles"]
        totals = [frame[f"total{line}"] for line in range(3)]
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


class ZoneRowsPanel(ScoredRowsPanel[BandState]):
    """At first the reviewed rows, with the likeliest positives at the top."""

    _zone: Zone = "review"

    def context(self, state: BandState) -> dict[str, Any]:
        return super().context(state) | {"outcomes": _NAMES, "has_pips": False}

    def listing(self, state: BandState) -> Listing:
        highest_first = self.is_highest_first(are_above_threshold=self._zone != "pass")
        wanted = state.zone_range(self._zone)
        listing = self.list_range(state.evaluation, wanted, highest_first, _NAMES[self._zone])
        call = rows_as_python(state.evaluation.data, self._zone)
        return listing._replace(as_python=call, thresholds=state.rule.ends)

    def subject(self) -> object:
        return self.order, self._zone

    def kernel_slots(self, state: BandState) -> Slots:
        pressed = {f"{zone}_selected": flag_text(zone == self._zone) for zone in ZONES}
        return super().kernel_slots(state) | pressed

    def select(self, model: Model[BandState], value: str) -> None:
        self._zone = one_of("zone", value, ZONES)
