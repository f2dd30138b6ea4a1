"""The images with their boxes, a page at a time, the worst first."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ..._core.counts import Outcome
from ..._core.messages import counted, member_name
from ..._decisions.rules import LEADER, Control
from ..._models.detection.model import BoxLinks
from ..._models.detection.state import BoxId, DetectionState
from ..._models.model import Model
from ..._models.signals import Signal
from ..members.rows import CELLS
from ..palette import BOX_STYLES
from ..panel import Columns, Panel, Saved, Slots
from ..panels.pager import Pager
from ..pictures import Scene, ScenesPicture
from ..positions import Positions
from ..text.words import OUTCOME_NAMES
from .image_list import ImageList
from .scenes import scene_of

# How many images are on show in a notebook, and in a saved page.
_IN_A_PAGE = 2
_IN_A_FILE = 24


class OpenedImage(NamedTuple):
    """One image that is shown by itself, and the box to mark in it."""

    image: int
    box: BoxId | None
    # By this the page tells a new request from new markup for the same one.
    request: str


class ImagesPanel(Panel[DetectionState]):
    """A page of the images that pass a search and some filters, or one image by itself.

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
        self.images = ImageList()
        # What is on show in the list's place, if anything.
        self.opened: OpenedImage | None = None
        self._was_opened = Signal()
        self._may_show_images = may_show_images
        # The latest scenes, after the inputs that they were made from.
        self._scenes: tuple[object, list[Scene]] | None = None

    def take_model(self, model: Any) -> None:
        self._links: BoxLinks = model._box_links
        self._requests_seen = self._links.requests
        self.signals = [self._was_opened, self._links.changed]

    def keep_up_with(self, state: DetectionState) -> None:
        """Open the box that a table of rows has asked for."""
        super().keep_up_with(state)
        if self._links.requests != self._requests_seen and (box := self._links.opened):
            self._requests_seen = self._links.requests
            side = state.boxes.truth if box.is_true else state.boxes.found
            self.opened = OpenedImage(int(side.image[box.place]), box, f"row{self._requests_seen}")

    def open(self, image: int | None) -> None:
        self.opened = None if image is None else OpenedImage(image, None, f"image{image}")
        self._was_opened.send()

    def saved(self, model: Any, state: DetectionState, *, with_rows: bool) -> Saved:
        """Give a longer page. The images are the user's data, so they go in only with the rows."""
        longer = ImagesPanel(page_size=_IN_A_FILE, may_show_images=with_rows)
        longer.images.fill_in(self.images.fields)
        longer.opened = self.opened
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
    def _outcomes(self) -> list[Outcome]:
        return list(CELLS) if self.opened else self.images.outcomes

    def _span(self, state: DetectionState) -> slice:
        return self.pager.span(len(self.images.order(state)), self.images.fields)

    def rebuild_key(self, state: DetectionState) -> object:
        shown = self.opened or self.images.order(state)[self._span(state)].tolist()
        return shown, self.images.label, self._outcomes, state.matching

    def scenes(self, state: DetectionState) -> list[Scene]:
        key = self.rebuild_key(state)
        if self._scenes is None or self._scenes[0] != key:
            self._scenes = key, self._new_scenes(state)
        return self._scenes[1]

    def _new_scenes(self, state: DetectionState) -> list[Scene]:
        draw = partial(scene_of, state, may_show_image=self._may_show_images)
        if self.opened:
            scene = draw(self.opened.image, None, marked=self.opened.box)
            return [replace(scene, title=scene.title or "One image")]
        span = self._span(state)
        # A crowd is a region of many objects, in which detections are not judged.
        kinds = {*self._outcomes, "crowd"}
        if "tp" in kinds:
            # A true positive is drawn together with the true box that it found.
            kinds.add("found")
        scenes = []
        for rank, image in enumerate(self.images.order(state)[span].tolist(), span.start + 1):
            scene = draw(image, self.images.label)
            boxes = [box for box in scene.boxes if box.kind in kinds]
            scenes.append(replace(scene, title=scene.title or f"Rank {rank}", boxes=boxes))
        return scenes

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
        listed, span = len(self.images.order(state)), self._span(state)
        if self.pager.page_size == _IN_A_FILE:
            # A saved page has no form, so its pager says what the order is.
            return Pager.slots(span, listed, "images, worst first")
        among = len(state.boxes.images) if self.images.fields["search"].strip() else None
        stale = "visible" if self.images.is_out_of_date(state) else "hidden"
        return self.images.fields | Pager.slots(span, listed, "images", among) | {"stale": stale}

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
            "opened": self.opened,
            "has_names": self._may_show_images,
        }

    def act(
        self, model: Model[DetectionState], state: DetectionState, action: str, value: Any
    ) -> None:
        if action == "form":
            self.images.fill_in(value)
        elif action == "sort":
            self.images.sort_again()
            self.pager.page = 0
        elif action == "close":
            self.open(None)
        else:
            self.pager.turn(int(value))

    def describe(self, state: DetectionState) -> str:
        if self.opened:
            (scene,) = self.picture(state).scenes
            return scene.title
        totals = (f"{each}={self.images.by_image(state, each).sum():,}" for each in self._outcomes)
        return f"{counted(len(self.images.fresh_order(state)), 'image')}, {', '.join(totals)}"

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
        images = 1 if self.opened else len(self.images.order(state))
        note = f"These are {len(scenes)} of {images:,} images, the worst first."
        return ScenesPicture(scenes=scenes, notes=[note] if len(scenes) < images else [])
