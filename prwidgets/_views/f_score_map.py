"""The map of F scores."""

from functools import partial
from typing import Any

from .._core.messages import checks_keywords
from .._models.comparison import Comparison
from .._models.evaluation import Evaluation
from .._models.f_score.model import FScoreModel
from .._render.f_score.beside import MeansPanel, PointSlidersPanel
from .._render.f_score.map import MapPanel
from .._render.kinds import panel_for
from .._render.layout import Box, Part, row, stack
from .base.chart_view import ChartView
from .base.layout_views import BoxView


def _forwarded(name: str) -> property:
    """Make an attribute of the view that reads and writes the one of its point."""
    return property(
        lambda view: getattr(view._point, name),
        lambda view, value: setattr(view._point, name, value),
        doc=f"The {name} on show. Writable.",
    )


class FScoreMap(BoxView):
    """A point to drag over precision and recall, with lines of equal F score and a beta slider.

    Parameters
    ----------
    model : Evaluation or Comparison, optional
        Marked on the map, at its threshold. Dragging the point does not move it.
    precision, recall : float, default 0.5
        Where the point starts.
    beta : float, default 1
        How many times more recall matters than precision.

    Attributes
    ----------
    precision, recall, beta : float
        Writable.
    figure : bqplot.Figure

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.FScoreMap(precision=0.9, recall=0.3)
    FScoreMap(precision 0.900, recall 0.300, F1 0.450)
    """

    precision, recall, beta = map(_forwarded, ("precision", "recall", "beta"))

    @checks_keywords
    def __init__(
        self,
        model: Evaluation | Comparison | None = None,
        *,
        precision: float = 0.5,
        recall: float = 0.5,
        beta: float = 1,
    ) -> None:
        panel = MapPanel() if model is None else panel_for(self, "FScoreMap", model)
        self._model = model
        self._point = FScoreModel((precision, recall), beta, marked=model)
        part = partial(Part, self._point)
        beside = stack(part(PointSlidersPanel()), part(MeansPanel()))
        chart = stack(part(panel), is_wide=True)
        super().__init__(Box("prw-explorer prw-map", [row(chart, beside)]))
        self._chart: ChartView[Any] = self.children[0].children[0].children[0]

    @property
    def figure(self) -> Any:
        """The ``bqplot.Figure``."""
        return self._chart.figure

    def _describe(self) -> str:
        return self._chart._describe()
