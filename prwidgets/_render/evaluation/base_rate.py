"""The slider of the base rate, and the pictures that other panels show while it is dragged."""

from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from ..._models.base_rate import PERCENT_STOPS, BaseRateModel, BaseRateState, as_share
from ..._models.evaluation.state import EvaluationState
from ..._models.model import Model
from ..panel import Columns, Panel, Saved, Slots
from ..pictures import Caption
from ..positions import Positions
from ..templating import flag_text
from ..text.numerals import percent_texts, share_text

_LOW, _HIGH = np.log10(PERCENT_STOPS.values[[0, -1]])
# On a phone there is no room for 0.01% beside the first.
_TICKS = {0.001: "0.001%", 0.1: "0.1%", 1: "1%", 10: "10%"}


def _along(percentages: Any) -> Any:
    """Give places on the track, from 0 to 1."""
    return np.clip((np.log10(np.maximum(percentages, 1e-300)) - _LOW) / (_HIGH - _LOW), 0, 1)


def _in_words(percent: float) -> str:
    if not 0 < percent <= 50:
        return f"about {percent:.0f} in 100"
    one_in = 100 / percent
    rounded = float(f"{one_in:.2g}")
    return f"{'' if np.isclose(rounded, one_in) else 'about '}1 in {rounded:,.10g}"


class BaseRatePanel(Panel[BaseRateState]):
    """A track on a log scale, a field for any other rate, and the way back to the data's own."""

    template = "base_rate"
    styles = ("slider",)
    needs_kernel = True

    def saved(self, model: Any, state: BaseRateState, *, with_rows: bool) -> Saved:
        """Say what the base rate was. Nothing in a file could follow a drag."""
        return Saved(self, stills=[self.markup(state, "preview", self.frame(state))])

    def wiring(self, state: BaseRateState) -> dict[str, Any]:
        return {"setsBaseRate": True}

    def context(self, state: BaseRateState) -> dict[str, Any]:
        data = state.evaluation.data
        places = percent_texts(_along(np.array(list(_TICKS))))
        return {
            "positive": data.classes.names[0],
            "own_rate": share_text(data.base_rate),
            "ticks": dict(zip(_TICKS.values(), places, strict=True)),
        }

    def slots_by_position(self, state: BaseRateState, positions: Positions) -> Columns:
        percentages, texts = positions["percent"], positions.texts("percent")
        words = list(map(_in_words, percentages.tolist()))
        is_own = positions.moving is None and state.evaluation.prevalence is None
        return {
            "position": texts,
            "handle": percent_texts(_along(percentages)),
            "words": words,
            "narration": [f"{text}%, {each}" for text, each in zip(texts, words, strict=True)],
            "is_own_rate": [flag_text(is_own)] * len(texts),
        }

    def act(self, model: Model[BaseRateState], state: Any, action: str, value: Any) -> None:
        assert isinstance(model, BaseRateModel)
        model._evaluation.prevalence = None

    def describe(self, state: BaseRateState) -> str:
        evaluation = state.evaluation
        if evaluation.prevalence is None:
            return f"prevalence=None, base_rate={evaluation.data.base_rate:.3g}"
        return f"prevalence={evaluation.prevalence!r}"

    def picture(self, state: BaseRateState) -> Caption:
        frame: Slots = self.frame(state)
        return Caption(notes=[f"Base rate: {frame['narration']}"])


def stills_key(panel: Panel[EvaluationState], state: EvaluationState) -> object:
    """Give a value that changes when a panel's stills must be made again."""
    at_own_rate = state if state.prevalence is None else replace(state, prevalence=None)
    return panel.markup_key(at_own_rate), state.rule, state.selection


def stills(panel: Panel[EvaluationState], state: EvaluationState) -> list[str]:
    """Draw a panel at each stop of the base rate.

    A base rate changes more than the texts of slots: it changes the grid of pips, and the shape of
    a curve. So these are whole pieces of markup, and a chart in them is drawn without bqplot.
    """
    # The copy has its own memory of what it last drew.
    drawn = copy(panel)
    markups = []
    for percent in PERCENT_STOPS.values.tolist():
        at = replace(state, prevalence=as_share(percent))
        markups.append(str(drawn.markup(at, drawn.mode_of_stills, drawn.frame(at))))
    return markups
