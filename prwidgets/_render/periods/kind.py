"""One model over time, as a kind of model."""

from dataclasses import replace
from functools import partial
from typing import Any

from ..._core.metrics.definitions import ThresholdMetric
from ..._models.band import ReviewBand
from ..._models.comparison import Comparison
from ..._models.comparison.members import Periods
from ..._models.comparison.state import PeriodsState
from ..band.kind import band_record
from ..band.slider import BandSliderPanel
from ..choice import ModelsChoice
from ..comparison.kind import GROUPS
from ..comparison.record import groups_record
from ..evaluation.heading import EvaluationHeading
from ..evaluation.slider import ThresholdPanel
from ..layout import Box, Node, Part, Switch, row, stack
from ..panel import Panel, Slots
from ..record import Record
from ..text.caveats import rule_notes
from .timeline import BaseRateTimelinePanel, FlaggedTimelinePanel, MetricTimelinePanel
from .verdict import (
    PeriodTablePanel,
    VerdictPanel,
    check_of,
    limits_of,
    periods_text,
    shown_metrics,
    verdict_notes,
)


class _PeriodsSlider(Panel[Any]):
    """A saved page leaves it out, because the charts there could not follow it."""

    needs_kernel = True

    def kernel_slots(self, state: Any) -> Slots:
        """Give no verdict on all the rows together, as that of the periods is at the top."""
        return {"rule_notes": " ".join(rule_notes(state))}


class _KernelSlider(_PeriodsSlider, ThresholdPanel):
    """That of one threshold."""


class _KernelBandSlider(_PeriodsSlider, BandSliderPanel):
    """That of a band."""


def _dashboard(comparison: Comparison) -> Box:
    """Lay out the periods. A decision that is applied later may bring its own charts and slider."""
    periods = comparison._groups
    part = partial(Part, comparison)
    assert isinstance(periods, Periods)
    # A goal that was chosen here is gone once the slider moves, but its charts stay.
    first_metrics = [each for each in shown_metrics(_state_of(comparison)) if each.needs is None]

    def metrics() -> tuple[ThresholdMetric, ...]:
        return tuple(dict.fromkeys([*first_metrics, *shown_metrics(_state_of(comparison))]))

    def charts(shown: tuple[ThresholdMetric, ...]) -> Node:
        parts = [part(MetricTimelinePanel(metric)) for metric in shown]
        return stack(*(row(*parts[start : start + 2]) for start in range(0, len(parts), 2)))

    def slider(band: ReviewBand | None) -> Node:
        if band is None:
            return Part(periods.whole, _KernelSlider())
        return Part(band, _KernelBandSlider())

    nodes: list[Node] = [
        Part(periods.whole, EvaluationHeading(lambda: periods_text(_state_of(comparison)))),
        part(VerdictPanel()),
        Switch(comparison, ModelsChoice(metrics), charts),
        row(part(FlaggedTimelinePanel()), part(BaseRateTimelinePanel())),
    ]
    if periods.whole.threshold is not None:
        nodes.append(Switch(comparison, ModelsChoice(lambda: periods.band), slider))
    return Box("prw-explorer prw-plain", [*nodes, part(PeriodTablePanel())])


def _state_of(comparison: Comparison) -> PeriodsState:
    state = comparison._state
    assert isinstance(state, PeriodsState)
    return state


def _record(state: PeriodsState) -> Record:
    record = groups_record(state) if state.band is None else band_record(state.band)
    facts = record.sections[0].facts
    facts.pop("Groups", None)
    verdicts = verdict_notes(state) if limits_of(state) else []
    facts["Periods"] = " ".join([f"{periods_text(state)}.", *verdicts])
    return record


def _summary(comparison: Comparison) -> str:
    state = _state_of(comparison)
    check = check_of(state)
    return periods_text(state) + ("" if isinstance(check, str) else f", {check.status}")


KINDS = [
    replace(GROUPS, state=PeriodsState, dashboard=_dashboard, record=_record, summary=_summary)
]
