"""Metrics of several members: a row for each, or an average."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..._core.counts import OUTCOMES, Floats, Points, ratio
from ..._core.messages import counted, listed
from ..._core.metrics.definitions import ScoreMetric, ThresholdMetric
from ..._core.metrics.of_costs import TOTAL_COST
from ..._core.metrics.table import DEFAULT_NAMES, find_metric, metric_names
from ..._core.report import average, fill_undefined
from ..._core.sweep import Sweep
from ..._data.notices import warn
from ..._inputs.arguments import read_zero_division
from ..evaluation import Evaluation
from ..evaluation.state import EvaluationState
from .state import MembersState

AVERAGES = ("micro", "macro", "weighted")


def by_member(
    members: Iterable[Evaluation], names: str | Iterable[str] | None, zero_division: float
) -> pd.DataFrame:
    """Give a row for each member. The name "threshold" stands for its threshold."""
    asked, members = metric_names(names), list(members)
    measured = [name for name in asked if name != "threshold"]
    table = pd.DataFrame(
        [member.metrics(measured, zero_division=zero_division) for member in members]
    )
    return table.assign(threshold=np.array([m.threshold for m in members], dtype=float))[asked]


def averages(
    state: MembersState, names: str | Iterable[str] | None, how: str, zero_division: float
) -> "pd.Series[float]":
    asked, fill = metric_names(names), read_zero_division(zero_division)
    if "threshold" in asked:
        raise ValueError("Thresholds have no average. Pass average=None for a row for each.")
    found = {name: averaged(list(state.members.values()), name, how, fill) for name in asked}
    if how == "micro":
        warn(state.pooling_doubt())
    elif totals := [name for name in asked if find_metric(name).is_total]:
        warn(
            f"The {how} average of {listed(totals)} is a mean for one {state.noun}. For the sum "
            "over them all, pass average='micro'."
        )
    return with_left_out(found, len(state.members), state.noun)


def with_left_out(
    found: Mapping[str, tuple[float, int]], total: int, noun: str
) -> "pd.Series[float]":
    """Take each average with the number that it leaves out, and say so if there are any."""
    result = pd.Series({name: value for name, (value, _) in found.items()}, dtype=float)
    if left_out := {name: count for name, (_, count) in found.items() if count}:
        result.attrs["left_out"] = left_out
        counts = ", ".join(f"{count:,} for {name}" for name, count in left_out.items())
        warn(
            f"Of {counted(total, noun)}, the average leaves out those that are undefined: "
            f"{counts}. To count them as 0, as scikit-learn does, pass zero_division=0."
        )
    return result


def averaged(
    members: Sequence[EvaluationState], name: str, how: str, fill: float = math.nan
) -> tuple[float, int]:
    """Give an average, and how many members it leaves out for being undefined."""
    (metric,) = {member.available(name) for member in members}
    # A class that never occurs is in no average, as in COCO's and scikit-learn's.
    members = [member for member in members if member.data.size or member.data.dropped]
    if how == "micro":
        return float(fill_undefined(np.array(_pooled_value(members, metric)), fill)), 0
    values = fill_undefined(np.array([member.value(metric) for member in members]), fill)
    weights = support(members) if how == "weighted" else np.ones(len(members))
    return float(average(values, weights)), int(np.count_nonzero(np.isnan(values) & (weights > 0)))


def support(members: Iterable[EvaluationState]) -> Floats:
    return np.array([member.points().positives.item() for member in members])


def pooled_points(members: Iterable[EvaluationState], thresholds: Floats | None = None) -> Points:
    """Add up the counts, at each member's own threshold or at some that they all take."""
    each = [member.points(thresholds) for member in members]
    cells = {str(cell): np.sum([points[cell] for points in each], axis=0) for cell in OUTCOMES}
    return Points(threshold=np.full(len(cells["tp"]), math.nan), costs=None, spent={}, **cells)


def _pooled_value(
    members: Sequence[EvaluationState], metric: ThresholdMetric | ScoreMetric
) -> float:
    if isinstance(metric, ScoreMetric):
        return metric.function(_pooled_sweep(members, metric.name), None)
    if metric.uses_threshold:
        raise ValueError(f"{metric.name} needs one threshold, so it cannot be pooled.")
    points = pooled_points(members)
    if metric.needs != "costs":
        return float(metric(points).item())
    total = sum(member.value(TOTAL_COST) for member in members)
    return total if metric.is_total else float(ratio(total, points.total).item())


def _pooled_sweep(members: Sequence[EvaluationState], name: str) -> Sweep:
    members = [member for member in members if member.data.size]
    in_memory = all(member.data.rows_in_memory is not None for member in members)
    if not in_memory or any(member.prevalence is not None for member in members):
        raise ValueError(
            f"A pooled {name} needs the rows in memory, at their own base rate. Use "
            "average='macro', or ask the evaluation that was split."
        )
    return Sweep.joined([member.data.require_sweep(name) for member in members])


def report_table(
    state: MembersState, zero_division: float, more: Mapping[str, Mapping[str, float]] | None = None
) -> pd.DataFrame:
    """Give a row for each member and each average. `more` holds further averages by title."""
    members = list(state.members.values())
    fill = read_zero_division(zero_division)
    summaries: dict[str, Mapping[str, float]] = {}
    for how in AVERAGES:
        found = {name: averaged(members, name, how, fill) for name in DEFAULT_NAMES}
        summaries[f"{how} avg"] = {name: value for name, (value, _) in found.items()}
        if how == "macro":
            with_left_out(found, len(members), state.noun)
    summaries |= more or {}
    columns: dict[str, Any] = {}
    for name in DEFAULT_NAMES:
        own = fill_undefined(np.array([m.value(m.available(name)) for m in members]), fill)
        columns[name] = [*own, *(summary[name] for summary in summaries.values())]
    positives = support(members)
    columns["support"] = [*positives, *[positives.sum()] * len(summaries)]
    columns["threshold"] = [*(m.threshold for m in members), *[math.nan] * len(summaries)]
    return pd.DataFrame(columns, index=pd.Index([*state.members, *summaries], tupleize_cols=False))
