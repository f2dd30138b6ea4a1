"""Which of a detector's images are listed, and in what order."""

import numpy as np

from ..._core.counts import Mask, Numbers, Outcome
from ..._models.detection.state import DetectionState
from ..members.rows import CELLS


class ImageList:
    """The images that pass a search and two filters, those with the most mistakes first.

    They keep their order while a threshold or the overlap moves, or the image that is being
    watched would jump away.
    """

    def __init__(self) -> None:
        # The fields of the form. `label` is the index of a class, and "" stands for all.
        self.fields = {"label": "", "outcome": "", "search": ""}
        self._kept: Numbers | None = None
        # The order that is right at present, after the state that it was worked out for.
        self._fresh: tuple[DetectionState, Numbers] | None = None

    @property
    def label(self) -> int | None:
        return int(self.fields["label"]) if self.fields["label"] else None

    @property
    def outcomes(self) -> list[Outcome]:
        return [outcome for outcome in CELLS if self.fields["outcome"] in ("", outcome)]

    def fill_in(self, fields: dict[str, str]) -> None:
        self.fields = self.fields | fields
        self._kept = self._fresh = None

    def sort_again(self) -> None:
        self._kept = None

    def order(self, state: DetectionState) -> Numbers:
        """Give the indices of the images. An empty list has nothing to keep in place."""
        if self._kept is None or not len(self._kept):
            self._kept = self.fresh_order(state)
        return self._kept

    def is_out_of_date(self, state: DetectionState) -> bool:
        return not np.array_equal(self.order(state), self.fresh_order(state))

    def fresh_order(self, state: DetectionState) -> Numbers:
        if self._fresh is None or self._fresh[0] is not state:
            self._fresh = state, self._sorted(state)
        return self._fresh[1]

    def _sorted(self, state: DetectionState) -> Numbers:
        counts = {outcome: self.by_image(state, outcome) for outcome in self.outcomes}
        # If only true positives are asked for, there are no mistakes to sort by.
        sorted_by = [outcome for outcome in counts if outcome != "tp" or len(counts) == 1]
        mistakes = np.sum([counts[outcome] for outcome in sorted_by], axis=0)
        order = np.argsort(-mistakes, kind="stable")
        is_listed = self._is_searched_for(state)
        if self.fields["label"] or self.fields["outcome"]:
            is_listed &= np.sum(list(counts.values()), axis=0) > 0
        return order.compress(is_listed[order])

    def _is_searched_for(self, state: DetectionState) -> Mask:
        """Look for the text within each image's name, and as the whole of its id."""
        boxes = state.boxes
        if not (text := self.fields["search"].strip().casefold()):
            return np.ones(len(boxes.images), dtype=bool)
        images = zip(boxes.image_names, boxes.images, strict=True)
        return np.array([text in str(name).casefold() or text == str(id_) for name, id_ in images])

    def by_image(self, state: DetectionState, outcome: Outcome) -> Numbers:
        """Count each image's boxes that have an outcome and are of the chosen class."""
        boxes = state.boxes.truth if outcome == "fn" else state.boxes.found
        indices = state.indices(outcome)
        if self.label is not None:
            indices = indices[boxes.label[indices] == self.label]
        return np.bincount(boxes.image[indices], minlength=len(state.boxes.images))
