"""Which bin a score falls in. Edges are round decimals, so round thresholds count exactly."""

import math
from dataclasses import dataclass, replace
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from .query import Lazy

# Bins stop narrowing this close to 0 and to 1, where a float's range and its digits run out.
_NEAREST_TO_ZERO, _NEAREST_TO_ONE = 1e-288, 1e-13


def decimal_step(low: float, high: float, parts: float) -> float:
    """Give the widest power of ten that cuts a range into at least so many parts."""
    size = max(abs(low), abs(high))
    # Each end is divided first, because the span itself can overflow.
    width = max(high / parts - low / parts, size * 1e-15, 1e-290)
    return float(f"1e{math.floor(math.log10(width))}")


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
            score.abs().clip(lower_bound=_NEAREST_TO_ZERO),
            (score - 1).abs().clip(lower_bound=_NEAREST_TO_ONE),
        )
        two_digits = nw.lit(10.0) ** (1 - distance.log(10).floor().cast(nw.Float64))
        scales = [two_digits, nw.lit(1 / self.step)]
        for low, high, step in self.narrowings:
            scales.append(
                nw.when(score.is_between(low, high)).then(nw.lit(1 / step)).otherwise(0.0)
            )
        slack = 0.6 * float(np.finfo(self.dtype).eps) + 2e-15
        is_on_edge = (scaled - (scaled + 0.5).floor()).abs() <= slack * scaled.abs()
        return (
            frame.with_columns(scale=nw.max_horizontal(*scales))
            .with_columns(scaled=score * scale)
            .with_columns(
                bin=nw.when(is_on_edge).then(score).otherwise((scaled.floor() + 0.5) / scale)
            )
        )
