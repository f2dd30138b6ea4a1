"""The F score over every pair of precision and recall."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np

from ..._core.counts import Numbers
from ..._core.metrics.of_counts import f_beta
from ..._core.metrics.table import find_metric
from ..._models.evaluation.state import EvaluationState
from ..._models.f_score.state import FScoreState
from ..charts.chart import Annotation, Chart, Key, Line
from ..charts.chart_panel import ChartPanel
from ..evaluation.charts.precision_recall import PRECISION_AXIS, RECALL_AXIS, iso_f_lines
from ..palette import ACCENT, GUIDE, series_style
from ..panel import Saved
from ..positions import Positions
from ..text.caveats import expectation
from ..text.numerals import value_text, value_texts
from .beside import beta_role

_LEVELS = (0.2, 0.4, 0.6, 0.8)
# Takes the state of a marked model, and gives the evaluations to mark, by name.
Marker: TypeAlias = Callable[[Any], Mapping[str, EvaluationState]]


class MapPanel(ChartPanel[FScoreState]):
    """Lines of equal F, the point to drag, and a mark for each model."""

    def __init__(
        self, marker: Marker | None = None, remark: Callable[[Any], str] | None = None
    ) -> None:
        self.marker, self.remark = marker, remark

    def _marked(self, state: FScoreState) -> Mapping[str, EvaluationState]:
        return {} if self.marker is None else self.marker(state.marked)

    def rebuild_key(self, state: FScoreState) -> object:
        models = self._marked(state).values()
        return state.beta, [(model.counts, model.prevalence) for model in models]

    def saved(self, model: Any, state: FScoreState, *, with_rows: bool) -> Saved:
        return Saved(self, role=beta_role(state))

    def keyboard_control(self, state: FScoreState) -> None:
        """Leave the keys to the sliders, because one pair of keys cannot cover a plane."""

    def draw(self, state: FScoreState) -> Chart:
        metric = f_beta(state.beta)
        lines = [iso_f_lines(_LEVELS, state.beta)]
        keys = [Key(f"equal {metric.label}", GUIDE, "dotted")]
        notes = [Annotation(level + 0.015, level + 0.035, f"{level:g}") for level in _LEVELS]
        marked = self._marked(state)
        for index, (name, model) in enumerate(marked.items()):
            colour, _ = series_style(index)
            x, y = model.value(find_metric("recall")), model.value(find_metric("precision"))
            score = value_text(model.value(metric))
            keys.append(Key(f"{name}: {metric.label} {score}", colour))
            if not np.isnan(x + y):
                lines.append(Line(np.array([x]), np.array([y]), colour, has_markers=True))
                notes.append(
                    Annotation(
                        x, y - 0.05 if y > 0.1 else y + 0.05, name, "end" if x > 0.5 else "start"
                    )
                )
        return Chart(
            spoken_name="map",
            title=f"{metric.label} for every precision and recall",
            tag=next(filter(None, map(expectation, marked.values())), ""),
            remark="" if self.remark is None else self.remark(state.marked),
            alt_text=f"Lines of equal {metric.label} bend around the corner where precision "
            f"and recall are both 1. {'. '.join(key.text for key in keys[1:])}",
            x=RECALL_AXIS,
            y=PRECISION_AXIS,
            lines=lines,
            keys=tuple(keys),
            notes=tuple(notes),
            dot_colours=(ACCENT,),
            height=360,
        )

    def dots(self, state: FScoreState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        precision, recall = positions["point"].T
        return [(recall, precision)]

    def narrations(self, state: FScoreState, positions: Positions) -> list[str]:
        precision, recall = positions["point"].T
        label = f_beta(state.beta).label
        columns = map(value_texts, (precision, recall, state.scores(precision, recall)))
        return [f"precision {p}, recall {r}, {label} {f}" for p, r, f in zip(*columns, strict=True)]

    def describe(self, state: FScoreState) -> str:
        _, *of_models = self.chart(state).keys
        return "; ".join([super().describe(state), *(key.text for key in of_models)])
