"""An object detector, as a kind of model."""

from functools import partial

from ..._core.messages import counted
from ..._models.detection import DetectionEvaluation
from ..._models.detection.state import DetectionState
from ..comparison.kind import MODELS
from ..kind import Kind
from ..layout import Box, Builders, Part, row, stack
from ..members.dashboard import MembersLayout
from ..members.listing import MemberList
from ..members.record import members_record
from ..panels.heading import Heading, HeadingPanel
from ..panels.selecting import ROWS_TAB
from ..record import Record
from .controls import AllClassesSlider, OneThresholdCurve, OverlapPanel
from .images import ImagesPanel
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
        return Heading(state.name, facts, [])


def _dashboard(model: DetectionEvaluation) -> Box:
    part = partial(Part, model)
    layout = MembersLayout(model, first_tab="Classes")
    builders: Builders = {
        "Classes": layout.listed,
        "Curves": lambda: row(part(OneThresholdCurve()), layout.curves()),
        ROWS_TAB: lambda: part(BoxRowsPanel()),
    }
    # With nothing to find there is no recall to draw a curve over.
    if model._state.boxes.truth.is_ignored.all():
        del builders["Curves"]
    tabbed = layout.tabs(builders)
    controls = row(stack(part(AllClassesSlider()), is_wide=True), part(OverlapPanel()))
    results = row(stack(part(ImagesPanel()), is_wide=True), part(TotalsPanel(layout.members)))
    return Box("prw-explorer prw-plain", [part(DetectionHeading()), controls, results, tabbed])


def _record(state: DetectionState) -> Record:
    facts = {
        "Matching": "From the highest score down, a detection takes the free true box of its class "
        f"that it overlaps most, if that overlap (IoU) is at least {state.matching.iou!r}.",
        "Mistakes": TotalsPanel(MemberList(state)).causes_text(state).capitalize(),
        "Sampling": "Each image is taken as one independent observation.",
    }
    return members_record(state, DetectionHeading().heading(state), facts)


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
            "ImageBoxes": lambda state: ImagesPanel(),
            "RowTable": lambda state, **options: BoxRowsPanel(**options),
            "ThresholdSlider": lambda state: AllClassesSlider(),
        },
    )
]
