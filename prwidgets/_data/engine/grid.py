"""Which bin a score falls in. Edges are round decimals, so round thresholds count exactly."""

import math
from dataclasses import dataclass, replace
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from .query import Lazy

# Bins stop narrowing this close to 0 and to 1, where a float's range and its digits run out.
_NEAREST_TO_ZERO = 1e-288
_NEAREST_TO_ONE = 1e-13


def decimal_step(low: float, high: float, parts: float) -> float:
    """Give the widest power of ten that cuts a range into at least so many parts."""
    size = max(abs(low), abs(high))
    # Each end is divided first, because the span itself can overflow.
    width = max(high / parts - low / parts, size * 1e-15, 1e-290)
    return float(f"1e{math.floor(math.log10(width))}")


def _two_digit_scale(distance: nw.Expr) -> nw.Expr:
    """Give the power of ten that puts two digits of a distance before the decimal point."""
    scale = nw.lit(10.0) ** (1 - distance.log(10).floor().cast(nw.Float64))
    # Most probabilities lie in these few decades, and comparing is cheaper than a logarithm.
    for decade in range(4, 0, -1):
        is_within = distance.is_between(10.0**-decade, 10.0 ** (1 - decade), closed="left")
        scale = nw.when(is_within).then(nw.lit(10.0 ** (decade + 1))).otherwise(scale)
    return scale


@dataclass(frozen=True)
class Grid:
    """Bins of at most two significant digits of the distance to 0 or to 1, where scores pile up.

    That rule does not depend on the extremes, so an outlier or a heavy tail cannot blunt it.
    """

    dtype: np.dtype[Any]
    # The width of the widest bins.
    step: float
    # Where bins are narrower still: a lowest score, a highest score and a width.
    narrowings: tuple[tuple[float, float, float], ...] = ()

    def narrowed(self, narrowings: list[tuple[float, float, float]]) -> "Grid":
        return replace(self, narrowings=(*self.narrowings, *narrowings))

    def with_bins(self, frame: Lazy) -> Lazy:
        """Add the column "bin" beside "score".

        A score within rounding of an edge gets a bin to itself, so that no engine's arithmetic
        can put it on the wrong side.
        """
        score, scale, scaled = nw.col("score"), nw.col("scale"), nw.col("scaled")
        distance = nw.min_horizontal(
            nw.max_horizontal(score.abs(), nw.lit(_NEAREST_TO_ZERO)),
            nw.max_horizontal((score - 1).abs(), nw.lit(_NEAREST_TO_ONE)),
        )
        scales = [_two_digit_scale(nw.col("distance")), nw.lit(1 / self.step)]
        for low, high, step in self.narrowings:
            scales.append(
                nw.when(score.is_between(low, high)).then(nw.lit(1 / step)).otherwise(0.0)
            )
        slack = 0.6 * float(np.finfo(self.dtype).eps) + 2e-15
        is_on_edge = (scaled - (scaled + 0.5).floor()).abs() <= slack * scaled.abs()
        # Each step is a column, because an engine works an expression out anew at each use.
        return (
            frame.with_columns(distance=distance)
            .with_columns(scale=nw.max_horizontal(*scales))
            .with_columns(scaled=score * scale)
            .with_columns(
                bin=nw.when(is_on_edge).then(score).otherwise((scaled.floor() + 0.5) / scale)
            )
        )
