"""From a model's rule and reason to the content of a decision."""

from typing import Any

from ..._core.spelling import isolated
from ..._inputs.data.two_classes import TwoClassData
from ..._stats.measurement import BandMeasurement, Measurement
from ..reasons import Group, Reason
from ..rules import Band, Threshold
from .content import Choice, Content, DataSummary, cost_notes, storable_classes
from .file import content_from_dict


def content_of(
    state: Measurement, rule: Threshold | Band, reason: Reason | None, group: Group | None
) -> Content:
    """Describe a rule on some rows. They may be a group of a larger evaluation."""
    if reason is not None and reason.taken_from is not None:
        return content_from_dict(reason.taken_from)
    data = state.data
    return Content(
        name=data.name,
        rule=rule,
        direction=data.direction,
        classes=storable_classes(data.classes),
        choice=None if reason is None else _choice(reason, group, data),
        counts=counts_under(rule, state),
        data=DataSummary.of(data),
    )


def counts_under(rule: Threshold | Band, state: Measurement) -> dict[str, Any]:
    if isinstance(rule, Threshold):
        counts = state.data.counts(rule.threshold)
        return {cell: getattr(counts, cell) for cell in state.data.outcomes}
    zones = BandMeasurement.at(state, rule.low, rule.high).observed().zones
    return {
        zone: {"positive": positives.item(), "negative": negatives.item()}
        for zone, (positives, negatives) in zones.items()
    }


def guarantee_conditions(data: TwoClassData) -> str:
    if data.units is None:
        drawn = "the rows are independent (not several from one person or event)"
    elif data.units.kind == "cluster":
        drawn = "the clusters are independent of each other"
    else:
        drawn = "the rows are independent and were drawn at random within each stratum"
    text = (
        f"The guarantee holds only if {drawn}, new data comes from the same source at the same "
        "base rate, and the model was not fitted or tuned on these rows."
    )
    if data.unlabelled is None:
        return text
    return f"{text} It takes every row with no label to be a mistake."


def _choice(reason: Reason, group: Group | None, data: TwoClassData) -> Choice:
    if reason.group == group:
        chosen_on = None
    elif reason.group is None:
        chosen_on = "all the groups together"
    else:
        chosen_on = f"the group {isolated(reason.group.name)}"
    return Choice(
        goal=reason.goal,
        prevalence=reason.prevalence,
        costs=None if reason.costs is None else cost_notes(reason.costs),
        chosen_on=chosen_on,
        conditions=None if reason.goal.confidence_level is None else guarantee_conditions(data),
        average=reason.joint.average if reason.joint else None,
    )
