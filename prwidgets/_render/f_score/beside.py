"""The sliders and the numbers beside the map of F scores."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..._core.metrics.of_counts import f_beta
from ..._models.f_score.state import GRID_STEPS, FScoreState
from ..._models.model import Model
from ..panel import Columns, Panel, Role, Saved, Slots
from ..panels.readouts import Readout, ReadoutsPanel
from ..positions import Positions
from ..text.numerals import percent_texts, value_text, value_texts

_BETAS = (0.1, 0.25, 0.5, 1, 2, 4, 10)


def beta_role(state: FScoreState) -> Role:
    """Let a saved page hold a panel at each beta of the slider."""
    variants = [replace(state, beta=float(beta)) for beta in _BETAS]
    return Role("map", {"steps": GRID_STEPS}, variants=variants)


class PointSlidersPanel(Panel[FScoreState]):
    """A slider each for precision, recall and beta."""

    template = "f_score_sliders"
    styles = ("form", "slider", "explorer")

    def rebuild_key(self, state: FScoreState) -> object:
        return None

    def saved(self, model: Any, state: FScoreState, *, with_rows: bool) -> Saved:
        return Saved(_SavedSlidersPanel(), role=beta_role(state))

    def context(self, state: FScoreState) -> dict[str, Any]:
        return {"last_beta": len(_BETAS) - 1, "step": 1 / GRID_STEPS}

    def slots_by_position(self, state: FScoreState, positions: Positions) -> Columns:
        columns = {}
        for name, values in zip(("precision", "recall"), positions["point"].T, strict=True):
            columns[name], columns[f"{name}_along"] = value_texts(values), percent_texts(values)
            columns[f"{name}_handle"] = list(map(str, values.tolist()))
        return columns

    def kernel_slots(self, state: FScoreState) -> Slots:
        nearest = int(np.abs(np.log(np.array(_BETAS) / state.beta)).argmin())
        (score,) = state.scores(*Positions(state)["point"].T)
        return {
            "narration": f"{f_beta(state.beta).label} is {value_text(score)}",
            "beta": f"{state.beta:g}",
            "beta_handle": str(nearest),
            "beta_along": percent_texts(np.array([nearest / (len(_BETAS) - 1)]))[0],
        }

    def act(self, model: Model[FScoreState], state: FScoreState, action: str, value: Any) -> None:
        for name, text in value.items():
            setattr(model, name, _BETAS[int(text)] if name == "beta" else float(text))


class _SavedSlidersPanel(PointSlidersPanel):
    """With no kernel, its tables must also say where each stop is, and what to announce there."""

    def slots_by_position(self, state: FScoreState, positions: Positions) -> Columns:
        label = f_beta(state.beta).label
        scores = state.scores(*positions["point"].T)
        return super().slots_by_position(state, positions) | {
            "position": positions.texts("point"),
            "narration": [f"{label} is {text}" for text in value_texts(scores)],
        }


class MeansPanel(ReadoutsPanel[FScoreState]):
    """The F score beside the plain mean."""

    def saved(self, model: Any, state: FScoreState, *, with_rows: bool) -> Saved:
        return Saved(self, role=beta_role(state))

    def readouts(self, state: FScoreState, positions: Positions) -> list[Readout]:
        precision, recall = positions["point"].T
        metric = f_beta(state.beta)
        count = len(precision)
        halfway = "Halfway between them, however low one is"
        return [
            Readout(
                metric.label, metric, state.scores(precision, recall), [metric.sentence] * count
            ),
            Readout("Plain mean", metric, (precision + recall) / 2, [halfway] * count),
        ]
