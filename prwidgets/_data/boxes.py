"""The data of a detector: its boxes and the true ones, and how they match at one overlap."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import PureWindowsPath
from typing import Any, Self

import numpy as np
import pandas as pd

from .._core.boxes.causes import Causes, causes_of
from .._core.boxes.coco import coco_figures
from .._core.boxes.matching import match
from .._core.boxes.sets import Detections, TrueBoxes
from .._core.grouping import indices_by_code
from .._core.messages import did_you_mean
from .columns.table import Table
from .labels import Classes
from .matches import MatchData
from .rows import Rows
from .source_rows import SourceRows
from .two_classes import ScoresAlone, TwoClassData


@dataclass(frozen=True, kw_only=True, eq=False)
class BoxData:
    """Both sides, as arrays and as the tables that `rows` gives rows of."""

    truth: TrueBoxes
    found: Detections
    true_table: pd.DataFrame
    found_table: pd.DataFrame
    # What the user calls each image and each class, by its number.
    images: list[Any]
    labels: list[Any]
    files: Mapping[Any, str]
    shapes: Mapping[Any, tuple[float, float]]
    # How many true boxes and detections were of classes that the user did not pick.
    left_out: tuple[int, int] = (0, 0)

    @cached_property
    def all_scores(self) -> TwoClassData:
        return ScoresAlone(classes=Classes(1, 0), name=None, scores=self.found.score)

    def coco_figures(self, cap: int) -> dict[str, float]:
        if cap not in self._figures_by_cap:
            sizes = len(self.images), len(self.labels)
            self._figures_by_cap[cap] = coco_figures(self.found, self.truth, *sizes, cap)
        return self._figures_by_cap[cap]

    @cached_property
    def _figures_by_cap(self) -> dict[int, dict[str, float]]:
        return {}

    @cached_property
    def image_names(self) -> list[Any]:
        """Each image's file name or, if it has none, its id."""
        return [self.files.get(image, image) for image in self.images]

    def image_index(self, given: object) -> int:
        """Find an image by its id, or by its file's name with or without the folders."""
        for names in (self.images, self.image_names):
            if given in names:
                return names.index(given)
        short_names = [PureWindowsPath(str(name)).name for name in self.image_names]
        if short_names.count(str(given)) == 1:
            return short_names.index(str(given))
        fault = (
            "several images have that name"
            if given in short_names
            else "no image has that id or name"
        )
        raise ValueError(
            f"image is {given!r}, but {fault}. Pass an image's id or its file name, such as "
            f"{self.image_names[0]!r}.{did_you_mean(given, self.image_names[:10_000])}"
        )

    def of_classes(self, labels: list[Any]) -> Self:
        """Keep the boxes of some classes, and number the classes in that order."""
        numbers = np.full(len(self.labels), -1)
        numbers[[self.labels.index(label) for label in labels]] = np.arange(len(labels))
        true = np.flatnonzero(numbers[self.truth.label] >= 0)
        found = np.flatnonzero(numbers[self.found.label] >= 0)
        return replace(
            self,
            truth=replace(self.truth, label=numbers[self.truth.label]).take(true),
            found=replace(self.found, label=numbers[self.found.label]).take(found),
            true_table=self.true_table.take(true),
            found_table=self.found_table.take(found),
            labels=labels,
            left_out=(len(self.truth) - len(true), len(self.found) - len(found)),
        )

    def to_stored(self) -> dict[str, Any]:
        stored = {each.name: getattr(self, each.name) for each in fields(self)}
        truth = {each.name: getattr(self.truth, each.name) for each in fields(self.truth)}
        return stored | {"truth": truth, "found": vars(self.found)}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self:
        # Format 2 knew no difficult objects.
        truth = {"is_difficult": np.zeros_like(stored["truth"]["is_crowd"])} | stored["truth"]
        sides: dict[str, Any] = {
            "truth": TrueBoxes(**truth),
            "found": Detections(**stored["found"]),
        }
        return cls(**stored | sides)


class Matching:
    """Which detection matches which true box. No threshold changes that, as the surest go first."""

    def __init__(self, boxes: BoxData, iou: float) -> None:
        self.boxes, self.iou = boxes, iou
        matches = match(boxes.found, boxes.truth, [iou], [boxes.truth.is_ignored])
        # A detection in a crowd, or of a difficult object, is neither right nor wrong.
        self.is_match, self.is_ignored = matches.counted != 0, matches.ignored != 0
        # For each true box, the detection that matches it, or -1.
        self.found_by = np.full(len(boxes.truth), -1)
        self.found_by[matches.truth[self.is_match]] = np.flatnonzero(self.is_match)

    @cached_property
    def causes(self) -> Causes:
        unmatched = np.flatnonzero(~self.is_match & ~self.is_ignored)
        return causes_of(self.boxes.found, self.boxes.truth, unmatched, self.iou)

    def by_class(self) -> dict[Any, MatchData]:
        boxes = self.boxes
        found = self.boxes.found
        truth = self.boxes.truth
        table = Table(boxes.found_table, is_private=True)
        counted = np.flatnonzero(~self.is_ignored)
        missed = np.flatnonzero((self.found_by < 0) & ~truth.is_ignored)
        datas = {}
        for label, own, own_missed in zip(
            boxes.labels,
            indices_by_code(found.label[counted], len(boxes.labels)),
            indices_by_code(truth.label[missed], len(boxes.labels)),
            strict=True,
        ):
            kept = counted[own]
            rows = Rows(
                is_positive=self.is_match[kept],
                scores=found.score[kept],
                weights=None,
                clusters=found.image[kept],
                source_rows=SourceRows(boxes.found_table.index, table, kept),
            )
            datas[label] = MatchData(
                classes=Classes(label, None),
                name=str(label),
                rows=rows,
                unscored=len(own_missed),
                unscored_clusters=truth.image[missed[own_missed]],
                shared_scores=boxes.all_scores,
                least_overlap=self.iou,
            )
        return datas
