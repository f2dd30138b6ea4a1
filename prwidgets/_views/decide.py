"""The Explorer's tab for choosing a threshold."""

from .._models.evaluation import Evaluation
from .._render.decision import Decision
from .._render.panels.allowed import AllowedRecallPanel, AllowedThresholdsPanel
from .._render.panels.goal import GoalPanel
from .._render.panels.setting import SettingPanel
from .._render.panels.threshold_curve import ThresholdCurvePanel
from .chart_view import ChartView
from .group import Group, row
from .view import PanelView


class Decide(Group):
    """A goal and its two answers, the allowed range on the curves, costs and the base rate."""

    def __init__(self, model: Evaluation) -> None:
        decision = Decision()
        self._curves = [
            ChartView(model, AllowedThresholdsPanel(decision)),
            ChartView(model, AllowedRecallPanel(decision)),
        ]
        cost_curve = ChartView(model, ThresholdCurvePanel(["cost"], None))
        views = [
            PanelView(model, GoalPanel(decision, self._redraw_curves)),
            row(*self._curves),
            row(PanelView(model, SettingPanel()), cost_curve),
        ]
        super().__init__("prw-stack", views)

    def _redraw_curves(self) -> None:
        for curve in self._curves:
            curve._refresh()
