"""A band's metrics as a value, a bar and a sentence."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ..._core.band import BAND_NAMES, BAND_SENTENCES, BandPoints, find_band_metric, side_of
from ..._core.counts import Numbers
from ..._core.metrics.definitions import ThresholdMetric
from ..._core.metrics.table import metric_names
from ..._models.band.state import BandState
from ..._stats.band import band_interval
from ..._stats.intervals import Confidence
from ..._stats.measurement import BandMeasurement
from ..._stats.uncertainty import read_confidence
from ..evaluation.readout import chosen_label, metric_sentences, readout_entry
from ..panel import Columns, Saved
from ..panels.readouts import Readout, ReadoutsPanel
from ..positions import Positions
from ..sums import Format, part_columns
from ..text.caveats import caveats, interval_note
from ..text.numerals import metric_texts
from .panel import BandPanel, band_role, measured


def _worded(metric: ThresholdMetric) -> ThresholdMetric:
    worded = replace(metric, sentence=BAND_SENTENCES.get(metric.name, metric.sentence))
    return replace(worded, undefined="nothing passes") if metric.name == "npv" else worded


def band_readout(
    state: BandState, band: BandMeasurement, name: str, confidence: Confidence | None
) -> Readout:
    metric = find_band_metric(name)
    points = band.points()
    values = points.values(metric)
    sentences = metric_sentences(_worded(metric), values, points.seen_by(metric), state.evaluation)
    ends = None
    if confidence is not None and state.evaluation.data.has_intervals:
        ends = band_interval(band, metric, confidence)
    return Readout(chosen_label(name, metric), metric, values, sentences, ends)


class BandReadoutPanel(BandPanel, ReadoutsPanel[BandState]):
    """A metric that depends on both handles is added up in the browser, and so has no range."""

    base_rate_moves = "awaited"

    def __init__(
        self,
        state: BandState,
        *,
        names: str | Iterable[str] | None = None,
        formula: bool = False,
        confidence_level: float | None = 0.95,
        shows_caveats: bool = True,
    ) -> None:
        if formula:
            raise ValueError("A band's formulas are not worked out. Leave formula out.")
        self.metrics = {name: find_band_metric(name) for name in metric_names(names, BAND_NAMES)}
        if not self.metrics:
            raise ValueError("metrics is empty. Name at least one, such as 'precision'.")
        self.confidence = None if confidence_level is None else read_confidence(confidence_level)
        self.shows_caveats = shows_caveats
        sums: dict[str, Format] = {}
        for index, metric in enumerate(self.metrics.values()):
            state.measurement.check_available(metric)
            if side_of(metric) == "both":
                total: Format = "count" if metric.is_count else "amount"
                sums |= {
                    f"value{index}": total if metric.is_total else "value",
                    f"bar{index}": "percent",
                }
        self.sums = sums

    def readouts(self, state: BandState, positions: Positions) -> list[Readout]:
        moving = measured(state, positions)
        still = state.measurement
        return [
            band_readout(state, still, name, None)
            if side_of(metric) == "both"
            else band_readout(state, moving, name, self.confidence)
            for name, metric in self.metrics.items()
        ]

    def slots_by_position(self, state: BandState, positions: Positions) -> Columns:
        columns = super().slots_by_position(state, positions)
        points = measured(state, positions).points()
        for index, metric in enumerate(self.metrics.values()):
            if side_of(metric) == "both":
                for slot in (f"value{index}", f"bar{index}"):
                    columns |= part_columns(slot, *_parts(metric, points))
        return columns

    def saved(self, model: Any, state: BandState, *, with_rows: bool) -> Saved:
        """Follow the reader's base rate, if these are a dashboard's readouts."""
        if self.shows_caveats:
            return Saved(self)
        entries = [readout_entry(_worded(each), state.evaluation) for each in self.metrics.values()]
        return Saved(self, role=band_role("band readouts", model, entries=entries))

    def notes(self, state: BandState) -> list[str]:
        notes = caveats(state.evaluation) if self.shows_caveats else []
        if self.confidence:
            notes.append(interval_note(state.evaluation.data, self.confidence))
        return [*notes, "Reviewers are assumed to be always right"]

    def describe(self, state: BandState) -> str:
        points = state.measurement.points()
        return ", ".join(
            f"{name}={metric_texts(metric, points.values(metric))[0]}"
            for name, metric in self.metrics.items()
        )


def _parts(metric: ThresholdMetric, points: BandPoints) -> tuple[Numbers, Numbers]:
    if metric.needs == "costs":
        at_pass, at_flag = points.cost_parts()
    else:
        at_pass = points.at_pass_cut.flagged
        at_flag = -points.at_flag_cut.flagged
    rows = 1 if metric.is_total else points.at_pass_cut.total[0]
    return at_pass / rows, at_flag / rows
