"""One model over time, as a kind of model."""

from dataclasses import replace
from functools import partial

from ..._models.comparison import Comparison
from ..._models.comparison.members import Groups
from ..._models.comparison.state import PeriodsState
from ..comparison.kind import GROUPS
from ..comparison.record import groups_record
from ..evaluation.heading import EvaluationHeading
from ..evaluation.slider import ThresholdPanel
from ..layout import Box, Node, Part, row
from ..record import Record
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


class _KernelSlider(ThresholdPanel):
    """A saved page leaves it out, because the charts there could not follow it."""

    needs_kernel = True


def _dashboard(comparison: Comparison) -> Box:
    periods, state, part = comparison._members, comparison._state, partial(Part, comparison)
    assert isinstance(periods, Groups)
    assert isinstance(state, PeriodsState)
    charts = [part(MetricTimelinePanel(metric)) for metric in shown_metrics(state)]
    nodes: list[Node] = [
        Part(periods.whole, EvaluationHeading(periods_text(state))),
        part(VerdictPanel()),
        *(row(*charts[start : start + 2]) for start in range(0, len(charts), 2)),
        row(part(FlaggedTimelinePanel()), part(BaseRateTimelinePanel())),
    ]
    if periods.whole.threshold is not None:
        nodes.append(Part(periods.whole, _KernelSlider()))
    return Box("prw-explorer prw-plain", [*nodes, part(PeriodTablePanel())])


def _record(state: PeriodsState) -> Record:
    record = groups_record(state)
    facts = record.sections[0].facts
    del facts["Groups"]
    verdicts = verdict_notes(state) if limits_of(state) else []
    facts["Periods"] = " ".join([f"{periods_text(state)}.", *verdicts])
    return record


def _summary(comparison: Comparison) -> str:
    state = comparison._state
    assert isinstance(state, PeriodsState)
    check = check_of(state)
    return periods_text(state) + ("" if isinstance(check, str) else f", {check.status}")


KINDS = [
    replace(GROUPS, state=PeriodsState, dashboard=_dashboard, record=_record, summary=_summary)
]
