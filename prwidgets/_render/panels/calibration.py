"""Predicted probability against how often it comes true."""

import numpy as np

from ..._core.calibration import Calibration, Strategy, calibration
from ..._core.counts import Floats, Numbers
from ..._core.metrics import find_metric
from ..._models.snapshot import Snapshot
from ..caveats import expectation
from ..chart import Axis, Chart, ChartPanel, Key, Line, band
from ..numerals import value_text, value_texts
from ..palette import GUIDE, series_style
from ..stops import required_stops


class CalibrationPanel(ChartPanel[Snapshot]):
    """Bins of scores against the diagonal, with a rule at the threshold."""

    def __init__(self, n_bins: int, strategy: Strategy) -> None:
        self.n_bins = n_bins
        self.strategy = strategy

    def _bins(self, state: Snapshot) -> Calibration:
        sweep = state.sample.require_probabilities("CalibrationCurve")
        settings = self.n_bins, self.strategy, state.prevalence
        return state.sample.remember(settings, lambda: calibration(sweep, *settings))

    def draw(self, state: Snapshot) -> Chart:
        bins, colour = self._bins(state), series_style(0)[0]
        brier = value_text(state.value(find_metric("brier")))
        widest = int(np.abs(bins.observed - bins.predicted).argmax())
        top = min(max(required_stops(state).high, *bins.observed), 1)
        ends = np.array([0.0, top])
        bands = [] if bins.interval is None else [band(bins.predicted, bins.interval, colour)]
        return Chart(
            kind="calibration curve",
            title="Calibration",
            tag=expectation(state),
            alternative=f"Calibration curve. The Brier score is {brier}. The widest gap is at "
            f"scores near {value_text(bins.predicted[widest])}, where the share of positives is "
            f"{value_text(bins.observed[widest])}.",
            x=Axis.of_shares("Score", 0, top),
            y=Axis.of_shares("Share of positives", 0, top),
            lines=[
                *bands,
                Line(ends, ends, GUIDE, 1.5, "dashed"),
                Line(bins.predicted, bins.observed, colour, has_markers=True),
            ],
            keys=(
                Key(f"observed{', with 95% band' if bands else ''}", colour),
                Key("ideal", GUIDE, "dashed"),
            ),
            has_rule=True,
        )

    def dots(self, state: Snapshot, positions: Floats) -> list[tuple[Numbers, Numbers]]:
        return []

    def readings(self, state: Snapshot, positions: Floats) -> list[str]:
        bins = self._bins(state)
        places = bins.upper_edges[:-1].searchsorted(positions)
        columns = (
            required_stops(state).texts(positions),
            value_texts(bins.predicted[places]),
            value_texts(bins.observed[places]),
        )
        return [
            f"At {threshold}: the bin predicts {predicted} and shows {observed}"
            for threshold, predicted, observed in zip(*columns, strict=True)
        ]
