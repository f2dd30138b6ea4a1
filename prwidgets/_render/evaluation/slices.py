"""The list of slices, and one slice's curves beside those of the other rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.notes import note_of, on_screen
from ..._data.row_filters import Filter
from ..._models.evaluation import Evaluation
from ..._models.evaluation.state import EvaluationState
from ..._models.model import Model
from ..charts.chart import Chart, Line
from ..charts.chart_panel import ChartPanel
from ..choice import Choice
from ..comparison.overlay import PRECISION_RECALL, ROC, Curve
from ..layout import Box, Node, Part, Switch, stack
from ..palette import series_style
from ..panel import Columns, Panel, Saved, Slots
from ..pictures import TablePicture, text_cells
from ..positions import Positions
from ..templating import flag_text
from ..text.numerals import count_texts, percent_texts
from .rows import OutcomeRowsPanel

if TYPE_CHECKING:
    from ..._models.evaluation.slices import SliceSearch
    from ..._stats.slices.search import Slice

_IS_WRONG = (
    "“Too low” and “too high” compare a slice with other rows that have the same scores. Their "
    "labels differ, so the model is wrong about the slice, and retraining could mend that."
)
# What is said of a slice, and what that means.
_VERDICTS = {
    "too low": ("Its scores are too low.", _IS_WRONG),
    "too high": ("Its scores are too high.", _IS_WRONG),
    "as elsewhere": (
        "It seems only to be hard.",
        "“Only hard” means that there is no sign of wrong scores. Another threshold or better "
        "features could help.",
    ),
    None: ("", ""),
}


class ShownSlice:
    """A slice with its own rows and the rest, which can be counted at any threshold."""

    def __init__(self, search: "SliceSearch", found: "Slice") -> None:
        self.search, self.found = search, found
        self.words = search.in_words(found)

    @cached_property
    def _parts(self) -> list[Any]:
        data = self.search.data
        # Rows that were left out for a missing value are in neither part.
        codes = np.full(len(data.rows_to_split.positions), -1)
        codes[: data.size] = ~self.search.rows_in(self.found)
        return list(data.split_as_stored(["this slice", "the rest"], [None], codes).parts.values())

    def row_filters(self) -> dict[str, Filter]:
        """Give its conditions as filters of the table of rows, by the titles of their columns."""
        filters = self.search.filters(self.found)
        return {str(column.name) or "unnamed": each for column, each in filters}

    def states(self, whole: EvaluationState) -> list[EvaluationState]:
        """Give the slice and the rest, at their real counts."""
        return [replace(whole, data=part, prevalence=None, costs=None) for part in self._parts]

    def rates(self, whole: EvaluationState, thresholds: Floats | None) -> list[Floats]:
        """Give the rate of its kind of mistake, in it and elsewhere."""
        points = (part.observed(thresholds) for part in self.states(whole))
        return [each.share(self.found.outcome, of="true") for each in points]

    def mistakes(self, whole: EvaluationState, thresholds: Floats | None) -> Numbers:
        return self.states(whole)[0].row_counts(thresholds)[self.found.outcome]


class SlicesPanel(Panel[EvaluationState]):
    """The list stays as it was found, while its figures follow the threshold."""

    template = "slices"
    styles = ("explorer", "slices")
    is_made_of_rows = True

    def __init__(self, columns: Any, on_open: Callable[[str, ShownSlice | None], None]) -> None:
        """Take what opens a slice's "rows" or "curves". It hears of None after a new search."""
        self._columns, self._on_open = columns, on_open
        self._search: SliceSearch | None = None
        self._slices: list[ShownSlice] = []
        self._notes: list[str] = []

    def search(self, state: EvaluationState) -> None:
        # Imported here, because SciPy is slow to load.
        from ..._models.evaluation.slices import SliceSearch

        self._search = search = SliceSearch.of(state, self._columns, 0.95)
        self._slices = [ShownSlice(search, each) for each in search.findings.slices]
        self._notes = search.notes()

    def take_data(self, state: EvaluationState) -> None:
        if self._search is not None and self._search.data is state.data:
            return
        try:
            self.search(state)
        except ValueError as refusal:
            self._search, self._slices, self._notes = None, [], [on_screen(note_of(refusal))]

    def rebuild_key(self, state: EvaluationState) -> object:
        return self._search, state.prevalence is None

    def context(self, state: EvaluationState) -> dict[str, Any]:
        names = state.data.classes.names
        entries = [
            {
                "outcome": each.found.outcome,
                "verb": "Misses" if each.found.outcome == "fn" else "Wrongly flags",
                "words": each.words,
                "label": names[each.found.outcome == "fp"],
                "rows": f"{each.found.rows:,}",
                "verdict": _verdict_of(each.found, is_down=state.data.direction.is_down),
            }
            for each in self._slices
        ]
        meanings = dict.fromkeys(_VERDICTS[each.found.scores][1] for each in self._slices)
        notes = [*filter(None, meanings), *self._notes]
        if self._slices:
            notes.insert(
                0,
                "A dot is a slice's rate, with its confidence interval. The upright mark is the "
                "rate elsewhere.",
            )
        if self._slices and state.data.is_weighted:
            notes.append("The rates are by weight, and the counts are of rows.")
        if self._slices and state.prevalence is not None:
            notes.append("These are real counts, not those expected at the base rate.")
        found_at = None if self._search is None else self._search.threshold
        wrong = [] if self._search is None else self._search.where_scores_are_wrong()
        return {"entries": entries, "wrong_scores": wrong, "notes": notes, "found_at": found_at}

    def slots_by_position(self, state: EvaluationState, positions: Positions) -> Columns:
        thresholds = positions.get("threshold")
        columns: Columns = {}
        for at, each in enumerate(self._slices):
            rates, elsewhere = each.rates(state, thresholds)
            low, high = each.found.interval(rates)
            # A rare kind of mistake is counted in 1,000, or it would round to none.
            out_of = 1000 if each.found.rate_elsewhere < 0.02 else 100
            columns[f"mistakes{at}"] = count_texts(each.mistakes(state, thresholds))
            columns[f"rate{at}"] = _in_so_many(rates, out_of)
            columns[f"elsewhere{at}"] = _in_so_many(elsewhere, out_of)
            columns[f"interval{at}"] = [
                f"{one:.0%} to {other:.0%}" for one, other in zip(low, high, strict=True)
            ]
            for slot, values in (("dot", rates), ("low", low), ("high", high), ("mark", elsewhere)):
                columns[f"{slot}_at{at}"] = percent_texts(values)
        if thresholds is not None and self._search is not None:
            has_moved = thresholds != self._search.threshold
            columns["is_current"] = [flag_text(not moved) for moved in has_moved.tolist()]
        return columns

    def act(
        self, model: Model[EvaluationState], state: EvaluationState, action: str, value: Any
    ) -> None:
        if action == "search":
            self.search(state)
            self._on_open("curves", None)
        else:
            self._on_open(action, self._slices[int(value)])

    def saved(self, model: Any, state: EvaluationState, *, with_rows: bool) -> Saved:
        """Hold the list as it stands, and only with the rows, as its conditions show the data."""
        stills = [self.markup(state, "preview", self.frame(state))] if with_rows else None
        return Saved(self, stills=stills, shows_rows=True)

    def describe(self, state: EvaluationState) -> str:
        count = len(self._slices)
        return f"{count} found, the worst where {self._slices[0].words}" if count else "0 found"

    def picture(self, state: EvaluationState) -> TablePicture:
        frame: Slots = self.frame(state)
        context = self.context(state)
        rows = [text_cells("Where", "Mistakes", "Elsewhere", "Scores")]
        for at, entry in enumerate(context["entries"]):
            rate = f"{entry['verb']} {frame[f'rate{at}']}"
            scores = self._slices[at].found.scores or ""
            rows.append(text_cells(entry["words"], rate, frame[f"elsewhere{at}"], scores))
        return TablePicture(rows=rows, notes=[*context["wrong_scores"], *self._notes])


