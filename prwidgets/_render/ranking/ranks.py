"""A ranked list as pips in reading order, with a boundary around the top k."""

import math
from typing import Any

import numpy as np

from ..._core.counts import Floats, Numbers, Outcome
from ..._core.messages import count_text
from ..._models.ranking.state import RankingState
from ..panel import Columns, Panel
from ..panels.pip_shapes import CELL, DOT, outlines_by_outcome, split_texts
from ..pictures import PipsPicture
from ..positions import Positions
from ..text.numerals import count_texts

_MOST_RANKS = 100
_NAMES = {"tp": "relevant", "fp": "not relevant", "fn": "relevant, but missed"}


class _Ranks:
    """Where each rank's pip stands, and how many of the queries on show have a hit there."""

    def __init__(self, state: RankingState) -> None:
        lengths, self.lists = state.data.lengths, state.lists
        self.is_mean = state.query_index is None
        longest = int(lengths.max() if state.query_index is None else lengths[state.query_index])
        self.count = min(longest, _MOST_RANKS)
        self.per_line = 10 if longest <= 30 else 20
        self.centres = [
            ((column + 0.5) * CELL, (line + 0.5) * CELL)
            for line, column in (divmod(index, self.per_line) for index in range(self.count))
        ]
        by_rank = np.bincount(self.lists.found.rank, minlength=self.count + 1)
        self.hits: list[int] = by_rank[1 : self.count + 1].tolist()

    @property
    def box(self) -> tuple[int, int, int, int]:
        lines = max(math.ceil(self.count / self.per_line), 1)
        return -2, -2, self.per_line * CELL + 4, lines * CELL + 4

    @property
    def caption(self) -> str:
        opening = "The results in reading order, best first."
        if self.is_mean:
            return f"{opening} The fuller a pip, the more often that rank is relevant."
        return f"{opening} Solid ones are relevant."

    def outlines(self) -> tuple[list[str], list[str]]:
        """Give the solid pips and the hollow ones."""
        solid: list[str] = []
        hollow: list[str] = []
        for (x, y), hit in zip(self.centres, self.hits, strict=True):
            (solid if hit else hollow).append(f"M{x:g} {y:g}{DOT}")
        return solid, hollow

    def fillings(self) -> list[tuple[float, float, float]]:
        """Give each pip's centre, and the radius that fills it by its share of hits."""
        return [
            (x, y, round(3 * math.sqrt(hit / len(self.lists)), 2))
            for (x, y), hit in zip(self.centres, self.hits, strict=True)
        ]

    def pips(self, ks: Floats) -> dict[Outcome, Numbers]:
        """Count the pips of each outcome. Those of a mean all count as solid."""
        inside = np.minimum(ks, self.count).astype(int)
        solid_up_to = np.arange(self.count + 1) if self.is_mean else np.cumsum([0, *self.hits])
        tp = solid_up_to[inside]
        fn = solid_up_to[-1] - solid_up_to[inside]
        return {"tp": tp, "fp": inside - tp, "fn": fn, "tn": self.count - inside - fn}

    def boundary(self, k: float) -> str:
        lines, extra = divmod(int(min(k, self.count)), self.per_line)
        right = self.per_line if lines else extra
        corners = [(0, 0), (right, 0), (right, lines), (extra, lines)]
        if extra:
            corners += [(extra, lines + 1), (0, lines + 1)]
        return "M" + " ".join(f"{x * CELL},{y * CELL}" for x, y in corners) + "Z"

    def notes(self) -> list[str]:
        notes = [f"The first {self.count} ranks are drawn"] if self.count == _MOST_RANKS else []
        if unlisted := self.lists.mean_unretrieved:
            notes.append(
                f"Of the relevant items missed, {count_text(unlisted)} are not in the list at all"
            )
        return notes


class RanksPanel(Panel[RankingState]):
    """A pip is solid if its result is relevant. For many queries it is filled by their share."""

    template = "ranks"
    is_drawing = True
    styles = ("pips",)

    def context(self, state: RankingState) -> dict[str, Any]:
        ranks = _Ranks(state)
        solid, hollow = ranks.outlines()
        return {
            "is_mean": ranks.is_mean,
            "caption": ranks.caption,
            "names": _NAMES,
            "box": ranks.box,
            "solid": solid,
            "hollow": hollow,
            "shares": ranks.fillings(),
            "notes": ranks.notes(),
        }

    def slots_by_position(self, state: RankingState, positions: Positions) -> Columns:
        ranks = _Ranks(state)
        ks = positions["k"]
        pips = ranks.pips(ks)
        return {cell: count_texts(mean) for cell, mean in state.mean_counts(ks).items()} | {
            "solid_split": split_texts(pips["tp"], pips["fn"]),
            "hollow_split": split_texts(pips["fp"], pips["tn"]),
            "boundary": [ranks.boundary(k) for k in ks.tolist()],
        }

    def picture(self, state: RankingState) -> PipsPicture:
        ranks = _Ranks(state)
        ks = Positions(state)["k"]
        pips = {cell: int(number) for cell, (number,) in ranks.pips(ks).items()}
        ending = " on average" if ranks.is_mean else ""
        return PipsPicture(
            box=ranks.box,
            boundary=ranks.boundary(state.k),
            outlines={} if ranks.is_mean else outlines_by_outcome(*ranks.outlines(), pips),
            part_filled=ranks.fillings() if ranks.is_mean else (),
            caption=ranks.caption,
            legend={
                cell: f"{count_texts(mean)[0]} {_NAMES[cell]}{ending}"
                for cell, mean in state.mean_counts(ks).items()
            },
            notes=ranks.notes(),
        )
