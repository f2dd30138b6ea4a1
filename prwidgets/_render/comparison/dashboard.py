"""The dashboards of several models, and of one model's groups."""

from functools import partial

from ..._core.spelling import member_name
from ..._models.comparison import Comparison
from ..._models.comparison.members import Groups
from ..choice import Choice
from ..evaluation.charts.histogram import HistogramPanel
from ..evaluation.dashboard import evaluation_dashboard
from ..evaluation.decide.naming import Naming, as_literal
from ..evaluation.heading import EvaluationHeading
from ..evaluation.matrix import MatrixPanel
from ..evaluation.slider import ThresholdPanel
from ..layout import Box, Builders, Node, Part, Switch, row, stack, tabs
from .difference import DifferencePanel, DisagreementsPanel, SelectedPair
from .dots import GroupDotsPanel, ModelDotsPanel
from .line_up import LineUpPanel
from .members import MemberTitle, ModelsHeading, first_models
from .overlay import PRECISION_RECALL, ROC, GroupsOverlayPanel, ModelsOverlayPanel


def models_dashboard(comparison: Comparison) -> Box:
    part, state, pair = partial(Part, comparison), comparison._state, SelectedPair(comparison)
    models = {key: comparison[key] for key in first_models(state)}
    has_scores = any(model.threshold is not None for model in models.values())
    columns = [
        stack(
            Part(model, MemberTitle(key, index)),
            Part(model, ThresholdPanel(noun=f"threshold of {member_name(key)}")),
            Part(model, MatrixPanel(is_selectable=False)),
        )
        for index, (key, model) in enumerate(models.items())
    ]
    nodes: list[Node] = [part(ModelsHeading()), row(*columns)]
    if has_scores and len(models) > 1:
        nodes.append(part(LineUpPanel(models)))
    nodes.append(part(ModelDotsPanel()))

    builders: Builders = {}
    if has_scores:
        builders["Curves"] = lambda: row(
            part(ModelsOverlayPanel(state, PRECISION_RECALL)), part(ModelsOverlayPanel(state, ROC))
        )
    if len(models) > 1:
        builders["Difference"] = lambda: part(DifferencePanel(pair))
        builders["Disagreements"] = lambda: part(DisagreementsPanel(pair))
    if builders:
        nodes.append(tabs(comparison, builders))
    return Box("prw-explorer prw-models", nodes)


def groups_dashboard(comparison: Comparison) -> Box:
    groups = comparison._members
    assert isinstance(groups, Groups)
    part, whole, state = partial(Part, comparison), groups.whole, groups.state()
    group_choice = Choice(0)

    builders: Builders = {}
    if whole.threshold is not None:
        builders["Curves"] = lambda: row(
            part(GroupsOverlayPanel(state, PRECISION_RECALL)), part(GroupsOverlayPanel(state, ROC))
        )
    if len(comparison) > 1:
        builders["Difference"] = lambda: part(DifferencePanel(SelectedPair(comparison)))
    builders["One group"] = lambda: Switch(whole, group_choice, partial(_one_group, groups))
    tabbed = tabs(whole, builders)

    def open_group(index: int) -> None:
        group_choice.choose(index)
        tabbed.choice.choose("One group")

    nodes: list[Node] = [Part(whole, EvaluationHeading(len(comparison)))]
    if whole.threshold is not None:
        nodes.append(stack(Part(whole, HistogramPanel()), Part(whole, ThresholdPanel())))
    return Box("prw-explorer", [*nodes, part(GroupDotsPanel(state, open_group)), tabbed])


def _one_group(groups: Groups, index: int) -> Box:
    key, group = list(groups.by_key.items())[index]
    # Groups made from an array, or from another group, cannot be made again from `ev` in a line.
    # It then uses the user's own.
    comparison = "groups"
    if groups.is_by_columns and groups.whole._state.group is None:
        by = groups.names[0] if len(groups.names) == 1 else groups.names
        comparison = f"prw.Comparison.from_groups(ev, {by!r})"
    literal = as_literal(key)
    expression = f"{comparison}[{literal}]" if literal else f"list({comparison}.values())[{index}]"
    return evaluation_dashboard(group, Naming("group", expression))
