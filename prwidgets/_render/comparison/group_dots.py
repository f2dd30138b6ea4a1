"""The table of groups, with the largest gap among them."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from ..._core.messages import counted, joined_names, member_name
from ..._core.metrics.definitions import ThresholdMetric
from ..._core.metrics.table import find_threshold_metric
from ..._models.comparison.state import GroupsState
from ..._models.model import Model
from ..._stats.gaps import FEWEST_ROWS, Gaps, largest_gaps
from ..panel import Columns, Saved, Slots
from ..panels.pager import Pager
from ..pictures import TablePicture, text_cells
from ..positions import Positions
from ..text.numerals import range_text, value_text
from .dots import DotsPanel, DotsRow
from .members import split_text

_GROUPS_IN_A_PAGE = 12
# Each group adds about 15 kB to a saved page.
_GROUPS_IN_A_FILE = 100


class GroupDotsPanel(DotsPanel[GroupsState]):
    """A page of groups, and the largest gap among all of them."""

    styles = ("dots", "rows", "form")
    noun = "Group"
    metrics: tuple[ThresholdMetric, ...] = tuple(
        map(find_threshold_metric, ("precision", "recall", "fpr"))
    )

    def __init__(self, on_open: Callable[[int], None]) -> None:
        self.on_open = on_open
        self.pager = Pager(_GROUPS_IN_A_PAGE)

    def take_data(self, state: GroupsState) -> None:
        self.names = [member_name(key) for key in state.members]
        self.order = list(range(len(self.names)))
        if self._is_paged:
            sizes = [group.data.size for group in state.members.values()]
            self.order.sort(key=lambda index: -sizes[index])

    @property
    def _is_paged(self) -> bool:
        return len(self.names) > _GROUPS_IN_A_PAGE

    def saved(self, model: Any, state: GroupsState, *, with_rows: bool) -> Saved:
        longer = copy(self)
        longer.pager = Pager(_GROUPS_IN_A_FILE)
        return Saved(longer)

    def _found(self) -> list[int]:
        found = set(self.pager.find(self.names)) if self._is_paged else set(self.order)
        return [index for index in self.order if index in found]

    def _on_show(self) -> list[int]:
        found = self._found()
        return found[self.pager.span(len(found))]

    def rows(self, state: GroupsState) -> list[DotsRow]:
        # The whole is shown at its real counts, so that it stays the sum of its groups.
        rows = [DotsRow("All rows", replace(state.whole, prevalence=None), "threshold")]
        groups = list(state.members.values())
        for index in self._on_show():
            opens = index if groups[index].data.size else None
            rows.append(DotsRow(self.names[index], groups[index], "threshold", opens=opens))
        return rows

    def notes(self, state: GroupsState) -> list[str]:
        notes = super().notes(state)
        if len(self.names) > 1:
            notes.append(
                "If a gap's confidence interval includes 0, the gap may be chance. A value that "
                f"rests on fewer than {FEWEST_ROWS} rows (n) is left out of the gaps"
            )
        rescaled = [name for name, rate in zip(self.names, _rates(state), strict=True) if rate]
        if rescaled:
            notes.append(
                f"The numbers of {joined_names(rescaled)} are expected at a base rate set for that "
                "group, which can itself open or close a gap in precision"
            )
        if state.whole.prevalence is not None:
            groups = "other groups" if rescaled else "groups"
            notes.append(f"The {groups} show real counts, not those expected at the base rate")
        return notes

    def rebuild_key(self, state: GroupsState) -> object:
        return self._on_show(), state.whole.prevalence is None, _rates(state)

    def context(self, state: GroupsState) -> dict[str, Any]:
        return super().context(state) | {
            "has_gaps": len(self.names) > 1,
            "is_paged": self._is_paged,
            "searched": "groups",
            "page_size": _GROUPS_IN_A_PAGE,
        }

    def slots_by_position(self, state: GroupsState, positions: Positions) -> Columns:
        columns = super().slots_by_position(state, positions)
        groups = list(state.members.values())
        for index, gaps in enumerate(
            largest_gaps(self.metrics, groups, positions.get("threshold"))
        ):
            columns |= {f"{slot}{index}": texts for slot, texts in self._gap_texts(gaps).items()}
        return columns

    def _gap_texts(self, gaps: Gaps) -> Columns:
        sizes, reasons = [], []
        for at, size in enumerate(gaps.sizes.tolist()):
            if np.isnan(size):
                sizes.append("cannot say")
                reasons.append("Fewer than two groups are large enough")
                continue
            between = " to ".join(
                f"{self.names[end.group[at]]} (n = {end.rows[at]:,})"
                for end in (gaps.lowest, gaps.highest)
            )
            if too_small := int(gaps.too_small[at]):
                between += f". Too small: {counted(too_small, 'group')}"
            sizes.append(value_text(size))
            reasons.append(between)
        ranges = [""] * len(sizes)
        if gaps.interval is not None:
            ranges = list(map(range_text, *(end.tolist() for end in gaps.interval)))
        return {"gap": sizes, "gap_range": ranges, "between": reasons}

    def kernel_slots(self, state: GroupsState) -> Slots:
        noun = "groups, largest first"
        return self.pager.searched_slots(len(self._found()), len(self.names), noun)

    def act(self, model: Model[GroupsState], state: GroupsState, action: str, value: Any) -> None:
        if action == "open":
            self.on_open(int(value))
        else:
            self.pager.act(action, value)

    def picture(self, state: GroupsState) -> TablePicture:
        picture = super().picture(state)
        frame = self.frame(state)
        rows = list(picture.rows)
        if len(self.names) > 1:
            gaps = []
            for index in range(len(self.metrics)):
                gap, interval = frame[f"gap{index}"], frame[f"gap_range{index}"]
                between = frame[f"between{index}"]
                gaps.append(f"{gap} ({interval}). {between}" if interval else f"{gap}. {between}")
            rows.append(text_cells("Largest gap", *gaps))
        is_cut_short = len(self.names) > self.pager.page_size
        title = frame["extent"] if is_cut_short else split_text(state)
        return replace(picture, title=title, rows=rows)


def _rates(state: GroupsState) -> list[float | None]:
    return [group.prevalence for group in state.members.values()]
