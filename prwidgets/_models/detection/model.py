"""The model of an object detector."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any, Literal, Self

import pandas as pd

from ..._core.boxes.coco import most_in_one_image
from ..._core.costs import Costs
from ..._core.counts import Counts
from ..._core.messages import checks_keywords, listed, one_of
from ..._data.base import check_name
from ..._data.boxes import BoxData, Matching
from ..._data.matches import MatchData
from ..._data.notices import warn
from ..._decisions.rules import LEADER, Control, Threshold
from ..._inputs.arguments import read_number, read_whole_number
from ..._inputs.boxes.coco import read_coco
from ..._inputs.boxes.images import read_images
from ..._inputs.boxes.listed import read_listed
from ..._inputs.boxes.mismatches import are_shares
from ..._inputs.boxes.reading import images_in_order, pick_classes, read_boxes
from ..evaluation.state import EvaluationState
from ..evaluation.stored import rule_from_stored, rule_to_stored
from ..members.averages import AVERAGES, averages, by_member, pooled_points, report_table
from ..members.model import Members
from ..model import Handle, keeps_input_notes
from ..signals import Signal
from ..storage import Stored
from ..traits import DelegatedTrait
from .state import BoxId, DetectionState


class BoxLinks:
    """How a model's tables of boxes tell its pictures which box the user has asked to see."""

    def __init__(self) -> None:
        self.opened: BoxId | None = None
        # Counts the requests, so that asking for the same box again opens it again.
        self.requests = 0
        self.changed = Signal()

    def open(self, box: BoxId) -> None:
        self.opened = box
        self.requests += 1
        self.changed.send()


