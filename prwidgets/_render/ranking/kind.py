"""Search results, as a kind of model."""

from ..._core.metrics.table import DEFAULT_NAMES
from ..._core.spelling import member_name
from ..._models.ranking import RankingEvaluation
from ..._models.ranking.state import RankingState
from ..kind import Kind, inside_of_repr
from ..positions import Positions
from ..record import Record, Section
from ..text.caveats import data_caveats
from .cutoff import CutoffPanel, RankingHeading
from .dashboard import ranking_dashboard
from .means import RankingReadoutPanel
from .tables import ResultsPanel

_RECORDED = (*DEFAULT_NAMES, "ndcg", "average_precision", "reciprocal_rank")


def _record(state: RankingState) -> Record:
    heading = RankingHeading().heading(state)
    facts = {
        "Rule": f"Retrieve the top {state.k:,} results",
        "Data": ", ".join(heading.facts),
        "Query": "" if state.selection is None else member_name(state.selection),
    }
    notes = heading.hints + data_caveats(state.data.dropped, is_weighted=False)
    readouts = RankingReadoutPanel(_RECORDED).readouts(state, Positions(state))
    return Record(state.data.name, [Section.of("", facts, notes, readouts)])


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
