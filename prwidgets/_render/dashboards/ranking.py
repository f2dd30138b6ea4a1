"""The dashboard of search results."""

from collections.abc import Callable
from functools import partial

from ..._models.ranking import RankingEvaluation
from ..layout import Box, Node, Part, Tabbed, row, stack
from ..panels.ranking.cutoff import CutoffPanel, QueryPanel, RankingHeading
from ..panels.ranking.means import CutoffCurvePanel, RankingReadoutPanel
from ..panels.ranking.ranks import RanksPanel
from ..panels.ranking.tables import QueriesPanel, ResultsPanel


def ranking_dashboard(model: RankingEvaluation) -> Box:
    part = partial(Part, model)
    top: list[Node] = [part(RankingHeading())]
    tabs: dict[str, Callable[[], Node]] = {
        "Curves": lambda: row(
            stack(part(CutoffCurvePanel()), is_wide=True),
            part(RankingReadoutPanel(("average_precision", "r_precision", "reciprocal_rank"))),
        ),
        "Results": lambda: part(ResultsPanel()),
    }
    if len(model._snapshot.sample.queries) > 1:
        top.append(part(QueryPanel()))
        tabs["Queries"] = lambda: part(QueriesPanel())
    ranks = stack(part(CutoffPanel()), part(RanksPanel()), is_wide=True)
    top.append(row(ranks, part(RankingReadoutPanel(("precision", "recall", "f1", "ndcg")))))
    return Box("prw-explorer prw-plain", [*top, Tabbed(model, tabs)])
