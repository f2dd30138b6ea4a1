"""Why a detection that matches no true box is a mistake."""

import numpy as np

from ..counts import Numbers
from .sets import Detections, TrueBoxes, overlaps

# Where several apply, the first is the cause.
CAUSES = ("duplicate", "wrong class", "loose box", "background")
# Why a true box is not found.
TOO_LOW, MISSED = "scored too low", "missed"
# With less overlap than this, a detection is taken to be of something else. TIDE uses the same.
LEAST_LOOSE_IOU = 0.1


def causes_of(found: Detections, truth: TrueBoxes, unmatched: Numbers, iou: float) -> Numbers:
    """Give each detection an index into CAUSES, or -1 if it is not among the unmatched ones."""
    causes = np.full(len(found), -1, dtype=np.int8)
    causes[unmatched] = CAUSES.index("background")
    least = min(iou, LEAST_LOOSE_IOU)
    for pairs in overlaps(found, truth, unmatched, least, within_class=False):
        is_same_class = found.label[pairs.detection] == truth.label[pairs.truth]
        is_object = ~truth.is_crowd[pairs.truth]
        is_enough = pairs.iou >= iou
        for cause, applies in (
            ("loose box", is_same_class & is_object),
            ("wrong class", is_enough),
            ("duplicate", is_same_class & is_enough),
        ):
            causes[pairs.detection[applies]] = CAUSES.index(cause)
    return causes
