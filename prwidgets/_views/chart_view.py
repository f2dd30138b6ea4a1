"""A bqplot figure under the panel that captions it and takes the pointer and the keys."""

from typing import Any, Generic

import ipywidgets
import numpy as np

from .._models.model import AnyState, Model
from .._render.chart import ChartPanel
from .._render.layout import Part
from .drawing import Drawing
from .view import PanelView, View


class ChartView(View, ipywidgets.Box, Generic[AnyState]):  # type: ignore[misc]
    """Shows one chart and keeps its marks at the model's position."""

    def __init__(self, model: Model[AnyState], panel: ChartPanel[AnyState]) -> None:
        self._model, self._panel = model, panel
        self._node = Part(model, panel)
        self._chart = panel.chart(model._snapshot)
        self._drawing = Drawing(self._chart, self._own_marks)
        self._follow(model._snapshot)
        self._overlay = PanelView(
            model, panel, marks=self._drawing.plan(), on_drive=self._drawing.mute
        )
        super().__init__(
            children=[self._drawing.figure, self._overlay], _dom_classes=["prw-view", "prw-chart"]
        )
        model._listen(self._follow_if_awake)
        self._overlay.observe(self._follow_if_awake, "_is_asleep")

    @property
    def figure(self) -> Any:
        """The ``bqplot.Figure``."""
        return self._drawing.figure

    def _own_marks(self, scales: dict[str, Any]) -> list[Any]:
        """Make marks that a subclass moves through the kernel."""
        return []

    def _follow_if_awake(self, _: object) -> None:
        if not self._overlay._is_asleep:
            self._follow(self._model._snapshot)

    def _follow(self, state: AnyState) -> None:
        if (chart := self._panel.chart(state)) is not self._chart:
            self._chart = chart
            self._drawing.redraw(chart)
            self._overlay._marks = self._drawing.plan()
        self._drawing.move(state.position, self._panel.dots(state, np.array([state.position])))

    def _describe(self) -> str:
        return self._overlay._describe()

    def _release(self) -> None:
        self._model._ignore(self._follow_if_awake)
        self._overlay.close()
        self._drawing.close()
