"""Search results, as a kind of model."""

from dataclasses import replace
from functools import partial

from ..._core.messages import counted, member_name
from ..._core.metrics.table import DEFAULT_NAMES
from ..._core.ranking_metrics import find_ranking_metric
from ..._models.ranking import RankingEvaluation
from ..._models.ranking.state import RankingState
from ..kind import Kind, inside_of_repr
from ..layout import MOST_STEPS, Box, Builders, Node, Part, Steps, row, stack, tabs
from ..panels.readouts import Readout
from ..positions import Positions
from ..record import Record, Section
from ..text.caveats import data_caveats
from .cutoff import CutoffPanel, QueryPanel, RankingHeading, query_options, query_value
from .means import CutoffCurvePanel, RankingReadoutPanel
from .ranks import RanksPanel
from .tables import MistakesPanel, QueriesPanel, ResultsPanel, worst_queries

_RECORDED = (*DEFAULT_NAMES, "ndcg", "average_precision", "reciprocal_rank")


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
    queries = state.data.queries
    shown = query_value(state)
    (precisions,) = state.by_query([find_ranking_metric("average_precision")])
    indices = {*range(len(queries))[:MOST_STEPS], *worst_queries(precisions, MOST_STEPS).tolist()}
    names = query_options(state, sorted(indices | {state.query_index or 0}))

    def build(value: str) -> Box:
        return _ranks(model, replace(state, selection=queries[int(value)] if value else None))

    return Steps(names, build, len(queries) + 1, shown)


def _record(state: RankingState) -> Record:
    """Describe all the queries, and then the one on show, if one is."""
    heading = RankingHeading().heading(state)
    whole = replace(state, selection=None)
    facts = {"Rule": f"Retrieve the top {state.k:,} results", "Data": ", ".join(heading.facts)}
    notes = heading.hints + data_caveats(state.data.dropped, is_weighted=False)
    has_several = len(state.data.queries) > 1
    title = f"The mean of all {len(state.data.queries):,} queries" if has_several else ""
    sections = [Section.of(title, facts, notes, _readouts(whole))]
    if has_several and state.query_index is not None:
        results, (relevant,) = state.data.lengths[state.query_index], state.lists.relevant
        size = f"{counted(int(results), 'result')}, {relevant:,} relevant"
        title = f"The query {member_name(state.selection)}"
        sections.append(Section.of(title, {"Data": size}, readouts=_readouts(state)))
    return Record(state.data.name, sections)


def _readouts(state: RankingState) -> list[Readout]:
    return RankingReadoutPanel(_RECORDED).readouts(state, Positions(state))


KINDS = [
    Kind(
        model=RankingEvaluation,
        state=RankingState,
        dashboard=ranking_dashboard,
        record=_record,
        summary=inside_of_repr,
        panels={
            "RowTable": lambda state, **options: ResultsPanel(**options),
            "ThresholdSlider": lambda state: CutoffPanel(),
        },
    )
]
