"""A ranked list as pips in reading order, with a boundary around the top k."""

import math
from typing import Any

import numpy as np

from ...._core.counts import Floats
from ...._models.ranking import RankingSnapshot
from ...numerals import count_text, count_texts
from ...panel import Columns, Panel
from ..pips import CELL, DOT
from .means import means

_MOST_RANKS = 100


def _shape(state: RankingSnapshot) -> tuple[int, int]:
    """Give how many ranks are drawn, and how many of them fit on a line."""
    lengths = state.sample.lengths
    longest = int(lengths.max() if state.code is None else lengths[state.code])
    return min(longest, _MOST_RANKS), 10 if longest <= 30 else 20


def _boundary(count: int, width: int) -> str:
    lines, extra = divmod(count, width)
    right = width if lines else extra
    corners = [(0, 0), (right, 0), (right, lines), (extra, lines)]
    corners += [(extra, lines + 1), (0, lines + 1)] if extra else []
    return "M" + " ".join(f"{x * CELL},{y * CELL}" for x, y in corners) + "Z"


class RanksPanel(Panel[RankingSnapshot]):
    """A pip is solid if its result is relevant. For many queries it is filled by their share."""

    template = "ranks"
    styles = ("pips",)

    def context(self, state: RankingSnapshot) -> dict[str, Any]:
        (count, width), lists = _shape(state), state.lists
        hits = np.bincount(lists.found.rank, minlength=count + 1)[1 : count + 1]
        centres = [
            ((place % width + 0.5) * CELL, (place // width + 0.5) * CELL) for place in range(count)
        ]
        pips = [f"M{x:g} {y:g}{DOT}" for x, y in centres]
        never = (lists.relevant.sum() - len(lists.found.rank)) / len(lists)
        notes = [f"The first {count} ranks are drawn"] if count == _MOST_RANKS else []
        if never:
            notes.append(
                f"Of the relevant items missed, {count_text(never)} are not in the list at all"
            )
        return {
            "is_mean": state.code is None,
            "box": f"-2 -2 {width * CELL + 4} {max(math.ceil(count / width), 1) * CELL + 4}",
            "solid": [pip for pip, hit in zip(pips, hits, strict=True) if hit],
            "hollow": [pip for pip, hit in zip(pips, hits, strict=True) if not hit],
            "shares": [
                (x, y, round(3 * math.sqrt(hit / len(lists)), 2))
                for (x, y), hit in zip(centres, hits.tolist(), strict=True)
            ],
            "notes": notes,
        }

    def played(self, state: RankingSnapshot, positions: Floats) -> Columns:
        (count, width), lists = _shape(state), state.lists
        tp = means(state, "tp", positions).mean
        drawn = np.minimum(positions, count).astype(int)
        solid = drawn if state.code is None else lists.found.rank.searchsorted(drawn, side="right")
        return {
            "tp": count_texts(tp),
            "fp": count_texts(positions - tp),
            "fn": count_texts(lists.relevant.mean() - tp),
            "solid_inside": list(map(str, solid)),
            "hollow_inside": list(map(str, drawn - solid)),
            "boundary": [_boundary(inside, width) for inside in drawn.tolist()],
        }
