"""The F score over every pair of precision and recall."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.metrics import f_beta
from ..._models.evaluation import Evaluation
from ..._models.model import Model
from ..._models.spot import STEPS, SpotState, f_score
from ..caveats import expectation
from ..chart import Chart, ChartPanel, Key, Line, Note
from ..numerals import percent_texts, value_text, value_texts
from ..palette import ACCENT, GUIDE, series_style
from ..panel import Columns, Panel, Slots
from ..stops import Stops, stops_of
from .figures import Figure, FiguresPanel
from .precision_recall import PRECISION_AXIS, RECALL_AXIS, iso_f_line

_LEVELS = (0.2, 0.4, 0.6, 0.8)
_BETAS = (0.1, 0.25, 0.5, 1, 2, 4, 10)
_GRID = Stops(np.arange((STEPS + 1) ** 2, dtype=np.float64), 1)


@stops_of.register
def _(state: SpotState) -> Stops:
    return _GRID


class FMapPanel(ChartPanel[SpotState]):
    """Lines of equal F, the point to drag, and a mark for each model."""

    def __init__(self, models: Mapping[str, Evaluation]) -> None:
        self.models = models

    def basis(self, state: SpotState) -> object:
        return state.beta, [(model.counts, model.prevalence) for model in self.models.values()]

    def context(self, state: SpotState) -> dict[str, Any]:
        # One key cannot walk a plane, so the keys are left to the sliders.
        return super().context(state) | {"stops": None}

    def draw(self, state: SpotState) -> Chart:
        metric = f_beta(state.beta)
        lines = [iso_f_line(level, state.beta) for level in _LEVELS]
        keys = [Key(f"equal {metric.label}", GUIDE, "dotted")]
        notes = [Note(level + 0.015, level + 0.035, f"{level:g}") for level in _LEVELS]
        for place, (name, model) in enumerate(self.models.items()):
            colour, x, y = series_style(place)[0], model.recall, model.precision
            score = value_text(model._snapshot.value(metric))
            keys.append(Key(f"{name}: {metric.label} {score}", colour))
            if not np.isnan(x + y):
                lines.append(Line(np.array([x]), np.array([y]), colour, has_markers=True))
                notes.append(
                    Note(x, y - 0.05 if y > 0.1 else y + 0.05, name, "end" if x > 0.5 else "start")
                )
        return Chart(
            kind="map",
            title=f"{metric.label} for every precision and recall",
            tag=next(filter(None, (expectation(m._snapshot) for m in self.models.values())), ""),
            alternative=f"Lines of equal {metric.label} bend around the corner where precision "
            f"and recall are both 1. {'. '.join(key.text for key in keys[1:])}",
            x=RECALL_AXIS,
            y=PRECISION_AXIS,
            lines=lines,
            keys=tuple(keys),
            notes=tuple(notes),
            dots=(ACCENT,),
            height=360,
        )

    def dots(self, state: SpotState, positions: Floats) -> list[tuple[Numbers, Numbers]]:
        return [state.pairs(positions)[::-1]]

    def readings(self, state: SpotState, positions: Floats) -> list[str]:
        precision, recall = state.pairs(positions)
        label = f_beta(state.beta).label
        columns = map(value_texts, (precision, recall, f_score(precision, recall, state.beta)))
        return [f"precision {p}, recall {r}, {label} {f}" for p, r, f in zip(*columns, strict=True)]


class SpotSlidersPanel(Panel[SpotState]):
    """A slider each for precision, recall and beta."""

    template = "spot"
    styles = ("form", "slider", "explorer")

    def basis(self, state: SpotState) -> object:
        return None

    def context(self, state: SpotState) -> dict[str, Any]:
        return {"last_beta": len(_BETAS) - 1, "step": 1 / STEPS}

    def played(self, state: SpotState, positions: Floats) -> Columns:
        columns = {}
        for name, values in zip(("precision", "recall"), state.pairs(positions), strict=True):
            columns[name], columns[f"{name}_along"] = value_texts(values), percent_texts(values)
            columns[f"{name}_handle"] = list(map(str, values.tolist()))
        return columns

    def held(self, state: SpotState) -> Slots:
        stop = int(np.abs(np.log(np.array(_BETAS) / state.beta)).argmin())
        (score,) = f_score(*state.pairs(np.array([state.position])), state.beta)
        return {
            "beta": f"{state.beta:g}",
            "beta_handle": str(stop),
            "beta_along": percent_texts(np.array([stop / (len(_BETAS) - 1)]))[0],
            "reading": f"{f_beta(state.beta).label} is {value_text(score)}",
        }

    def act(self, model: Model[SpotState], action: str, value: Any) -> None:
        for name, text in value.items():
            model.set_trait(name, _BETAS[int(text)] if name == "beta" else float(text))


class MeansPanel(FiguresPanel[SpotState]):
    """The F score beside the plain mean."""

    def figures(self, state: SpotState, positions: Floats) -> list[Figure]:
        (precision, recall), metric = state.pairs(positions), f_beta(state.beta)
        plain = ["Halfway between them, however low one is"] * len(positions)
        score = f_score(precision, recall, state.beta)
        return [
            Figure(metric.label, metric, score, [metric.sentence] * len(positions)),
            Figure("Plain mean", metric, (precision + recall) / 2, plain),
        ]
