"""The dashboard of search results."""

from dataclasses import replace
from functools import partial

from ..._core.ranking_metrics import find_ranking_metric
from ..._models.ranking import RankingEvaluation
from ..._models.ranking.state import RankingState
from ..layout import MOST_STEPS, Box, Builders, Node, Part, Steps, row, stack, tabs
from .cutoff import CutoffPanel, QueryPanel, RankingHeading, query_options, query_value
from .means import CutoffCurvePanel, RankingReadoutPanel
from .ranks import RanksPanel
from .tables import MistakesPanel, QueriesPanel, ResultsPanel, worst_queries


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
        builders["Queries"] = lambda: part(QueriesPanel())
        choosing: list[Node] = [part(QueryPanel()), _ranks(model)]
        top.append(Box("prw-stack", choosing, steps=partial(_steps, model)))
    else:
        top.append(_ranks(model))
    mistakes = stack(part(MistakesPanel(is_in_top=True)), part(MistakesPanel(is_in_top=False)))
    nodes = [*top, tabs(model, builders)]
    return Box("prw-explorer prw-plain", nodes, appendix={"Mistakes": mistakes})


def _ranks(model: RankingEvaluation, pinned: RankingState | None = None) -> Box:
    part = partial(Part, model, pinned=pinned)
    ranks = stack(part(CutoffPanel()), part(RanksPanel()), is_wide=True)
    return row(ranks, part(RankingReadoutPanel(("precision", "recall", "f1", "ndcg"))))


def _steps(model: RankingEvaluation) -> Steps:
    """Offer the first queries, and those that were served worst."""
    state = model._state
    queries, shown = state.data.queries, query_value(state)
    (precisions,) = state.by_query([find_ranking_metric("average_precision")])
    indices = {*range(len(queries))[:MOST_STEPS], *worst_queries(precisions, MOST_STEPS).tolist()}
    names = query_options(state, sorted(indices | {state.query_index or 0}))

    def build(value: str) -> Box:
        return _ranks(model, replace(state, selection=queries[int(value)] if value else None))

    return Steps(names, build, len(queries) + 1, shown)
