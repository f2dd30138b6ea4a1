"""The arithmetic of each test."""

import math
from dataclasses import replace

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.differences import Difference
from ..intervals import Confidence, interval_of_difference


def by_normal(estimate: float, variance: float, z: float, method: str) -> Difference:
    spread = variance**0.5
    if spread == 0:
        # Two identical rankings do not differ. Any other lack of spread is a lack of rows.
        spread, p_value = (0.0, 1.0) if estimate == 0 else (np.nan, np.nan)
    else:
        p_value = math.erfc(abs(estimate) / spread / 2**0.5)
    low = estimate - z * spread
    high = estimate + z * spread
    return Difference(estimate=estimate, low=low, high=high, p_value=p_value, method=method)


def by_mcnemar(estimate: float, only_a: int, only_b: int, rows: int, z: float) -> Difference:
    """Give the exact test of the rows where two models differ, and Bonett and Price's interval."""
    from scipy.stats import binom

    share_a, share_b = (only_a + 1) / (rows + 2), (only_b + 1) / (rows + 2)
    centre = share_a - share_b
    reach = z * ((share_a + share_b - centre**2) / (rows + 2)) ** 0.5
    return Difference(
        estimate=estimate,
        low=centre - reach,
        high=centre + reach,
        p_value=min(2 * float(binom.cdf(min(only_a, only_b), only_a + only_b, 0.5)), 1),
        method="paired McNemar",
    )


def by_fisher(estimate: float, hits: Numbers, trials: Numbers, ends: Floats) -> Difference:
    """Give Fisher's exact test of two shares, and Newcombe's interval from their Wilson ends."""
    from scipy.stats import fisher_exact

    found = without_a_test(estimate, hits / np.maximum(trials, 1), ends, "unpaired Fisher")
    return replace(found, p_value=fisher_exact(np.column_stack((hits, trials - hits))).pvalue)


def by_replicates(
    estimate: float, replicates: Floats, confidence: Confidence, method: str
) -> Difference:
    on_far_side = min(np.count_nonzero(replicates <= 0), np.count_nonzero(replicates >= 0))
    p_value = min(2 * (on_far_side + 1) / (len(replicates) + 1), 1)
    low, high = map(float, confidence.percentiles(replicates))
    return Difference(estimate=estimate, low=low, high=high, p_value=p_value, method=method)


def without_a_test(estimate: float, values: Floats, ends: Floats, method: str) -> Difference:
    """Give only an interval, by Newcombe's way of combining the ends of two."""
    down, up = np.abs(ends - values)
    low, high = map(float, interval_of_difference(estimate, down, up))
    return Difference(estimate=estimate, low=low, high=high, p_value=np.nan, method=method)


def widened(found: Difference, factor: float, z: float, why: str) -> Difference:
    """Give the result that a standard error this many times as large would have had."""
    from scipy.stats import norm

    standard_errors = float(norm.isf(found.p_value / 2))
    reach = found.estimate - found.low if found.estimate > 0 else found.high - found.estimate
    if found.p_value < 0.01 and reach > 0:
        # A bootstrap's p-value has a floor, beyond which only its interval tells how far out 0 is.
        standard_errors = max(standard_errors, z * abs(found.estimate) / reach)
    return replace(
        found,
        low=found.estimate - factor * (found.estimate - found.low),
        high=found.estimate + factor * (found.high - found.estimate),
        p_value=2 * float(norm.sf(standard_errors / factor)),
        method=f"{found.method}, {why}",
    )