class DetectionEvaluation(Members[DetectionState]):
    """A detector's boxes beside the true ones, with a threshold for each class.

    It is a read-only mapping from each class to its `Evaluation`. Boxes are matched as in COCO,
    and intervals and guarantees take each image as one observation.

    Parameters
    ----------
    truth : table or list of dict
        The columns ``image``, ``label``, ``x1``, ``y1``, ``x2``, ``y2`` and perhaps ``crowd``. A
        row with only an image lists one that has no objects. Or for each image a dict of ``boxes``
        and ``labels``, and perhaps ``iscrowd`` and ``area``.
    detections : table or list of dict
        The same, with ``score`` or ``scores``.
    iou : float, default 0.5
        The least overlap of a match: the area that two boxes share, over the area that they cover.
    threshold : float or dict, default 0.5
        The starting threshold of every class, or a dict with those of some classes.
    images : folder, mapping or function, optional
        What `ImageBoxes` draws on. A mapping or a function takes an image's id, and gives a path,
        bytes, an array or a Pillow image.
    name : str, optional
        A title for the views.
    labels : list, optional
        The classes to evaluate, in this order. The boxes of all other classes are left out.

    Examples
    --------
    >>> import prwidgets as prw
    >>> truth = [{"boxes": [[0, 0, 10, 10], [20, 0, 30, 10]], "labels": ["cat", "cat"]}]
    >>> found = [{"boxes": [[2, 0, 12, 10]], "labels": ["cat"], "scores": [0.9]}]
    >>> ev = prw.DetectionEvaluation(truth, found)
    >>> ev.counts
    Counts(tp=1, fp=0, fn=1, tn=nan)
    >>> ev.iou = 0.75
    >>> ev.rows("fp")["cause"].item()
    'loose box'
    """

    _how_to_make = "prw.DetectionEvaluation(truth, detections)"
    _selection: tuple[Any, Any] | None = None

    @checks_keywords
    @keeps_input_notes
    def __init__(
        self,
        truth: Any,
        detections: Any,
        *,
        iou: float = 0.5,
        threshold: float | Mapping[Any, float] = 0.5,
        images: Any = None,
        name: str | None = None,
        labels: Iterable[Any] | None = None,
    ) -> None:
        self._name = check_name(name)
        true_boxes, found = read_listed("truth", truth), read_listed("detections", detections)
        boxes = pick_classes(read_boxes(true_boxes, found), labels)
        self._images = read_images(images, images_in_order(true_boxes, found), boxes.images)
        self._match(boxes, iou, threshold)

    @classmethod
    @checks_keywords
    @keeps_input_notes
    def from_coco(
        cls,
        truth: Any,
        detections: Any,
        *,
        iou: float = 0.5,
        threshold: float | Mapping[Any, float] = 0.5,
        images: Any = None,
        name: str | None = None,
        labels: Iterable[Any] | None = None,
    ) -> Self:
        """Read COCO's JSON. The classes are the names of its categories.

        Parameters
        ----------
        truth : path, dict or pycocotools' COCO
            With ``images``, ``annotations`` and ``categories``.
        detections : path, list or pycocotools' COCO
            A dict for each box, with ``image_id``, ``category_id``, ``bbox`` and ``score``.
        iou, threshold, images, name, labels
            As for `DetectionEvaluation`. Classes are listed by their names, and in a folder images
            are found by their ``file_name``.

        Returns
        -------
        DetectionEvaluation

        Examples
        --------
        >>> import prwidgets as prw
        >>> box = {"image_id": 7, "category_id": 1, "bbox": [5, 5, 40, 30]}
        >>> cats = [{"id": 1, "name": "cat"}]
        >>> truth = {"images": [{"id": 7}], "annotations": [box], "categories": cats}
        >>> prw.DetectionEvaluation.from_coco(truth, [box | {"score": 0.8}])["cat"].recall
        1.0
        """
        model: Self = cls.__new__(cls)
        model._name = check_name(name)
        true_boxes, found, names = read_coco(truth, detections)
        boxes = pick_classes(read_boxes(true_boxes, found, names), labels)
        model._images = read_images(images, true_boxes.images.tolist(), boxes.images)
        model._match(boxes, iou, threshold)
        return model

    def _match(self, boxes: BoxData, iou: object, threshold: Any) -> None:
        self._matching = Matching(boxes, _read_iou(iou))
        self._start_members(self._matching.by_class(), threshold)
        self._leader = Handle(self, LEADER)
        self._selected = Signal()
        self._box_links = BoxLinks()
        for member in self.values():
            member._leader = self._leader

    def _match_again(self, given: float) -> None:
        if (iou := _read_iou(given)) == self.iou:
            return
        self._matching = Matching(self._matching.boxes, iou)
        states = {}
        for key, data in self._matching.by_class().items():
            # Every goal was about the old matches.
            self[key]._family.forget_answers()
            states[key] = replace(self[key]._state, data=data, own_reason=None, applied=None)
        self._applied = None
        self._publish_members(states)
        self._tell_own_observers()

    iou = DelegatedTrait(
        _match_again,
        doc="The least overlap of a match. Setting it matches the boxes again, and drops any goal.",
    )

    def _select(self, given: object) -> None:
        selection = None
        if given is not None:
            if not isinstance(given, tuple | list) or len(given) != 2:
                raise TypeError(f"selection is {given!r}. Pass (actual, predicted), or None.")
            self._state.cell(*given)
            selection = given[0], given[1]
        self._selection = selection
        self._selected.send()
        self._tell_own_observers()

    selection = DelegatedTrait(
        _select, doc="The cell of `matrix` whose boxes are listed, as (actual, predicted), or None."
    )

    @property
    def matrix(self) -> pd.DataFrame:
        """The boxes, counted by actual class (down) and predicted class (across).

        The diagonal holds the true positives. A false positive that overlaps a false negative of
        another class by at least `iou` is paired with it. Any other is in the last row,
        "background", and any other false negative is in the last column. So each class's row adds
        up to its true boxes, and its column to its kept detections.
        """
        labels = self._state.matrix_labels
        return pd.DataFrame(
            self._state.confusions.matrix,
            index=pd.Index(labels, name="actual", tupleize_cols=False),
            columns=pd.Index(labels, name="predicted", tupleize_cols=False),
            copy=True,
        )

    @property
    def counts(self) -> Counts:
        """The outcomes of all the classes together. ``tn`` is NaN."""
        return replace(pooled_points(self._state.members.values()).counts(), tn=math.nan)

    @checks_keywords
    def metrics(
        self,
        names: str | Iterable[str] | None = None,
        *,
        average: Literal["micro", "macro", "weighted"] | None = "micro",
        zero_division: float = math.nan,
    ) -> Any:
        """Compute each class's metrics at its threshold, and average them.

        Parameters
        ----------
        names : str or list of str, optional
            By default precision, recall and F1. With ``average=None``, also "threshold".
        average : {"micro", "macro", "weighted", None}, default "micro"
            "micro" adds up the counts of all the classes first. "macro" is the mean over the
            classes, and "weighted" weights that mean by their numbers of true boxes. None
            gives a row for each class.
        zero_division : {nan, 0, 1}, default nan
            The value of a metric whose denominator is empty. An average leaves NaN out, and warns.

        Returns
        -------
        pandas.Series
            With ``average=None``, a DataFrame.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.DetectionEvaluation(**prw.datasets.lemon_scene())
        >>> ev.metrics().round(2).to_dict()
        {'precision': 0.67, 'recall': 0.8, 'f1': 0.73}
        """
        if isinstance(names, str) and names.casefold().startswith("map"):
            raise ValueError("For COCO's mAP, call coco_metrics(), which names it AP.")
        if how := one_of("average", average, (*AVERAGES, None)):
            return averages(self._state, names, how, zero_division)
        return by_member(self.values(), names, zero_division).set_axis(self._index())

    @checks_keywords
    def report(self, *, zero_division: float = math.nan) -> pd.DataFrame:
        """Give precision, recall, F1, true boxes and the threshold of each class, with averages.

        Parameters
        ----------
        zero_division : {nan, 0, 1}, default nan
            The value of a metric whose denominator is empty. Averages leave NaN out, and
            `metrics` says how many.

        Returns
        -------
        pandas.DataFrame
            A row for each class, then ``micro avg``, ``macro avg`` and ``weighted avg``.

        Examples
        --------
        >>> import prwidgets as prw
        >>> prw.DetectionEvaluation(**prw.datasets.lemon_scene()).report().round(2).head(1)
               precision  recall    f1  support  threshold
        lemon       0.67     0.8  0.73       20        0.5
        """
        return report_table(self._state, zero_division)

    @checks_keywords
    def rows(self, outcome: Literal["tp", "fp", "fn"]) -> pd.DataFrame:
        """Give the boxes that have an outcome at the current thresholds, and each mistake's cause.

        Parameters
        ----------
        outcome : {"tp", "fp", "fn"}

        Returns
        -------
        pandas.DataFrame
            Detections, or for "fn" true boxes. The ``cause`` of a false positive is "duplicate",
            "wrong class", "loose box" or "background", and for a wrong class ``true_label`` names
            the right one. The cause of a false negative is "missed", or "scored too low", and then
            ``score`` is that of the detection which would find it. If COCO's JSON names the
            images' files, there is also a column ``file_name``.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.DetectionEvaluation(**prw.datasets.lemon_scene())
        >>> sorted(ev.rows("fn")["cause"])
        ['missed', 'missed', 'scored too low', 'scored too low']
        """
        state = self._state
        cell = one_of("outcome", outcome, MatchData.outcomes)
        return state.rows(cell, state.indices(cell))

    @checks_keywords
    def coco_metrics(self, *, max_detections: int = 100) -> "pd.Series[float]":
        """Give COCO's twelve figures, which depend on neither the thresholds nor `iou`.

        Parameters
        ----------
        max_detections : int, default 100
            Only so many detections of each class count in each image, the highest scores first. A
            warning says if that has changed a figure. AR100 is named after this number.

        Returns
        -------
        pandas.Series
            AP, AP50, AP75, APs, APm, APl, AR1, AR10, AR100, ARs, ARm and ARl. A figure is NaN if
            no true box is of its size, where pycocotools gives -1.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.DetectionEvaluation(**prw.datasets.lemon_scene())
        >>> round(ev.coco_metrics()["AP50"].item(), 2)
        0.77
        """
        boxes = self._matching.boxes
        cap = read_whole_number("max_detections", max_detections, at_least=1)
        figures = pd.Series(boxes.coco_figures(cap))
        warn(_note_on_cap(boxes, cap))
        # COCO's small, medium and large are areas in pixels, which such boxes do not have.
        if len(boxes.truth) and are_shares(boxes.truth) and boxes.truth.area.max() <= 1:
            warn("The boxes run from 0 to 1, and sizes are in pixels, so those figures are NaN.")
            figures[figures.index.str.endswith(("s", "m", "l"))] = math.nan
        return figures

    def _state_with(self, members: dict[Any, EvaluationState]) -> DetectionState:
        start = Threshold(next(iter(members.values())).start.positions["threshold"])
        return DetectionState.of(
            members,
            name=self._name,
            start=start,
            matching=self._matching,
            images=self._images,
            selection=self._selection,
        )

    def _parts_of_state(self) -> list[object]:
        return [*super()._parts_of_state(), self._selection]

    @property
    def _signals(self) -> list[Signal]:
        return [*super()._signals, self._selected]

    def _handle(self, control: Control) -> Handle:
        return Handle(self, LEADER) if control == LEADER else super()._handle(control)

    def _follow_page(self, control: Control, position: Any) -> None:
        """Follow the one slider that sets the thresholds of all the classes."""
        self._set_thresholds(dict.fromkeys(self, position), is_from_page=True)

    def __repr__(self) -> str:
        return f"DetectionEvaluation({listed(list(self))}, iou={self.iou!r})"

    def _to_stored(self) -> Stored:
        members = [
            rule_to_stored(state)
            | {"selection": state.selection, "costs": state.costs and asdict(state.costs)}
            for state in self._state.members.values()
        ]
        own = {"name": self._name, "images": self._images, "iou": self.iou}
        own["selection"] = self._selection
        return own | {"boxes": self._matching.boxes.to_stored(), "members": members}

    def _from_stored(self, stored: Stored) -> None:
        self._name, self._images = stored["name"], stored["images"]
        self._selection = stored.get("selection")
        self._match(BoxData.from_stored(stored["boxes"]), stored["iou"], 0.5)
        for member, each in zip(self.values(), stored["members"], strict=True):
            costs = each["costs"] and Costs(**each["costs"])
            member._current = replace(
                member._state, selection=each["selection"], costs=costs, **rule_from_stored(each)
            )


def _note_on_cap(boxes: BoxData, cap: int) -> str:
    """Say what the cap on detections has cost, if it has changed any figure."""
    if (most := most_in_one_image(boxes.found)) <= cap:
        return ""
    capped, whole = boxes.coco_figures(cap), boxes.coco_figures(most)
    # The recall at the cap has the cap in its name.
    whole = whole | {f"AR{cap}": whole[f"AR{most}"]}
    if not (changed := [name for name in capped if abs(capped[name] - whole[name]) > 1e-12]):
        return ""
    name = changed[0]
    return (
        f"COCO counts only the {cap:,} highest scores of a class in an image, but one image here "
        f"has {most:,}. That cap has changed the result: {name} is {capped[name]:.4g} with it, and "
        f"{whole[name]:.4g} without. To count every detection, pass max_detections={most}."
    )


def _read_iou(given: object) -> float:
    if not 0 < (iou := read_number("iou", given, example=0.5)) <= 1:
        raise ValueError(f"iou is {given!r}. Pass an overlap above 0 and up to 1, such as 0.5.")
    return iou
