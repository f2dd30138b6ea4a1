"""The confusion matrix of a detector, which has one more row and column for the background.

The matches within each class are settled first, and are the diagonal. The false positives and the
false negatives that are left are then matched with each other in the same way, whatever their
classes. Any box that is still alone is paired with the background.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..counts import Numbers
from .matching import match
from .sets import Detections, TrueBoxes


@dataclass(frozen=True, kw_only=True, eq=False)
class Confusions:
    """An entry for each kept detection, and for each true box that is paired with none.

    Classes are numbered from 0, and the background comes after the last.
    """

    background: int
    actual: Numbers
    predicted: Numbers
    # The index of the detection or, where the background was predicted, of the true box.
    boxes: Numbers

    @classmethod
    def of(
        cls,
        found: Detections,
        truth: TrueBoxes,
        *,
        tp: Numbers,
        fp: Numbers,
        fn: Numbers,
        iou: float,
        classes: int,
    ) -> "Confusions":
        """Take the indices of the detections that are right and wrong, and of the boxes missed."""
        wrong = replace(found.take(fp), label=np.zeros(len(fp), dtype=np.intp))
        missed = replace(truth.take(fn), label=np.zeros(len(fn), dtype=np.intp))
        partners = match(wrong, missed, [iou], [missed.is_ignored]).truth
        # A detection with no partner has the index -1, and so gets the value at the end.
        taken_for = np.append(truth.label[fn], classes)[partners]
        alone = np.delete(fn, partners[partners >= 0])
        return cls(
            background=classes,
            actual=np.concatenate([found.label[tp], taken_for, truth.label[alone]]),
            predicted=np.concatenate(
                [found.label[tp], found.label[fp], np.full(len(alone), classes)]
            ),
            boxes=np.concatenate([tp, fp, alone]),
        )

    @cached_property
    def matrix(self) -> Numbers:
        size = self.background + 1
        cells = self.actual.astype(np.int64) * size + self.predicted
        return np.bincount(cells, minlength=size * size).reshape(size, size)

    def boxes_in(self, actual: int, predicted: int) -> Numbers:
        return np.asarray(self.boxes[(self.actual == actual) & (self.predicted == predicted)])
