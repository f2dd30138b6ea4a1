"""Rows as pips, with a boundary around those that are flagged."""

from functools import cache
from typing import Any

import numpy as np

from ..._core.counts import Points
from ..._core.messages import count_text, counted
from ..._models.evaluation.state import EvaluationState
from ..._models.model import Model
from ..palette import FRUIT_COLOURS
from ..panel import Columns, Panel
from ..panels.pip_shapes import CROSS, OUTLINES, Shape, outlines_by_outcome, split_texts
from ..pictures import PipsPicture
from ..positions import Positions
from ..text.caveats import expectation
from ..text.numerals import count_texts, widest_count
from ..text.words import describe_counts, outcome_names
from .pip_scale import PipCounts, PipScale


class PipsPanel(Panel[EvaluationState]):
    """Solid pips are relevant; those inside the boundary are retrieved."""

    base_rate_moves = "played"
    template = "pips"
    styles = ("pips",)
    is_drawing = True

    def __init__(self, shape: Shape, *, is_alone: bool = True, shows_crowd: bool = False) -> None:
        self.shape, self.is_alone = shape, is_alone
        # Whether every true negative is drawn, however few pips that leaves for the positives.
        self.shows_crowd = shows_crowd
        # In a dashboard or a lecture on base rates it keeps to the words of the other panels.
        self.teaches_search_terms = is_alone and not shows_crowd
        self.inside = "retrieved" if self.teaches_search_terms else "flagged"

    def _sides(self, state: EvaluationState) -> list[str]:
        """Say what the pips on the left and on the right are."""
        positive, negative = state.data.classes.names
        if self.shape == "citrus":
            return [f"Yellow: {positive} (relevant)", "Crossed: a mistake", f"Green: {negative}"]
        if positive == "relevant" or not self.teaches_search_terms:
            return [f"Solid: {positive}", f"Hollow: {negative}"]
        return [f"Solid: {positive} (relevant)", f"Hollow: {negative}"]

    def rebuild_key(self, state: EvaluationState) -> object:
        return state.settings, self.shows_crowd

    def act(
        self, model: Model[EvaluationState], state: EvaluationState, action: str, value: Any
    ) -> None:
        self.shows_crowd = not self.shows_crowd

    def _scale(self, state: EvaluationState) -> PipScale:
        points = state.points()
        totals = float(points.positives[0]), float(points.negatives[0])
        totals = totals if any(totals) else (1, 1)
        if self.shows_crowd:
            return PipScale.of_the_crowd(*totals, are_whole_rows=points.tp.dtype.kind != "f")
        return PipScale.fitting(*totals, is_weighted=state.data.is_weighted)

    def _offers_crowd(self, state: EvaluationState) -> bool:
        """Whether there is a button for it. A dashboard has no room for one."""
        may_leave_out = state.prevalence is not None or len(self._scale(state).units) > 1
        has_room = self.is_alone and state.data.has_true_negatives
        return has_room and (may_leave_out or self.shows_crowd)

    def context(self, state: EvaluationState) -> dict[str, Any]:
        scale = self._scale(state)
        grid, is_crowd = scale.grid, scale.is_in_thousandths
        solid, hollow = grid.outlines(*OUTLINES[self.shape])
        return {
            "sides": self._sides(state),
            "inside": self.inside,
            "crosses": grid.outlines(CROSS, CROSS) if self.shape == "citrus" else None,
            "fruit": dict(zip(FRUIT_COLOURS, OUTLINES["citrus"], strict=True)),
            "fruit_colours": FRUIT_COLOURS,
            "cross": CROSS,
            "solid": solid,
            "hollow": hollow,
            "box": grid.box,
            "digits": len(widest_count(np.array([1000.0]) if is_crowd else state.points().total)),
            "tag": expectation(state),
            "offers_crowd": self._offers_crowd(state),
            "shows_crowd": self.shows_crowd,
        }

    def slots_by_position(self, state: EvaluationState, positions: Positions) -> Columns:
        points = state.points(positions.get("threshold"))
        scale = self._scale(state)
        counts = _pip_counts(state, scale, points)
        pips = counts.pips
        # Many stops have the same pips inside, so each boundary is traced once.
        boundaries = map(cache(scale.grid.boundary), pips["tp"].tolist(), pips["fp"].tolist())
        # The counts under the picture are those of the crowd that it draws.
        factor = 1000 / points.total if scale.is_in_thousandths else 1
        texts: Columns = {cell: count_texts(points[cell] * factor) for cell in state.data.outcomes}
        return (
            texts
            | outcome_names(texts)
            | {
                "solid_split": split_texts(pips["tp"], pips["fn"]),
                "hollow_split": split_texts(pips["fp"], pips["tn"]),
                "boundary": list(boundaries),
                "scale": _scale_notes(state, scale, points, counts),
            }
        )

    def describe(self, state: EvaluationState) -> str:
        return describe_counts(state)

    def picture(self, state: EvaluationState) -> PipsPicture:
        scale = self._scale(state)
        frame = self.frame(state)
        counts = _pip_counts(state, scale, state.points())
        pips = {cell: int(number) for cell, (number,) in counts.pips.items()}
        crosses = outlines_by_outcome(*scale.grid.outlines(CROSS, CROSS), pips)
        return PipsPicture(
            caption=". ".join(self._sides(state)) + ".",
            inside=self.inside,
            box=scale.grid.box,
            boundary=scale.grid.boundary(pips["tp"], pips["fp"]),
            outlines=outlines_by_outcome(*scale.grid.outlines(*OUTLINES[self.shape]), pips),
            crosses=[*crosses["fp"], *crosses["fn"]] if self.shape == "citrus" else None,
            legend={cell: f"{frame[cell]} {frame[f'{cell}_name']}" for cell in state.data.outcomes},
            notes=[expectation(state), *_scale_notes(state, scale, state.points(), counts)],
        )


def _pip_counts(state: EvaluationState, scale: PipScale, points: Points) -> PipCounts:
    counts = scale.counts(points)
    if state.data.has_true_negatives:
        return counts
    none = np.zeros_like(counts.left_out)
    return counts._replace(pips=counts.pips | {"tn": none}, left_out=none)


def _scale_notes(
    state: EvaluationState, scale: PipScale, points: Points, counts: PipCounts
) -> list[str]:
    """Say what a pip stands for, unless that is exactly one row, and where the picture bends."""
    are_whole_rows = points.tp.dtype.kind != "f"

    @cache
    def note(unit: float, how_many_left_out: str, rounds_up: bool) -> str:
        sentences = []
        if scale.is_in_thousandths:
            sentences.append("The pips and their counts are for a crowd of 1,000 rows.")
        elif state.data.is_weighted:
            sentences.append(f"One pip stands for a weight of about {count_text(unit)}.")
        elif unit > 1 or not are_whole_rows:
            sentences.append(f"One pip stands for about {counted(unit, 'row')}.")
        if how_many_left_out:
            sentences.append(f"{how_many_left_out} true negatives are left out.")
        if rounds_up:
            sentences.append("Even a very rare outcome gets a whole pip, so rely on the counts.")
        return " ".join(sentences)

    units = counts.rows_per_pip
    is_rare = [(points[cell] > 0) & (points[cell] < units * 0.75) for cell in state.data.outcomes]
    left_out = counts.left_out
    how_many = np.select([left_out > counts.pips["tn"], left_out > 0], ["Most", "Some"], "")
    return list(map(note, units.tolist(), how_many.tolist(), np.any(is_rare, axis=0).tolist()))
