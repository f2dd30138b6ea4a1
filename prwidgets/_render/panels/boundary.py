"""Samples on the plane of two features, and the region in which they are flagged."""

import math
from typing import Any

import contourpy
import numpy as np

from ..._core.counts import OUTCOMES, Floats, Numbers, Outcome
from ..._core.metrics import find_threshold_metric
from ..._inputs.plane import Plane
from ..._models.snapshot import Snapshot
from ..chart import Axis, Chart, ChartPanel, Key, Line
from ..curves import thinned
from ..numerals import percent_texts
from ..palette import ACCENT, OUTCOME_COLOURS
from ..panel import Columns
from ..words import OUTCOME_NAMES, readings
from .matrix import describe_counts

# bqplot slows badly beyond this many points.
_MOST_SAMPLES = 1000


class BoundaryPanel(ChartPanel[Snapshot]):
    """Positives are solid and negatives hollow, each in the colour of its outcome."""

    shows_reading = False
    shows_rows = True

    def __init__(self, state: Snapshot, plane: Plane) -> None:
        self.plane, rows = plane, state.sample.require_rows("DecisionBoundary")
        self.contours = contourpy.contour_generator(
            plane.x, plane.y, plane.scores, fill_type="OuterOffset"
        )
        self.stride = math.ceil(state.sample.size / _MOST_SAMPLES)
        best_first = np.argsort(-rows.scores_or_flags, kind="stable")
        sides = [best_first[member[best_first]] for member in (rows.is_positive, ~rows.is_positive)]
        self.features = [plane.features[side[:: self.stride]] for side in sides]
        self.scores = [rows.scores_or_flags[side[:: self.stride]] for side in sides]

    def basis(self, state: Snapshot) -> object:
        return None

    def draw(self, state: Snapshot) -> Chart:
        plane, (positive, negative) = self.plane, state.sample.classes.names
        return Chart(
            kind="decision boundary",
            title=f"Solid: {positive}. Hollow: {negative}",
            tag=f"1 row in {self.stride:,} is drawn" if self.stride > 1 else "",
            alternative=f"Samples by {' and '.join(plane.names)}. Those inside the shaded "
            f"region are flagged as {positive}.",
            x=Axis.spanning(plane.names[0], float(plane.x[0]), float(plane.x[-1])),
            y=Axis.spanning(plane.names[1], float(plane.y[0]), float(plane.y[-1])),
            lines=[],
            keys=(
                Key("retrieved", ACCENT, is_area=True),
                *(Key(OUTCOME_NAMES[cell], outcome=cell) for cell in OUTCOMES),
            ),
            height=380,
        )

    def context(self, state: Snapshot) -> dict[str, Any]:
        chart = self.chart(state)
        solid, hollow = (
            [
                f"M{x} {y}h.01"
                for x, y in zip(
                    percent_texts(chart.x.fraction(side[:, 0])),
                    percent_texts(1 - chart.y.fraction(side[:, 1])),
                    strict=True,
                )
            ]
            for side in self.features
        )
        samples = {"solid": solid, "hollow": hollow, "colours": OUTCOME_COLOURS}
        return super().context(state) | {"samples": samples}

    def rings(self, state: Snapshot, threshold: float) -> list[Line]:
        """Trace the closed outlines of the flagged region. Those of holes run the other way."""
        if threshold > self.plane.scores.max():
            return []
        lowest = np.nextafter(max(threshold, self.plane.scores.min()), -np.inf)
        chart = self.chart(state)
        outlines: Any = self.contours.filled(lowest, np.inf)
        return [
            Line(*thinned(ring[:, 0], ring[:, 1], chart.x, chart.y), ACCENT)
            for points, offsets in zip(*outlines, strict=True)
            for ring in np.split(points, offsets[1:-1])
        ]

    def _inside(self, positions: Floats) -> list[Numbers]:
        with np.errstate(over="ignore"):
            return [(s >= positions.astype(s.dtype)[:, None]).sum(axis=1) for s in self.scores]

    def samples(self, state: Snapshot) -> dict[Outcome, Floats]:
        (tp,), (fp,) = self._inside(np.array([state.position]))
        solid, hollow = self.features
        return {"tp": solid[:tp], "fn": solid[tp:], "fp": hollow[:fp], "tn": hollow[fp:]}

    def played(self, state: Snapshot, positions: Floats) -> Columns:
        chart, (solid, hollow) = self.chart(state), self._inside(positions)
        return super().played(state, positions) | {
            "region": [
                "".join(map(chart.path, self.rings(state, at))) for at in positions.tolist()
            ],
            "solid_inside": list(map(str, solid)),
            "hollow_inside": list(map(str, hollow)),
        }

    def dots(self, state: Snapshot, positions: Floats) -> list[tuple[Numbers, Numbers]]:
        return []

    def readings(self, state: Snapshot, positions: Floats) -> list[str]:
        return readings(state, positions, list(map(find_threshold_metric, ("precision", "recall"))))

    def describe(self, state: Snapshot) -> str:
        return describe_counts(state)
