"""Search results, as a kind of model."""

from dataclasses import replace

from ..._core.metrics.table import DEFAULT_NAMES
from ..._core.spelling import member_name
from ..._models.ranking import RankingEvaluation
from ..._models.ranking.state import RankingState
from ..kind import Kind, inside_of_repr
from ..panels.readouts import Readout
from ..positions import Positions
from ..record import Record, Section
from ..text.caveats import data_caveats
from ..text.numerals import plural
from .cutoff import CutoffPanel, RankingHeading
from .dashboard import ranking_dashboard
from .means import RankingReadoutPanel
from .tables import ResultsPanel

_RECORDED = (*DEFAULT_NAMES, "ndcg", "average_precision", "reciprocal_rank")


def _record(state: RankingState) -> Record:
    """Describe all the queries, and then the one on show, if one is."""
    heading, whole = RankingHeading().heading(state), replace(state, selection=None)
    facts = {"Rule": f"Retrieve the top {state.k:,} results", "Data": ", ".join(heading.facts)}
    notes = heading.hints + data_caveats(state.data.dropped, is_weighted=False)
    has_several = len(state.data.queries) > 1
    title = f"The mean of all {len(state.data.queries):,} queries" if has_several else ""
    sections = [Section.of(title, facts, notes, _readouts(whole))]
    if has_several and state.query_index is not None:
        results, (relevant,) = state.data.lengths[state.query_index], state.lists.relevant
        size = f"{plural(int(results), 'result')}, {relevant:,} relevant"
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
