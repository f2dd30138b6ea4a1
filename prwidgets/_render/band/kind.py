"""A review band, as a kind of model."""

from functools import partial
from typing import Any

import numpy as np

from ..._core.band import BAND_NAMES, BandPoints
from ..._models.band import ReviewBand
from ..._models.band.state import BandState
from ..._stats.intervals import Confidence
from ..evaluation.decide.setting import SettingPanel
from ..evaluation.heading import EvaluationHeading
from ..evaluation.outcome_words import zone_facts
from ..evaluation.record import decision_section
from ..kind import Kind, inside_of_repr
from ..layout import Box, Builders, Node, Part, row, stack, tabs
from ..panels.selecting import ROWS_TAB
from ..record import Record
from ..text.caveats import rule_notes
from ..text.numerals import count_texts
from .decide import BandGoalPanel
from .histogram import BandHistogramPanel
from .readout import BandReadoutPanel, band_readout
from .slider import BandSliderPanel
from .zones import ZoneRowsPanel, ZonesPanel


def _dashboard(band: ReviewBand) -> Box:
    part = partial(Part, band)
    evaluation = band._evaluation
    builders: Builders = {
        "Decide": lambda: stack(
            part(BandGoalPanel(band)),
            Part(evaluation, SettingPanel(has_reviews=True)),
        ),
        ROWS_TAB: lambda: part(ZoneRowsPanel()),
    }
    nodes: list[Node] = [
        Part(evaluation, EvaluationHeading()),
        stack(part(BandHistogramPanel()), part(BandSliderPanel())),
        row(part(ZonesPanel()), part(BandReadoutPanel(band._state, shows_caveats=False))),
        tabs(band, builders),
    ]
    return Box("prw-explorer", nodes)


def band_record(state: BandState) -> Record:
    band, evaluation = state.measurement, state.evaluation
    names = [*BAND_NAMES, *(["cost", "total_cost"] if evaluation.costs else [])]
    readouts = [band_readout(state, band, name, Confidence()) for name in names]
    data = evaluation.data
    outcomes = zone_facts(band.observed(), data.classes.names, is_weighted=data.is_weighted)
    outcomes["Counts"] = _zone_counts(state, band.observed())
    expected = _zone_counts(state, band.points())
    section = decision_section("", state.decided(), evaluation, outcomes, expected, readouts)
    section.facts["Rule"] += ". Reviewers are assumed to be always right"
    return Record(evaluation.data.name, [section.with_notes(rule_notes(state))])


def _zone_counts(state: BandState, points: BandPoints) -> str:
    positive, negative = state.evaluation.data.classes.names
    verbs = {"pass": "pass", "review": "are reviewed", "flag": "are flagged"}
    phrases = []
    for zone, counts in points.zones.items():
        positives, negatives = count_texts(np.concatenate(counts))
        phrases.append(f"{positives} {positive} and {negatives} {negative} rows {verbs[zone]}")
    return "; ".join(phrases)


def _zones(state: BandState, *, normalize: Any, positive_first: bool) -> ZonesPanel:
    if normalize is not None or not positive_first:
        raise ValueError(
            "A band's table has counts, in one order. Leave normalize and positive_first out."
        )
    return ZonesPanel()


KINDS = [
    Kind(
        model=ReviewBand,
        state=BandState,
        dashboard=_dashboard,
        record=band_record,
        summary=inside_of_repr,
        panels={
            "ConfusionMatrix": _zones,
            "MetricReadout": BandReadoutPanel,
            "RowTable": lambda state, **options: ZoneRowsPanel(**options),
            "ScoreHistogram": lambda state: BandHistogramPanel(),
            "ThresholdSlider": lambda state: BandSliderPanel(),
        },
    )
]
