"""The scores of both classes, in three zones."""

from dataclasses import replace

import numpy as np

from ..._core.counts import Numbers
from ..._models.band.state import BandState
from ..charts.chart import Chart, Key, Poses
from ..charts.chart_panel import ChartPanel
from ..evaluation.charts.histogram import Histogram
from ..palette import REVIEW
from ..positions import Positions
from .panel import CONTROLS, BandPanel, measured, narrate_band


class BandHistogramPanel(BandPanel, ChartPanel[BandState]):
    """All the bars are drawn as reviewed, and those that pass or are flagged cover them."""

    base_rate_moves = "awaited"
    shows_narration = False

    def draw(self, state: BandState) -> Chart:
        histogram = Histogram(state.evaluation)
        positive, negative = state.evaluation.data.classes.names
        reviewed = [
            histogram.outline(REVIEW, 1, of_positives=True),
            histogram.outline(REVIEW, 0, of_positives=False),
        ]
        keys = [
            Key(f"{positive} passed", outcome="fn"),
            Key(f"{negative} passed", outcome="tn"),
            Key("reviewed", REVIEW),
            Key(f"{positive} flagged", outcome="tp"),
            Key(f"{negative} flagged", outcome="fp"),
        ]
        chart = histogram.chart([*reviewed, *histogram.outcome_lines(solid=1)], keys, CONTROLS)
        # A band has a fourth metric, which must still fit on a small laptop with the handles.
        return replace(chart, height=140)

    def dots(self, state: BandState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        top = np.array([self.chart(state).y.high])
        return [(positions[control], top) for control in CONTROLS]

    def poses(self, state: BandState, positions: Positions) -> Poses:
        histogram = Histogram(state.evaluation)
        band = measured(state, positions)
        fn, tn = histogram.cuts(band.pass_thresholds)
        tp, fp = histogram.cuts(band.flag_thresholds)
        return replace(super().poses(state, positions), cuts=[fn, tp, tn, fp])

    def narrations(self, state: BandState, positions: Positions) -> list[str]:
        return narrate_band(state, positions)
