"""Predicted probability against how often it comes true."""

import numpy as np

from ...._core.metrics.table import find_metric
from ...._models.evaluation.state import EvaluationState
from ...._stats.calibration import Calibration, Strategy, calibration
from ...charts.chart import Axis, Chart, Key, Line, band
from ...charts.chart_panel import ChartPanel
from ...palette import GUIDE, series_style
from ...positions import Positions
from ...text.caveats import expectation
from ...text.numerals import value_text, value_texts


class CalibrationPanel(ChartPanel[EvaluationState]):
    """Bins of scores against the diagonal, with a cursor at the threshold."""

    base_rate_moves = "awaited"

    def __init__(self, n_bins: int, strategy: Strategy) -> None:
        self.n_bins = n_bins
        self.strategy = strategy

    def bins(self, state: EvaluationState) -> Calibration:
        settings = self.n_bins, self.strategy, state.prevalence
        return state.data.remember(settings, lambda: calibration(state.data, *settings))

    def draw(self, state: EvaluationState) -> Chart:
        bins = self.bins(state)
        colour = series_style(0)[0]
        brier = value_text(state.value(find_metric("brier")))
        widest = int(np.abs(bins.observed - bins.predicted).argmax())
        top = min(max(state.stops().high, *bins.observed, *bins.predicted), 1)
        ends = np.array([0.0, top])
        return Chart(
            spoken_name="calibration curve",
            title="Calibration",
            tag=expectation(state),
            alt_text=f"Calibration curve. The Brier score is {brier}. The widest gap is at "
            f"scores near {value_text(bins.predicted[widest])}, where the share of positives is "
            f"{value_text(bins.observed[widest])}, with a 95% interval of "
            f"{value_text(bins.interval[0][widest])} to {value_text(bins.interval[1][widest])}.",
            x=Axis.of_shares("Score", 0, top),
            y=Axis.of_shares("Share of positives", 0, top),
            lines=[
                band(bins.predicted, bins.interval, colour),
                Line(ends, ends, GUIDE, 1.5, "dashed"),
                Line(bins.predicted, bins.observed, colour, has_markers=True),
            ],
            keys=(
                Key("observed, with 95% band", colour),
                Key("ideal", GUIDE, "dashed"),
            ),
            cursors=("threshold",),
        )

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        bins = self.bins(state)
        indices = bins.upper_edges[:-1].searchsorted(positions["threshold"])
        columns = (
            positions.texts("threshold"),
            value_texts(bins.predicted[indices]),
            value_texts(bins.observed[indices]),
        )
        return [
            f"At {threshold}: the nearest bin predicts {predicted} and shows {observed}"
            for threshold, predicted, observed in zip(*columns, strict=True)
        ]
