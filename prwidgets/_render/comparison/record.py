"""The records of several models, and of one model's groups."""

import math

from ..._core.differences import Difference
from ..._core.messages import UNDEFINED, member_name
from ..._core.metrics.table import DEFAULT_NAMES
from ..._models.comparison.state import GroupsState, ModelsState
from ..evaluation.record import evaluation_section
from ..record import Record, Section
from ..text.numerals import signed_text
from .difference import p_text
from .members import split_text


def models_record(state: ModelsState) -> Record:
    models = state.members
    sections = [evaluation_section(model, member_name(key)) for key, model in models.items()]
    first, *others = models
    for other in others:
        title = f"{member_name(first)} minus {member_name(other)}"
        facts = {
            name.capitalize(): _difference_text(state.difference(first, other, name))
            for name in DEFAULT_NAMES
        }
        sections.append(Section.of(title, facts, state.unequal_terms(first, other)))
    return Record(None, sections)


def _difference_text(found: Difference) -> str:
    if math.isnan(found.estimate):
        return UNDEFINED
    test = f"p-value {p_text(found)}, {found.method}" if p_text(found) else found.method
    return (
        f"{signed_text(found.estimate)}, with a 95% confidence interval of "
        f"{signed_text(found.low)} to {signed_text(found.high)} ({test})"
    )


def groups_record(state: GroupsState) -> Record:
    """Describe the whole, and the group in which the threshold was chosen, if there is one."""
    sections = [evaluation_section(state.whole)]
    sections[0].facts["Groups"] = f"One rule is applied to {split_text(state)}"
    for key, group in state.members.items():
        if state.reason is not None and state.reason.group == group.group:
            sections.append(evaluation_section(group, f"The group {member_name(key)}"))
    return Record(state.whole.data.name, sections)
