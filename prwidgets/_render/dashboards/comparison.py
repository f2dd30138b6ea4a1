"""The dashboards of several models, and of one model's groups."""

from collections.abc import Callable

from ..._models.comparison import Comparison, member_name
from ..._models.evaluation import Evaluation
from ..layout import Box, Choice, Node, Part, Swap, Tabbed, row, stack
from ..panels.comparison.difference import DifferencePanel, DisagreementsPanel, Rivals
from ..panels.comparison.dots import GroupDotsPanel, ModelDotsPanel
from ..panels.comparison.line_up import LineUpPanel
from ..panels.comparison.members import ComparisonHeading, MemberTitle, shown_members
from ..panels.comparison.overlay import overlay
from ..panels.heading import EvaluationHeading
from ..panels.histogram import HistogramPanel
from ..panels.matrix import MatrixPanel
from ..panels.slider import ThresholdPanel
from .evaluation import evaluation_dashboard


def comparison_dashboard(comparison: Comparison) -> Box:
    rivals, tabs = Rivals(comparison), _curves(comparison)
    if len(comparison) > 1:
        tabs["Difference"] = lambda: Part(comparison, DifferencePanel(rivals))
    if comparison._parent is None:
        return _models(comparison, rivals, tabs)
    return _groups(comparison, comparison._parent, tabs)


def _curves(comparison: Comparison) -> dict[str, Callable[[], Node]]:
    if all(member.threshold is None for member in shown_members(comparison).values()):
        return {}
    return {"Curves": lambda: row(*(Part(*overlay(comparison, kind)) for kind in ("pr", "roc")))}


def _models(comparison: Comparison, rivals: Rivals, tabs: dict[str, Callable[[], Node]]) -> Box:
    members = shown_members(comparison)
    columns = [
        stack(
            Part(member, MemberTitle(key, place)),
            Part(member, ThresholdPanel(f"threshold of {member_name(key)}")),
            Part(member, MatrixPanel(is_selectable=False)),
        )
        for place, (key, member) in enumerate(members.items())
    ]
    nodes: list[Node] = [Part(comparison, ComparisonHeading(comparison)), row(*columns)]
    if len(members) > 1:
        tabs["Disagreements"] = lambda: Part(comparison, DisagreementsPanel(rivals))
        if any(member.threshold is not None for member in members.values()):
            nodes.append(Part(comparison, LineUpPanel(members)))
    nodes.append(Part(comparison, ModelDotsPanel(members)))
    return Box("prw-explorer prw-models", [*nodes, *([Tabbed(comparison, tabs)] if tabs else [])])


def _groups(groups: Comparison, parent: Evaluation, tabs: dict[str, Callable[[], Node]]) -> Box:
    choice, members = Choice(), list(groups.values())
    tabs["One group"] = lambda: Swap(parent, choice, lambda at: evaluation_dashboard(members[at]))
    nodes: list[Node] = [Part(parent, EvaluationHeading(groups))]
    if parent.threshold is not None:
        nodes.append(stack(Part(parent, HistogramPanel()), Part(parent, ThresholdPanel())))
    nodes.append(Part(parent, GroupDotsPanel(groups, choice.choose)))
    return Box(
        "prw-explorer", [*nodes, Tabbed(parent, tabs, {"One group": lambda: choice.presses})]
    )