def _verdict_of(found: "Slice", *, is_down: bool) -> str:
    """Say so if the scores err the other way from the mistakes, which would read as a slip."""
    to_blame = "too low" if (found.outcome == "fn") != is_down else "too high"
    if found.scores in ("too low", "too high") and found.scores != to_blame:
        return f"These rows are exceptions: most of the slice scores {found.scores}."
    return _VERDICTS[found.scores][0]


def _in_so_many(rates: Floats, out_of: int) -> list[str]:
    """Write "45 of every 100". Rounding never makes a rate look like 0 or 1 unless it is."""
    counts = np.clip(np.rint(rates * out_of), rates > 0, out_of - (rates < 1))
    return [f"{count:,.0f} of every {out_of:,}" for count in counts.tolist()]


class SliceCurvesPanel(ChartPanel[EvaluationState]):
    """A curve of one slice, and the same curve of all the other rows."""

    def __init__(self, shown: ShownSlice, curve: Curve) -> None:
        self.shown, self.curve = shown, curve

    def rebuild_key(self, state: EvaluationState) -> object:
        return None

    def draw(self, state: EvaluationState) -> Chart:
        curve = self.curve
        lines, keys = [], []
        for at, (name, part) in enumerate(
            zip(("the slice", "the rest"), self.shown.states(state), strict=True)
        ):
            colour, dash = series_style(at)
            lines.append(Line(*curve.trace(part), colour, dash=dash))
            keys.append(curve.key(name, part, colour, dash))
        chart = curve.chart(curve.title, lines, keys)
        return replace(chart, remark=f"The slice is where {self.shown.words}.")

    def dots(self, state: EvaluationState, positions: Positions) -> list[tuple[Numbers, Numbers]]:
        across, up = self.curve.metrics
        points = (part.points(positions["threshold"]) for part in self.shown.states(state))
        return [(across(each), up(each)) for each in points]

    def narrations(self, state: EvaluationState, positions: Positions) -> list[str]:
        return [f"At {text}" for text in positions.texts("threshold")]


