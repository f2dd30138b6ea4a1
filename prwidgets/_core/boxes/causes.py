"""Why a detection that matches no true box is a mistake."""

from typing import NamedTuple

import numpy as np

from ..counts import Numbers
from .sets import Detections, TrueBoxes, overlaps

# Where several apply, the first is the cause.
CAUSES = ("duplicate", "wrong class", "loose box", "background")
# Why a true box is not found.
TOO_LOW, MISSED = "scored too low", "missed"
# With less overlap than this, a detection is taken to be of something else. TIDE uses the same.
LEAST_LOOSE_IOU = 0.1


class Causes(NamedTuple):
    """Arrays with an entry for each detection."""

    # An index into CAUSES, or -1 if the detection is no mistake.
    cause: Numbers
    # For a wrong class, the class of the true box that it overlaps most. Otherwise -1.
    true_label: Numbers


def causes_of(found: Detections, truth: TrueBoxes, unmatched: Numbers, iou: float) -> Causes:
    causes = np.full(len(found), -1, dtype=np.int8)
    true_labels = np.full(len(found), -1, dtype=np.int32)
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
        others = np.flatnonzero(
            is_enough & (causes[pairs.detection] == CAUSES.index("wrong class"))
        )
        best_first = others[np.argsort(-pairs.iou[others], kind="stable")]
        detections, firsts = np.unique(pairs.detection[best_first], return_index=True)
        true_labels[detections] = truth.label[pairs.truth[best_first[firsts]]]
    return Causes(causes, true_labels)
