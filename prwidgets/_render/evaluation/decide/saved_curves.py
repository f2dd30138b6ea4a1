"""The Decide tab's charts in a saved page, which draws their lines from its own counts."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...._models.evaluation.state import EvaluationState
from ...charts.chart import Axis, Chart, Key, Line
from ...charts.chart_panel import ChartPanel
from ...palette import GUIDE, series_style
from ...panel import Role, Saved
from ...positions import Positions
from ..ledger import metric_entry


class SavedCurvesPanel(ChartPanel[EvaluationState]):
    """Shares, or one cost, against the threshold. player/saved/curves.js fills it."""

    def __init__(self, names: Sequence[str]) -> None:
        self.metrics = list(map(metric_entry, names))

    def saved(self, model: Any, state: EvaluationState, *, with_rows: bool) -> Saved:
        chart = self.chart(state)
        axes = {"x": [chart.x.low, chart.x.high], "y": [chart.y.low, chart.y.high]}
        return Saved(self, role=Role("curves", {"metrics": self.metrics, **axes}))

    def draw(self, state: EvaluationState) -> Chart:
        stops = state.stops()
        nowhere = np.empty(0)
        is_cost = self.metrics[0]["needsCosts"]
        lines = [Line(nowhere, nowhere, GUIDE, width=0, fill=0.22, slot="allowed")]
        keys = []
        for index, metric in enumerate(self.metrics):
            colour, dash = series_style(index)
            lines.append(Line(nowhere, nowhere, colour, dash=dash, slot=f"line{index}"))
            keys.append(Key(metric["label"], colour, dash))
        names = " and ".join(metric["label"] for metric in self.metrics)
        # The reader sets the costs, so their scale cannot be written on the axis beforehand.
        relative = Axis("Cost", -0.025, 1.025, {0: "least", 1: "most"})
        return Chart(
            spoken_name=f"curve of {names}",
            title=f"{names.capitalize()} by threshold",
            alt_text=f"Line chart of {names}. The thresholds within the limits are shaded.",
            x=Axis.spanning("Threshold", stops.low, stops.high, least_step=stops.step),
            y=relative if is_cost else Axis.of_shares("Value"),
            lines=lines,
            keys=(*keys, Key("within the limits", GUIDE, is_area=True)),
            cursors=("threshold",),
        )

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        return [""] * len(positions["threshold"])