class _Opened(Choice[Any]):
    """What stands under the list: nothing, or the rows or the curves of a slice of today's data."""

    follows_model = True

    def __init__(self, model: Evaluation) -> None:
        super().__init__(None)
        self._model = model

    @property
    def chosen(self) -> Any:
        is_current = self._chosen and self._chosen[1].search.data is self._model._state.data
        return self._chosen if is_current else None


def slices_layout(
    model: Evaluation, columns: Any = None, open_rows: Callable[[ShownSlice], None] | None = None
) -> tuple[Box, SlicesPanel]:
    """Lay out the list. A slice's rows open under it, unless there is a tab for them."""
    opened = _Opened(model)

    def on_open(what: str, shown: ShownSlice | None) -> None:
        if shown is not None and what == "rows" and open_rows is not None:
            open_rows(shown)
        else:
            opened.choose(shown and (what, shown))
        if shown is not None and what == "rows":
            model.selection = shown.found.outcome

    def build(chosen: tuple[str, ShownSlice] | None) -> Node:
        if chosen is None:
            return stack()
        what, shown = chosen
        if what == "curves":
            curves = (SliceCurvesPanel(shown, curve) for curve in (PRECISION_RECALL, ROC))
            return Box("prw-row prw-opened", [Part(model, each) for each in curves])
        rows = OutcomeRowsPanel()
        rows.show_only(shown.row_filters())
        return Box("prw-stack prw-opened", [Part(model, rows)])

    panel = SlicesPanel(columns, on_open)
    return stack(Part(model, panel), Switch(model, opened, build, keeps_nodes=False)), panel
