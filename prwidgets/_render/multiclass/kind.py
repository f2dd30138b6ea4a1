"""An evaluation with many classes, as a kind of model."""

from ..._models.multiclass import MulticlassEvaluation
from ..._models.multiclass.state import MulticlassState
from ..kind import Kind, inside_of_repr
from ..positions import Positions
from ..record import Record, Section
from ..text.caveats import data_caveats
from .answers import AbstentionPanel, ClassesHeading, ClassReadoutPanel
from .dashboard import multiclass_dashboard
from .matrix import CellsPanel, class_matrix, refuse_two_class_options
from .report import ClassReportPanel
from .rows import CellRowsPanel


def _record(state: MulticlassState) -> Record:
    facts = {
        "Rule": f"Answer with the top-scoring class when its score ≥ {state.threshold!r}",
        "Data": ", in ".join(ClassesHeading().heading(state).facts),
    }
    if state.threshold is None:
        facts["Rule"] = "The answers were given, so there is no threshold"
    notes = data_caveats(state.data.dropped, state.data.weights is not None)
    if state.data.weights is not None:
        notes.append("With many classes and weights, no confidence intervals are given")
    readouts = ClassReadoutPanel().readouts(state, Positions(state))
    return Record(state.data.name, [Section.of("", facts, notes, readouts)])


def _matrix(state: MulticlassState, *, normalize: str | None, positive_first: bool) -> CellsPanel:
    refuse_two_class_options(normalize, positive_first)
    return class_matrix(state.data)


KINDS = [
    Kind(
        model=MulticlassEvaluation,
        state=MulticlassState,
        dashboard=multiclass_dashboard,
        record=_record,
        summary=inside_of_repr,
        panels={
            "ClassificationReport": lambda state: ClassReportPanel(),
            "ConfusionMatrix": _matrix,
            "RowTable": lambda state, **options: CellRowsPanel(**options),
            "ThresholdSlider": lambda state: AbstentionPanel(),
        },
    )
]
