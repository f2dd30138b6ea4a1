"""The dashboards of several models, and of one model's groups."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any

from ..._core.messages import member_name
from ..._models.comparison import Comparison
from ..._models.comparison.members import Groups
from ..._models.comparison.state import GroupsState
from ..choice import MemberChoice, ModelsChoice
from ..evaluation.charts.histogram import HistogramPanel
from ..evaluation.dashboard import evaluation_dashboard
from ..evaluation.decide.naming import VariableSource, as_literal, name_of, package_name
from ..evaluation.heading import EvaluationHeading
from ..evaluation.matrix import MatrixPanel
from ..evaluation.rows import OutcomeRowsPanel
from ..evaluation.slider import ThresholdPanel
from ..layout import MOST_STEPS, Box, Builders, Node, Part, Steps, Switch, row, stack, tabs
from ..panel import Panel
from ..variables import variable_of
from .calibration import MembersCalibrationPanel, all_are_probabilities
from .difference import DifferencePanel, DisagreementsPanel, SelectedPair
from .dots import ModelDotsPanel
from .group_dots import GroupDotsPanel
from .line_up import LineUpPanel
from .members import Chooser, MemberTitle, ModelsHeading, first_models, largest_groups, split_text
from .overlay import PRECISION_RECALL, ROC, GroupsOverlayPanel, ModelsOverlayPanel, curves_for


def models_dashboard(comparison: Comparison) -> Box:
    part = partial(Part, comparison)
    state = comparison._state
    pair = SelectedPair(comparison)
    models = {key: comparison[key] for key in first_models(state)}
    has_scores = any(model.threshold is not None for model in models.values())
    columns = [
        Box(
            "prw-stack prw-together",
            [
                Part(model, MemberTitle(key, index)),
                Part(model, ThresholdPanel(noun=f"threshold of {member_name(key)}")),
                Part(model, MatrixPanel(is_selectable=False)),
            ],
        )
        for index, (key, model) in enumerate(models.items())
    ]
    nodes: list[Node] = [part(ModelsHeading()), row(*columns)]
    if has_scores and len(models) > 1:
        nodes.append(part(LineUpPanel(models)))
    nodes.append(part(ModelDotsPanel()))

    builders: Builders = {}
    if has_scores:
        builders["Curves"] = lambda: _curves(
            comparison, first_models, lambda: map(ModelsOverlayPanel, curves_for(state))
        )
    if len(models) > 1:
        builders["Difference"] = lambda: part(DifferencePanel(pair))
        builders["Disagreements"] = lambda: part(DisagreementsPanel(pair))
    if builders:
        nodes.append(tabs(comparison, builders))
    mistakes = {
        f"Mistakes of {member_name(key)}": Part(model, OutcomeRowsPanel())
        for key, model in comparison.items()
        if model._state.data.has_rows
    }
    return Box("prw-explorer prw-models", nodes, appendix=mistakes)


def groups_dashboard(comparison: Comparison) -> Box:
    groups = comparison._groups
    assert isinstance(groups, Groups)
    part = partial(Part, comparison)
    whole = groups.whole
    group_choice = MemberChoice(comparison, next(iter(comparison)))

    def state() -> GroupsState:
        now = comparison._state
        assert isinstance(now, GroupsState)
        return now

    builders: Builders = {}
    if whole.threshold is not None:
        builders["Curves"] = lambda: _curves(
            comparison, largest_groups, lambda: map(GroupsOverlayPanel, (PRECISION_RECALL, ROC))
        )
    builders["Difference"] = lambda: part(DifferencePanel(SelectedPair(comparison)))
    one_group = partial(_one_group, comparison, groups)

    def steps() -> Steps:
        dots.keep_up_with(state())
        keys = list(comparison)
        indices = [index for index in dots.order if comparison[keys[index]]._state.data.size]
        names = {str(index): dots.names[index] for index in indices[:MOST_STEPS]}
        return Steps(names, lambda value: one_group(keys[int(value)]), len(comparison))

    builders["One group"] = lambda: Switch(whole, group_choice, one_group, steps=steps)
    tabbed = tabs(whole, builders)

    def open_group(index: int) -> None:
        group_choice.choose(list(comparison)[index])
        tabbed.choice.choose("One group")

    dots = GroupDotsPanel(open_group)
    nodes: list[Node] = [Part(whole, EvaluationHeading(lambda: split_text(state())))]
    if whole.threshold is not None:
        nodes.append(stack(Part(whole, HistogramPanel()), Part(whole, ThresholdPanel())))
    nodes += [part(dots), tabbed]
    return Box("prw-explorer", nodes, appendix={"Mistakes": Part(whole, OutcomeRowsPanel())})


def _curves(
    comparison: Comparison, choose: Chooser, overlays: Callable[[], Iterable[Panel[Any]]]
) -> Switch:
    """Add calibration for as long as all the scores are probabilities."""

    def build(has_calibration: bool) -> Node:
        # Bins of equal width can hold a row or two, and would make a good model look erratic.
        calibration = [MembersCalibrationPanel(choose, 10, "quantile")] if has_calibration else []
        return row(*(Part(comparison, panel) for panel in (*overlays(), *calibration)))

    choice = ModelsChoice(lambda: all_are_probabilities(choose, comparison._state))
    return Switch(comparison, choice, build, keeps_nodes=False)


def _one_group(comparison: Comparison, groups: Groups, key: Hashable) -> Box:
    def expression() -> str:
        whole = _comparison_as_python(comparison, groups)
        literal = as_literal(key)
        index = list(comparison).index(key)
        return f"{whole}[{literal}]" if literal else f"list({whole}.values())[{index}]"

    return evaluation_dashboard(comparison[key], VariableSource("group", expression))


def _comparison_as_python(comparison: Comparison, groups: Groups) -> str:
    # Groups made from an array, or from another group, cannot be made again in one line.
    if variable_of(comparison) or not groups.is_by_columns or groups.whole._state.group:
        return name_of(comparison, "groups")
    by = groups.names[0] if len(groups.names) == 1 else groups.names
    return f"{package_name()}.Comparison.from_groups({name_of(groups.whole)}, {by!r})"
