"""Two points of the ROC curve: the Kolmogorov-Smirnov statistic and the equal error rate.

Each is given exactly, between bounds for an engine's bins, and for many replicates at once. No base
rate changes either. The rates here run along the last axis, from flagging all to flagging nothing.
"""

import numpy as np

from .areas_in_bins import Histograms
from .binned import BinnedSweep
from .counts import Floats, Mask, ratio
from .sweep import Sweep


def _rates(sweep: Sweep) -> tuple[Floats, Floats]:
    """Give recall and the false-positive rate. The first point flags even rows with no score."""
    points = sweep.all_points()
    recall, fpr = ratio(points.tp, points.positives), ratio(points.fp, points.negatives)
    return np.append([1], recall), np.append([1], fpr)


def _rates_of_bins(bins: Histograms) -> tuple[Floats, Floats]:
    def share_flagged(weights: Floats) -> Floats:
        from_each_bin = np.cumsum(weights[:, ::-1], axis=1)[:, ::-1]
        return np.pad(ratio(from_each_bin, from_each_bin[:, :1]), ((0, 0), (0, 1)))

    return share_flagged(bins.positives), share_flagged(bins.negatives)


def _has_both_classes(sweep: Sweep) -> bool:
    return bool(sweep.positives.total and sweep.negatives.total)


def _holds_several_scores(sweep: BinnedSweep) -> Mask:
    """Say for each step between two of the rates whether the curve could bend along it."""
    return np.append([False], sweep.highs > sweep.lows)


def ks(sweep: Sweep, prevalence: float | None) -> float:
    if not _has_both_classes(sweep):
        return np.nan
    if ends := ks_bounds(sweep, prevalence):
        return sum(ends) / 2
    return float(np.abs(np.subtract(*_rates(sweep))).max())


def ks_bounds(sweep: Sweep, prevalence: float | None) -> tuple[float, float] | None:
    if not isinstance(sweep, BinnedSweep) or not _has_both_classes(sweep):
        return None
    recall, fpr = _rates(sweep)
    at_edges = float(np.abs(recall - fpr).max())
    # Within a bin, the gap is widest if all of one class's rows come before the other's.
    within = np.maximum(recall[:-1] - fpr[1:], fpr[:-1] - recall[1:])
    return at_edges, float(within[_holds_several_scores(sweep)].max(initial=at_edges))


def ks_of_bins(bins: Histograms) -> Floats:
    return np.asarray(np.abs(np.subtract(*_rates_of_bins(bins))).max(axis=1))


def ks_overshoot(replicates: Histograms, sample: Histograms) -> Floats:
    (own,) = np.subtract(*_rates_of_bins(sample))
    sign = np.sign(own[np.abs(own).argmax()]) or 1
    return np.asarray((sign * (np.subtract(*_rates_of_bins(replicates)) - own)).max(axis=1))


def _crossing(recall: Floats, fpr: Floats) -> Floats:
    """Give the false-positive rate at which straight lines between points meet the miss rate."""
    excess = fpr - (1 - recall)
    after = np.argmax(excess <= 0, axis=-1, keepdims=True)
    excess_before, excess_after, fpr_before, fpr_after = (
        np.take_along_axis(values, at, axis=-1)[..., 0]
        for values in (excess, fpr)
        for at in (after - 1, after)
    )
    along = ratio(excess_before, excess_before - excess_after)
    return np.asarray(fpr_before + along * (fpr_after - fpr_before))


def eer(sweep: Sweep, prevalence: float | None) -> float:
    if not _has_both_classes(sweep):
        return np.nan
    if ends := eer_bounds(sweep, prevalence):
        return sum(ends) / 2
    return float(_crossing(*_rates(sweep)))


def eer_bounds(sweep: Sweep, prevalence: float | None) -> tuple[float, float] | None:
    if not isinstance(sweep, BinnedSweep) or not _has_both_classes(sweep):
        return None
    recall, fpr = _rates(sweep)
    fnr = 1 - recall
    after = int(np.argmax(fpr <= fnr))
    if not _holds_several_scores(sweep)[after - 1]:
        return None
    return float(max(fnr[after - 1], fpr[after])), float(min(fpr[after - 1], fnr[after]))


def eer_of_bins(bins: Histograms) -> Floats:
    return _crossing(*_rates_of_bins(bins))
