"""The map of F scores."""

from typing import Any

from .._core.spelling import checks_keywords
from .._models.comparison import Comparison, member_name
from .._models.evaluation import Evaluation
from .._models.model import checked_model
from .._models.spot import Spot
from .._render.layout import Box, Part, row, stack
from .._render.panels.comparison.members import shown_members
from .._render.panels.f_score import FMapPanel, MeansPanel, SpotSlidersPanel
from .group import Group


def _of_spot(name: str) -> property:
    return property(
        lambda view: getattr(view._spot, name),
        lambda view, value: setattr(view._spot, name, value),
        doc=f"The {name} on show. Writable.",
    )


class FScoreMap(Group):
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

    precision, recall, beta = map(_of_spot, ("precision", "recall", "beta"))

    @checks_keywords
    def __init__(
        self,
        model: Evaluation | Comparison | None = None,
        *,
        precision: float = 0.5,
        recall: float = 0.5,
        beta: float = 1,
    ) -> None:
        marked = {}
        if isinstance(model, Comparison):
            marked = {member_name(key): member for key, member in shown_members(model).items()}
        elif model is not None:
            checked_model(self, model, Evaluation, Comparison)
            marked = {member_name(model._snapshot.sample.name or "the model"): model}
        self._model, self._spot = model, Spot(precision, recall, beta)
        controls = stack(Part(self._spot, SpotSlidersPanel()), Part(self._spot, MeansPanel()))
        chart = stack(Part(self._spot, FMapPanel(marked)), is_wide=True)
        super().__init__(Box("prw-explorer prw-map", [row(chart, controls)]))
        self._chart = self.children[0].children[0].children[0]
        if model is not None:
            model._listen(self._spot._redraw)

    @property
    def figure(self) -> Any:
        """The ``bqplot.Figure``."""
        return self._chart.figure

    def _describe(self) -> str:
        marks = self._chart._panel.chart(self._spot._snapshot).keys[1:]
        return "; ".join([self._chart._describe(), *(key.text for key in marks)])

    def _release(self) -> None:
        if self._model is not None:
            self._model._ignore(self._spot._redraw)
        super()._release()
