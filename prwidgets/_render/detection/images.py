"""The images with their boxes, a page at a time, the worst first."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from ..._core.counts import Numbers, Outcome
from ..._core.messages import counted, member_name
from ..._decisions.rules import LEADER, Control
from ..._models.detection.state import DetectionState
from ..._models.model import Model
from ..members.rows import CELLS
from ..palette import BOX_STYLES
from ..panel import Columns, Panel, Saved, Slots
from ..panels.pager import Pager
from ..pictures import Scene, ScenesPicture
from ..positions import Positions
from ..text.words import OUTCOME_NAMES
from .scenes import scene_of

# How many images are on show in a notebook, and in a saved page.
_IN_A_PAGE = 2
_IN_A_FILE = 24


class ImagesPanel(Panel[DetectionState]):
    """A page of images, with a menu to filter by class and one to filter by outcome.

    A scene is one image with its boxes. The markup holds every box of a scene, whatever its score,
    and player/boxes.js shows or hides each as the thresholds move. So the panel's controls are the
    thresholds of the classes on this page, and its slots are only their positions.
    """

    template = "images"
    styles = ("form", "rows", "boxes")
    is_drawing = True
    has_independent_controls = True
    has_numbered_controls = True

    def __init__(self, *, page_size: int = _IN_A_PAGE, may_show_images: bool = True) -> None:
        self.pager = Pager(page_size)
        # The values of the two menus: the index of a class, and an outcome. "" stands for all.
        self.filters = {"label": "", "outcome": ""}
        self._may_show_images = may_show_images
        # Two caches. Each holds the inputs that it was worked out from, and then its value.
        self._order: tuple[object, Numbers] | None = None
        self._scenes: tuple[object, list[Scene]] | None = None

    def saved(self, model: Any, state: DetectionState, *, with_rows: bool) -> Saved:
        """Give a longer page. The images are the user's data, so they go in only with the rows."""
        longer = ImagesPanel(page_size=_IN_A_FILE, may_show_images=with_rows)
        longer.filters = self.filters
        if not with_rows:
            disclosure = "It holds the boxes and scores of some images, but no image or its name."
            return Saved(longer, disclosure=disclosure)
        scenes = longer.scenes(state)
        blank = [scene for scene in scenes if not scene.address]
        warning = ""
        if blank and state.images is not None:
            warning = f"{len(blank)} of {len(scenes)} images did not load. {blank[0].notes[0]}"
        disclosure = "It holds some images, with their names, boxes and scores."
        return Saved(longer, disclosure=disclosure, warning=warning)

    @property
    def _label(self) -> int | None:
        return int(self.filters["label"]) if self.filters["label"] else None

    @property
    def _outcomes(self) -> list[Outcome]:
        return [outcome for outcome in CELLS if self.filters["outcome"] in ("", outcome)]

    def _worst_first(self, state: DetectionState) -> Numbers:
        """Give the indices of the images that pass the filters, with the most mistakes first.

        They are sorted again when the user asks, or when Python sets a threshold, which raises the
        revision. A drag never sorts them, or the image being watched would jump away.
        """
        inputs = tuple(self.filters.values()), state.matching, state.revision
        if self._order is None or self._order[0] != inputs:
            self._order = inputs, self._sorted_images(state)
        return self._order[1]

    def _sorted_images(self, state: DetectionState) -> Numbers:
        counts = {outcome: self._by_image(state, outcome) for outcome in self._outcomes}
        # If only true positives are asked for, there are no mistakes to sort by.
        sorted_by = [outcome for outcome in counts if outcome != "tp" or len(counts) == 1]
        order = np.argsort(
            -np.sum([counts[outcome] for outcome in sorted_by], axis=0), kind="stable"
        )
        if not any(self.filters.values()):
            return order
        boxes_in_order = np.sum(list(counts.values()), axis=0).take(order)
        return order.compress(boxes_in_order > 0)

    def _by_image(self, state: DetectionState, outcome: Outcome) -> Numbers:
        """Count each image's boxes that have an outcome and are of the chosen class."""
        boxes = state.boxes.truth if outcome == "fn" else state.boxes.found
        indices = state.indices(outcome)
        if self._label is not None:
            indices = indices[boxes.label[indices] == self._label]
        return np.bincount(boxes.image[indices], minlength=len(state.boxes.images))

    def _span(self, state: DetectionState) -> slice:
        return self.pager.span(len(self._worst_first(state)), tuple(self.filters.values()))

    def rebuild_key(self, state: DetectionState) -> object:
        images = self._worst_first(state)[self._span(state)].tolist()
        return images, tuple(self.filters.values()), state.matching

    def scenes(self, state: DetectionState) -> list[Scene]:
        if self._scenes is None or self._scenes[0] != self.rebuild_key(state):
            span = self._span(state)
            # A crowd is a region of many objects, in which detections are not judged.
            kinds = {*self._outcomes, "crowd"}
            if "tp" in kinds:
                # A true positive is drawn together with the true box that it found.
                kinds.add("found")
            scenes = []
            for rank, image in enumerate(self._worst_first(state)[span].tolist(), span.start + 1):
                scene = scene_of(state, image, self._label, may_show_image=self._may_show_images)
                boxes = [box for box in scene.boxes if box.kind in kinds]
                scenes.append(replace(scene, title=scene.title or f"Rank {rank}", boxes=boxes))
            self._scenes = self.rebuild_key(state), scenes
        return self._scenes[1]

    def _labels(self, state: DetectionState) -> list[int]:
        """Give the indices of the classes that have a box on this page."""
        return sorted({box.label for scene in self.scenes(state) for box in scene.boxes})

    def controls(self, state: DetectionState) -> list[Control]:
        return [
            *(state.control_of(state.boxes.labels[index]) for index in self._labels(state)),
            LEADER,
        ]

    def slots_by_position(self, state: DetectionState, positions: Positions) -> Columns:
        """Give every control's position or, for one control's table, all of that one's stops.

        The player reads a table's stops from the slot "position", which a frame does not use.
        """
        columns: Columns = {}
        for index, control in enumerate(self.controls(state)):
            if positions.moving in (None, control):
                columns[f"position{index}"] = columns["position"] = positions.texts(control)
        return columns

    def kernel_slots(self, state: DetectionState) -> Slots:
        # A saved page has no button for sorting, so its pager says what the order is.
        is_saved = self.pager.page_size == _IN_A_FILE
        noun = "images, worst first" if is_saved else "images"
        return self.filters | Pager.slots(self._span(state), len(self._worst_first(state)), noun)

    def context(self, state: DetectionState) -> dict[str, Any]:
        scenes = self.scenes(state)
        names = map(member_name, state.members)
        kinds = {box.kind for scene in scenes for box in scene.boxes}
        return {
            "scenes": scenes,
            "thresholds": [member.threshold for member in state.members.values()],
            "places": {label: index for index, label in enumerate(self._labels(state))},
            "classes": {"": "every class"} | {str(index): name for index, name in enumerate(names)},
            "outcomes": {"": "every outcome"}
            | {outcome: OUTCOME_NAMES[outcome] for outcome in CELLS},
            "cells": self._outcomes,
            "kinds": {kind: name for kind, (name, *_) in BOX_STYLES.items() if kind in kinds},
            "is_paged": len(state.boxes.images) > 1,
            "page_size": _IN_A_PAGE,
        }

    def act(
        self, model: Model[DetectionState], state: DetectionState, action: str, value: Any
    ) -> None:
        if action == "form":
            self.filters = self.filters | value
        elif action == "sort":
            self._order, self.pager.page = None, 0
        else:
            self.pager.turn(int(value))

    def describe(self, state: DetectionState) -> str:
        totals = (
            f"{outcome}={self._by_image(state, outcome).sum():,}" for outcome in self._outcomes
        )
        return f"{counted(len(self._worst_first(state)), 'image')}, {', '.join(totals)}"

    def picture(self, state: DetectionState) -> ScenesPicture:
        thresholds = list(state.thresholds.values())
        scenes = []
        for scene in self.scenes(state)[:_IN_A_PAGE]:
            boxes = [box for box in scene.boxes if box.shows_at(thresholds[box.label])]
            kinds = Counter(box.kind for box in boxes)
            counts = ", ".join(
                counted(kinds[outcome], BOX_STYLES[outcome][0]) for outcome in self._outcomes
            )
            scenes.append(replace(scene, title=f"{scene.title}: {counts}", boxes=boxes))
        images = len(self._worst_first(state))
        note = f"These are {len(scenes)} of {images:,} images, the worst first."
        return ScenesPicture(scenes=scenes, notes=[note] if len(scenes) < images else [])
