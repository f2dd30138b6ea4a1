"""A bqplot figure, under the panel that captions it and takes the pointer and the keys."""

from typing import Any, Generic

import traitlets

from ..._models.model import Model
from ..._models.state import AnyState
from ..._render.charts.chart import Chart
from ..._render.charts.chart_panel import ChartPanel
from ..._render.layout import Part
from ..._render.panel import Panel
from .drawing import Drawing
from .nest import BoxOfViews
from .panel_view import PanelView
from .view import View


class _ChartOverlay(PanelView[AnyState]):
    """The panel's own widget, which also keeps the figure at the model's position."""

    _panel: ChartPanel[AnyState]
    # Which of the figure's marks the player should move by itself.
    _marks: Any = traitlets.Dict(allow_none=True).tag(sync=True)
    # The chart whose marks those are.
    _planned: Chart | None = None

    def __init__(
        self, model: Model[AnyState], panel: ChartPanel[AnyState], *, carries_player: bool
    ) -> None:
        self._drawing = Drawing(panel.chart(Part(model, panel).state))
        try:
            super().__init__(model, panel, carries_player=carries_player)
        except Exception:
            self._drawing.close()
            raise
        self._drawing.watch_wording(self._reword)

    def _reword(self, **words: str) -> None:
        """Take a title or a label that the user has set into the chart, and so into files."""
        self._panel.wording = self._panel.wording._replace(**words)
        self._built_for = None
        self._refresh()

    def _draw_as_svg(self) -> None:
        """Draw the whole chart as a saved page does, and leave the figure alone."""
        self._mode, self._built_for, self._marks = "page", None, None
        self._refresh()

    def _changed_traits(self, state: AnyState) -> dict[str, Any]:
        traits = super()._changed_traits(state)
        if self._mode != "live":
            return traits
        chart, pose = self._panel.chart(state), self._panel.pose(state)
        if chart is not self._drawing.chart:
            self._drawing.redraw(chart)
        if chart is not self._planned:
            traits["_marks"], self._planned = self._drawing.plan(), chart
        self._drawing.move(pose)
        return traits

    def _obey(self, message: dict[str, Any]) -> None:
        if message["action"] == "drive":
            self._drawing.mute(message["value"])
        else:
            super()._obey(message)

    def _resend(self, build_in_page: int) -> None:
        super()._resend(build_in_page)
        if build_in_page != self._build:
            self._drawing.resend()

    def _release(self) -> None:
        super()._release()
        self._drawing.close()


class ChartView(BoxOfViews, Generic[AnyState]):
    """Shows one chart."""

    def __init__(
        self, model: Model[AnyState], panel: Panel[AnyState], *, carries_player: bool = True
    ) -> None:
        assert isinstance(panel, ChartPanel)
        self._overlay = _ChartOverlay(model, panel, carries_player=carries_player)
        self._model, self._node = model, self._overlay._node
        super().__init__(
            children=[self.figure, self._overlay], _dom_classes=["prw-view", "prw-chart"]
        )

    @property
    def figure(self) -> Any:
        """The ``bqplot.Figure``."""
        return self._overlay._drawing.figure

    def _nested_children(self) -> list[View]:
        self._overlay._draw_as_svg()
        return [self._overlay]

    def _set_hidden(self, is_hidden: bool) -> None:
        self._overlay._set_hidden(is_hidden)

    def _describe(self) -> str:
        return self._overlay._describe()

    def _release(self) -> None:
        self._overlay.close()
