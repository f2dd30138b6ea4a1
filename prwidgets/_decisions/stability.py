"""How a chosen threshold varies from sample to sample, and how much it flatters itself."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from .._core.constraints import all_hold
from .._core.counts import ACCOUNTS, Floats, Numbers, Points
from .._core.grouping import indices_by_code
from .._core.metrics.definitions import ThresholdMetric
from .._core.sweep import SortedScores, Sweep
from .._data.memory import MemoryData
from .._data.notices import warn
from .._data.rows import Rows
from .._stats.measurement import Measurement
from .best import best_index
from .goals import Goal
from .search import Search


def stability_table(state: Measurement, goal: Goal, n_resamples: int, seed: int) -> pd.DataFrame:
    data = state.data
    data.require_sweep("threshold_stability")
    rows = data.require_rows("threshold_stability")
    assert isinstance(data, MemoryData)
    # A goal that the data itself cannot meet gets the search's own error.
    search = Search(state, goal)
    search.best_score()
    warn(*search.notes)
    metrics = {"": goal.metric} | {f"_{limit.name}": limit.metric for limit in goal.constraints}
    columns = [f"{kind}{suffix}" for suffix in metrics for kind in ("apparent", "out_of_bag")]
    table = np.full((n_resamples, 1 + len(columns)), np.nan)
    for line, times_drawn in zip(table, _draws(rows, seed), strict=False):
        if (chosen := _best_point(state, goal, _redrawn(state, data, times_drawn))) is None:
            continue
        left_out = _redrawn(state, data, times_drawn == 0)
        line[0] = state.thresholds(chosen.threshold).item()
        line[1::2] = [metric(chosen).item() for metric in metrics.values()]
        if left_out is not None:
            fresh = state.adjusted(left_out.points(chosen.threshold))
            line[2::2] = [_as_if_among(metric, fresh, chosen) for metric in metrics.values()]
    if failures := int(np.isnan(table[:, 0]).sum()):
        warn(
            f"In {failures:,} of {n_resamples:,} resamples no threshold met the goal. Their rows "
            "are NaN, so a mean of the others looks better than it should."
        )
    if idle := int(np.isinf(table[:, 0]).sum()):
        warn(
            f"In {idle:,} of {n_resamples:,} resamples the best rule flags nothing, so its "
            "threshold is infinite. Report quantiles of the threshold, and not its mean."
        )
    index = pd.RangeIndex(n_resamples, name="resample")
    return pd.DataFrame(table, index=index, columns=["threshold", *columns])


def _draws(rows: Rows, seed: int) -> Iterator[Numbers]:
    """Yield how often each row is drawn. Clusters come whole, and strata keep their sizes."""
    random = np.random.default_rng(seed)
    size = len(rows.is_positive)
    units = (
        np.arange(size)
        if rows.clusters is None
        else np.unique(rows.clusters, return_inverse=True)[1]
    )
    unit_count = int(units.max()) + 1
    pools = [np.arange(unit_count)]
    if rows.clusters is None and rows.strata is not None:
        pools = [
            pool for pool in indices_by_code(rows.strata, int(rows.strata.max()) + 1) if len(pool)
        ]
    while True:
        drawn = np.concatenate([random.choice(pool, len(pool)) for pool in pools])
        yield np.bincount(drawn, minlength=unit_count)[units]


def _redrawn(state: Measurement, data: MemoryData, times_drawn: Numbers) -> Sweep | None:
    """Give a sweep in which each row counts so many times, or None if a class is lacking."""
    whole = state.priced_sweep("threshold_stability")
    times = {
        is_positive: times_drawn[data.in_sweep_order(is_positive)] for is_positive in (True, False)
    }
    has_class = [each.any() for each in times.values()]
    if not any(has_class) or (state.prevalence is not None and not all(has_class)):
        return None

    def repeated(values: Floats | None, is_positive: bool) -> Floats:
        own = times[is_positive]
        return np.asarray((own * (1.0 if values is None else values))[own > 0])

    def side(is_positive: bool) -> SortedScores:
        members = data.in_sweep_order(is_positive)
        scores = data.rows.scores_or_flags[members]
        weights = None if data.rows.weights is None else data.rows.weights[members]
        return SortedScores.in_order(scores[times[is_positive] > 0], repeated(weights, is_positive))

    sweep = Sweep(side(True), side(False))
    return sweep.with_charges(
        {
            name: repeated(each, ACCOUNTS[name].is_of_positives)
            for name, each in whole.charges.items()
        }
    )


def _best_point(state: Measurement, goal: Goal, sweep: Sweep | None) -> Points | None:
    if sweep is None:
        return None
    points = state.adjusted(sweep.all_points())
    allowed = all_hold(goal.constraints, points)
    index = best_index(goal.metric.for_comparing(points), allowed, goal.metric.higher_is_better)
    return None if index is None else points.take(np.array([index]))


def _as_if_among(metric: ThresholdMetric, fresh: Points, chosen: Points) -> float:
    """Scale a total up from the rows left out, which are only about a third as many."""
    return float((metric(fresh) * (chosen.total / fresh.total if metric.is_total else 1)).item())
