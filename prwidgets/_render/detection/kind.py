"""An object detector, as a kind of model."""

from functools import partial
from typing import Any

from ..._core.counts import Outcome
from ..._core.messages import counted
from ..._models.detection import DetectionEvaluation
from ..._models.detection.state import DetectionState
from ..comparison.kind import MODELS
from ..kind import Kind
from ..layout import Box, Builders, Part, row, stack
from ..members.dashboard import MembersLayout
from ..members.listing import MemberList
from ..members.record import members_record
from ..multiclass.matrix import refuse_two_class_options
from ..panel import Panel
from ..panels.heading import Heading, HeadingPanel
from ..panels.selecting import ROWS_TAB
from ..record import Record
from .controls import AllClassesSlider, OneThresholdCurve, OverlapPanel
from .images import ImagesPanel
from .matrix import box_matrix
from .rows import BoxRowsPanel
from .totals import TotalsPanel


class DetectionHeading(HeadingPanel[DetectionState]):
    """How many images and boxes there are, and which of them do not count."""

    def heading(self, state: DetectionState) -> Heading:
        boxes = state.boxes
        crowds = int(boxes.truth.is_crowd.sum())
        difficult = int(boxes.truth.is_ignored.sum()) - crowds
        facts = [
            counted(len(boxes.images), "image"),
            counted(len(boxes.truth) - crowds - difficult, "true box"),
            counted(len(boxes.found), "detection"),
            counted(len(boxes.labels), "class"),
        ]
        if crowds or difficult:
            ignored = {"crowd": crowds, "difficult object": difficult}
            regions = ", ".join(counted(count, noun) for noun, count in ignored.items() if count)
            within = counted(int(state.matching.is_ignored.sum()), "detection")
            facts.append(f"not counted: {regions}, and {within} in them")
        if any(boxes.left_out):
            true, found = boxes.left_out
            others = f"{counted(true, 'true box')} and {counted(found, 'detection')}"
            facts.append(f"left out: {others} of other classes")
        return Heading(state.name, facts, [])


def _dashboard(model: DetectionEvaluation) -> Box:
    part = partial(Part, model)
    layout = MembersLayout(model, first_tab="Classes")
    # A detector is nearly always deployed with one threshold.
    layout.form.fields["scope"] = "shared"
    rows = BoxRowsPanel()

    def list_cause(outcome: Outcome, cause: str) -> None:
        rows.show_cause(model, outcome, cause)
        layout.tab.choose(ROWS_TAB)

    builders: Builders = {
        "Classes": layout.listed,
        "Curves": lambda: row(part(OneThresholdCurve(layout.form)), layout.curves()),
        "Confusions": lambda: part(box_matrix(model._state, layout.tab)),
        ROWS_TAB: lambda: part(rows),
    }
    # With nothing to find there is no recall to draw a curve over.
    if model._state.boxes.truth.is_ignored.all():
        del builders["Curves"]
    tabbed = layout.tabs(builders, selection_tab=ROWS_TAB)
    controls = row(stack(part(AllClassesSlider()), is_wide=True), part(OverlapPanel()))
    totals = part(TotalsPanel(layout.members, list_cause))
    results = row(stack(part(ImagesPanel()), is_wide=True), totals)
    return Box("prw-explorer prw-plain", [part(DetectionHeading()), controls, results, tabbed])


def _record(state: DetectionState) -> Record:
    facts = {
        "Matching": "From the highest score down, a detection takes the free true box of its class "
        f"that it overlaps most, if that overlap (IoU) is at least {state.matching.iou!r}.",
        "Mistakes": TotalsPanel(MemberList(state)).causes_text(state).capitalize(),
        "Sampling": "Each image is taken as one independent observation.",
    }
    return members_record(state, DetectionHeading().heading(state), facts)


def _matrix(state: DetectionState, *, normalize: str | None, positive_first: bool) -> Panel[Any]:
    refuse_two_class_options(normalize, positive_first)
    return box_matrix(state)


def _summary(model: DetectionEvaluation) -> str:
    counts = model.counts
    return f"iou={model.iou!r}, tp={counts.tp:,}, fp={counts.fp:,}, fn={counts.fn:,}"


KINDS = [
    Kind(
        model=DetectionEvaluation,
        state=DetectionState,
        dashboard=_dashboard,
        record=_record,
        summary=_summary,
        panels={
            **{name: make for name, make in MODELS.panels.items() if name != "RocCurve"},
            "ConfusionMatrix": _matrix,
            "ImageBoxes": lambda state: ImagesPanel(),
            "RowTable": lambda state, **options: BoxRowsPanel(**options),
            "ThresholdSlider": lambda state: AllClassesSlider(),
        },
    )
]
