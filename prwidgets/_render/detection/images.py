"""The images with their boxes, a page at a time, the worst first."""

from collections import Counter
from copy import copy
from dataclasses import replace
from typing import Any, Self

import numpy as np

from ..._core.counts import Numbers, Outcome
from ..._core.spelling import member_name
from ..._decisions.rules import LEADER, Control
from ..._models.detection.state import DetectionState
from ..._models.model import Model
from ..members.rows import CELLS
from ..palette import BOX_STYLES
from ..panel import Columns, Panel, Slots
from ..panels.pager import Pager
from ..pictures import Scene, ScenesPicture
from ..positions import Positions
from ..text.numerals import plural
from ..text.words import OUTCOME_NAMES
from .scenes import scene_of

_IN_A_PAGE, _IN_A_FILE = 2, 24


class ImagesPanel(Panel[DetectionState]):
    """Every box is in the markup, and player/boxes.js shows those that the thresholds call for."""

    template = "images"
    styles = ("form", "rows", "boxes")
    is_drawing = True
    has_independent_controls = True
    has_numbered_controls = True
    disclosure = "It holds some images, with their names, boxes and scores."

    def __init__(self) -> None:
        self.pager, self.fields = Pager(_IN_A_PAGE), {"label": "", "outcome": ""}
        self._may_show_images = True
        # The latest order and scenes, each with what it was made for.
        self._order: tuple[object, Numbers] | None = None
        self._scenes: tuple[object, list[Scene]] | None = None

    def for_file(self) -> Self:
        longer = copy(self)
        longer.pager, longer._order = Pager(_IN_A_FILE), None
        return longer

    def warning_on_saving(self, state: DetectionState) -> str:
        scenes = self.scenes(state)
        blank = [scene for scene in scenes if not scene.address]
        if blank and self._may_show_images and state.images is not None:
            return f"{len(blank)} of {len(scenes)} images did not load. {blank[0].notes[0]}"
        return ""

    def without_rows(self) -> Self:
        blank = copy(self)
        blank._may_show_images, blank._scenes = False, None
        blank.disclosure = "It holds the boxes and scores of some images, but no image or its name."
        return blank

    @property
    def _label(self) -> int | None:
        return int(self.fields["label"]) if self.fields["label"] else None

    @property
    def _cells(self) -> list[Outcome]:
        return [cell for cell in CELLS if self.fields["outcome"] in ("", cell)]

    def _worst_first(self, state: DetectionState) -> Numbers:
        """Sort the images when the user asks, or Python moves a threshold, but never in a drag."""
        asked = tuple(self.fields.values()), state.matching, state.revision
        if self._order is None or self._order[0] != asked:
            counts = {cell: self._by_image(state, cell) for cell in self._cells}
            faults = sum(each for cell, each in counts.items() if cell != "tp" or len(counts) == 1)
            order = np.argsort(-faults, kind="stable")
            is_listed = np.sum(list(counts.values()), axis=0)[order] > 0
            self._order = asked, order[is_listed] if any(self.fields.values()) else order
        return self._order[1]

    def _by_image(self, state: DetectionState, cell: Outcome) -> Numbers:
        side, indices = (
            state.boxes.truth if cell == "fn" else state.boxes.found,
            state.indices(cell),
        )
        if self._label is not None:
            indices = indices[side.label[indices] == self._label]
        return np.bincount(side.image[indices], minlength=len(state.boxes.images))

    def _span(self, state: DetectionState) -> slice:
        return self.pager.span(len(self._worst_first(state)), tuple(self.fields.values()))

    def rebuild_key(self, state: DetectionState) -> object:
        images = self._worst_first(state)[self._span(state)].tolist()
        return images, tuple(self.fields.values()), state.matching

    def scenes(self, state: DetectionState) -> list[Scene]:
        if self._scenes is None or self._scenes[0] != self.rebuild_key(state):
            span, scenes = self._span(state), []
            kinds = {*self._cells, "crowd", *["found"] * ("tp" in self._cells)}
            for rank, image in enumerate(self._worst_first(state)[span].tolist(), span.start + 1):
                scene = scene_of(state, image, self._label, may_show_image=self._may_show_images)
                boxes = [box for box in scene.boxes if box.kind in kinds]
                scenes.append(replace(scene, title=scene.title or f"Rank {rank}", boxes=boxes))
            self._scenes = self.rebuild_key(state), scenes
        return self._scenes[1]

    def _labels(self, state: DetectionState) -> list[int]:
        return sorted({box.label for scene in self.scenes(state) for box in scene.boxes})

    def controls(self, state: DetectionState) -> list[Control]:
        return [*(state.control_of(state.boxes.labels[at]) for at in self._labels(state)), LEADER]

    def slots_by_position(self, state: DetectionState, positions: Positions) -> Columns:
        columns: Columns = {}
        for at, control in enumerate(self.controls(state)):
            if positions.moving in (None, control):
                columns[f"position{at}"] = columns["position"] = positions.texts(control)
        return columns

    def kernel_slots(self, state: DetectionState) -> Slots:
        noun = "images" if self.pager.page_size == _IN_A_PAGE else "images, worst first"
        return self.fields | Pager.slots(self._span(state), len(self._worst_first(state)), noun)

    def context(self, state: DetectionState) -> dict[str, Any]:
        scenes, names = self.scenes(state), map(member_name, state.members)
        kinds = {box.kind for scene in scenes for box in scene.boxes}
        return {
            "scenes": scenes,
            "thresholds": [member.threshold for member in state.members.values()],
            "places": {label: at for at, label in enumerate(self._labels(state))},
            "classes": {"": "every class"} | {str(at): name for at, name in enumerate(names)},
            "outcomes": {"": "every outcome"} | {cell: OUTCOME_NAMES[cell] for cell in CELLS},
            "cells": self._cells,
            "kinds": {kind: name for kind, (name, *_) in BOX_STYLES.items() if kind in kinds},
            "is_paged": len(state.boxes.images) > 1,
            "page_size": _IN_A_PAGE,
        }

    def act(
        self, model: Model[DetectionState], state: DetectionState, action: str, value: Any
    ) -> None:
        if action == "form":
            self.fields = self.fields | value
        elif action == "sort":
            self._order, self.pager.page = None, 0
        else:
            self.pager.turn(int(value))

    def describe(self, state: DetectionState) -> str:
        totals = (f"{cell}={self._by_image(state, cell).sum():,}" for cell in self._cells)
        return f"{plural(len(self._worst_first(state)), 'image')}, {', '.join(totals)}"

    def picture(self, state: DetectionState) -> ScenesPicture:
        thresholds, scenes = [state.rule.positions[state.control_of(k)] for k in state.members], []
        for scene in self.scenes(state)[:_IN_A_PAGE]:
            boxes = [box for box in scene.boxes if box.shows_at(thresholds[box.label])]
            kinds = Counter(box.kind for box in boxes)
            counts = ", ".join(plural(kinds[cell], BOX_STYLES[cell][0]) for cell in self._cells)
            scenes.append(replace(scene, title=f"{scene.title}: {counts}", boxes=boxes))
        images = len(self._worst_first(state))
        note = f"These are {len(scenes)} of {images:,} images, the worst first."
        return ScenesPicture(scenes=scenes, notes=[note] * (len(scenes) < images))
