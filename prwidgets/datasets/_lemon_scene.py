"""A drawn scene of lemons and limes, and what a simulated detector finds in it."""

from typing import Any

import numpy as np
import pandas as pd

from ._bundled import lemons

_WIDTH, _HEIGHT, _COLUMNS, _ROWS = 1200, 520, 10, 4
_IMAGE = "table"
# The detector draws no box around a fruit that scores less than this.
_LEAST_SCORE = 0.37
# So many of the surest lemons get a second box, with these scores.
_DUPLICATE_SCORES = (0.45, 0.41, 0.38)
_GREEN, _YELLOW = np.array([58, 140, 48]), np.array([252, 222, 48])


def lemon_scene() -> dict[str, Any]:
    """Draw the 20 lemons and 20 limes of `lemons` on a table, and simulate a lemon detector.

    Only the lemons have true boxes. At 0.5 the detector finds 16 of them, and takes 8 limes for
    lemons. It never sees two of the lemons, and at lower scores it boxes three twice.

    Returns
    -------
    dict
        The arguments of `DetectionEvaluation`: the tables ``truth`` and ``detections``, and
        ``images``.

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.DetectionEvaluation(**prw.datasets.lemon_scene()).counts
    Counts(tp=16, fp=8, fn=4, tn=nan)
    """
    # NumPy keeps the stream of RandomState fixed, and not that of Generator.
    fruit = lemons()
    random = np.random.RandomState(3)
    is_lemon = (fruit["label"] == "lemon").to_numpy()
    scores = fruit["score"].to_numpy()
    rows, columns = np.divmod(random.permutation(len(fruit)), _COLUMNS)
    middles = np.column_stack(((columns + 0.5) / _COLUMNS, (rows + 0.56) / _ROWS))
    middles = middles * (_WIDTH, _HEIGHT) + random.uniform(-9, 9, middles.shape)
    reach = np.where(is_lemon[:, None], (43, 30), (33, 31)) * random.uniform(0.9, 1.05, (40, 1))
    boxes = np.hstack((middles - reach, middles + reach)).round()

    seen = np.flatnonzero(scores >= _LEAST_SCORE)
    twice = np.argsort(-scores * is_lemon)[: len(_DUPLICATE_SCORES)]
    guesses = boxes[seen] + random.uniform(-8, 8, (len(seen), 4))
    guesses = np.vstack((guesses, boxes[twice] + np.array([9, 8, 10, 6]))).round()
    return {
        "truth": _table(boxes[is_lemon]),
        "detections": _table(guesses).assign(score=[*scores[seen], *_DUPLICATE_SCORES]),
        "images": {_IMAGE: _picture(boxes, is_lemon, scores)},
    }


def _table(boxes: Any) -> pd.DataFrame:
    corners = dict(zip(("x1", "y1", "x2", "y2"), boxes.T, strict=True))
    return pd.DataFrame({"image": _IMAGE, "label": "lemon"} | corners)


def _picture(boxes: Any, is_lemon: Any, scores: Any) -> Any:
    """Give each fruit the colour that earns its score. Only a lemon has pointed ends."""
    from PIL import Image, ImageDraw

    # Drawing at twice the size and then shrinking smooths the edges.
    picture = Image.new("RGB", (2 * _WIDTH, 2 * _HEIGHT), (244, 238, 226))
    pen = ImageDraw.Draw(picture)
    angles = np.linspace(0, 2 * np.pi, 120)
    circle = np.column_stack((np.cos(angles), np.sin(angles)))
    pointed = circle * np.column_stack((0.86 + 0.14 * circle[:, 0] ** 40, np.ones(len(angles))))

    def fill(points: Any, colour: Any) -> None:
        pen.polygon(points.ravel().tolist(), fill=tuple(np.rint(colour).astype(int).tolist()))

    for box, has_points, score in zip(2 * boxes, is_lemon, scores, strict=True):
        middle = (box[:2] + box[2:]) / 2
        reach = (box[2:] - box[:2]) / 2
        outline = reach * (pointed if has_points else circle)
        skin = _GREEN + score * (_YELLOW - _GREEN)
        fill(middle + outline + (5, 9), (222, 214, 198))
        fill(middle + outline, 0.8 * skin)
        fill(middle + 0.93 * outline - (1, 3), skin)
        fill(middle + reach * (0.22 * circle - (0.3, 0.42)), skin + 0.45 * (255 - skin))
    return picture.reduce(2)
