"""The dashboard of search results."""

from functools import partial

from ..._models.ranking import RankingEvaluation
from ..layout import Box, Builders, Node, Part, row, stack, tabs
from .cutoff import CutoffPanel, QueryPanel, RankingHeading
from .means import CutoffCurvePanel, RankingReadoutPanel
from .ranks import RanksPanel
from .tables import MistakesPanel, QueriesPanel, ResultsPanel


def ranking_dashboard(model: RankingEvaluation) -> Box:
    part = partial(Part, model)
    top: list[Node] = [part(RankingHeading())]
    builders: Builders = {
        "Curves": lambda: row(
            stack(part(CutoffCurvePanel()), is_wide=True),
            part(RankingReadoutPanel(("average_precision", "r_precision", "reciprocal_rank"))),
        ),
        "Results": lambda: part(ResultsPanel()),
    }
    if len(model._state.data.queries) > 1:
        top.append(part(QueryPanel()))
        builders["Queries"] = lambda: part(QueriesPanel())
    ranks = stack(part(CutoffPanel()), part(RanksPanel()), is_wide=True)
    top.append(row(ranks, part(RankingReadoutPanel(("precision", "recall", "f1", "ndcg")))))
    mistakes = stack(part(MistakesPanel(is_in_top=True)), part(MistakesPanel(is_in_top=False)))
    nodes = [*top, tabs(model, builders)]
    return Box("prw-explorer prw-plain", nodes, appendix={"Mistakes": mistakes})
