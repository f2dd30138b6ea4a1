"""Cut ranked rows into strata, and share a number of labels among them."""

from typing import Literal, NamedTuple

import numpy as np

from .._core.counts import Floats, Numbers

# Each stratum is about this many times the size of the one above it.
_GROWTH = 2
# The fewest labels that a range of scores is given, for each metric. Precision is estimated from a
# few strata, while recall adds up all of them.
_FEWEST_LABELS = {"precision": 20, "recall": 10}
# For recall, this top share of the rows is sampled at this fraction of the rate of the rest.
# Little is missed there, so the labels that it gives up bound the misses more tightly.
_TOP_SHARE, _TOP_RATE = 1 / 8, 0.6
# A stratum's variance cannot be estimated from fewer labels than this.
_LABELS_FOR_A_VARIANCE = 2


class Plan(NamedTuple):
    """The number of rows in each stratum, from the top scores down, and its share of the labels."""

    sizes: Numbers
    shares: Floats


def plan_by_score(
    ranked: Numbers, n: int, metric: Literal["precision", "recall"], most_strata: int
) -> Plan:
    """Take the scores, with the likeliest positives first. Equal scores stay in one stratum."""
    rows = len(ranked)
    most_strata = max(min(most_strata, n // _FEWEST_LABELS[metric]), 1)
    if metric == "precision":
        wanted = _equal_labels(rows, n, most_strata)
    else:
        wanted = _even_rate(rows, n, most_strata)
    changes = np.flatnonzero(ranked[1:] != ranked[:-1]) + 1
    cuts = changes if len(changes) < most_strata else _nearest(changes, wanted.sizes.cumsum()[:-1])
    sizes = np.diff(cuts, prepend=0, append=rows)
    if metric == "recall":
        # A positive that is missed could have any low score, so those all get the same rate.
        labels = np.maximum(sizes * n / rows, np.minimum(sizes, _FEWEST_LABELS["recall"]))
        return Plan(sizes, labels * np.where(sizes.cumsum() <= _TOP_SHARE * rows, _TOP_RATE, 1))
    if len(changes) == 1:
        # A pass/fail score has no threshold to choose, so both precision and recall are served.
        return Plan(sizes, np.sqrt(sizes))
    return Plan(sizes, wanted.shares if len(sizes) == len(wanted.sizes) else np.ones(len(sizes)))


def split_shares(share: float, sizes: Numbers) -> Floats:
    """Share a stratum's labels among its parts by the square root of their size (Bankier, 1988).

    Nobody knows yet which part holds the surprises. It is usually the small one, such as the low
    scores that a judge calls positive, and this favours it without starving the large one.
    """
    roots = np.sqrt(sizes)
    return np.asarray(share * roots / roots.sum())


def most_strata_for(n: int, parts: int) -> int:
    """Give how many ranges of score can each be split into so many parts."""
    return n // (parts * _LABELS_FOR_A_VARIANCE)


def allocate(plan: Plan, n: int) -> Numbers:
    """Give each stratum a whole number of labels, as near to its share as its size allows."""
    fewest = np.minimum(plan.sizes, min(_LABELS_FOR_A_VARIANCE, n))
    too_low, enough = 0.0, float(np.max(plan.sizes / plan.shares))
    for _ in range(100):
        scale = (too_low + enough) / 2
        if np.clip(scale * plan.shares, fewest, plan.sizes).sum() < n:
            too_low = scale
        else:
            enough = scale
    exact = np.clip(enough * plan.shares, fewest, plan.sizes)
    labels = exact.astype(int)
    labels[np.argsort(labels - exact, kind="stable")[: n - labels.sum()]] += 1
    return np.asarray(labels)


def _equal_labels(rows: int, n: int, most_strata: int) -> Plan:
    """Give every stratum as many labels. The first is labelled in full."""
    count = 1
    while count < most_strata and n / count * _series(_GROWTH, count) < rows:
        count += 1
    labels = np.diff(np.linspace(0, n, count + 1).round().astype(int))
    # The rate of growth is set so that the strata hold all the rows.
    slow = 1.0
    fast = float(rows)
    for _ in range(60):
        growth = (slow * fast) ** 0.5
        slow, fast = (growth, fast) if n / count * _series(growth, count) < rows else (slow, growth)
    sizes = np.maximum((labels * slow ** np.arange(count)).astype(int), labels)
    sizes[-1] = rows - sizes[:-1].sum()
    return Plan(sizes, labels * 1.0)


def _even_rate(rows: int, n: int, most_strata: int) -> Plan:
    """Halve the top stratum for as long as it would still get enough labels."""
    ends = [n]
    while len(ends) < most_strata and ends[0] // _GROWTH >= _FEWEST_LABELS["recall"]:
        ends.insert(0, ends[0] // _GROWTH)
    sizes = np.diff(np.array(ends) * rows // n, prepend=0)
    return Plan(sizes, sizes * 1.0)


def _series(growth: float, count: int) -> float:
    return sum(growth**power for power in range(count))


def _nearest(allowed: Numbers, wanted: Numbers) -> Numbers:
    """Move each wanted cut to the nearest allowed one, and drop those that then coincide."""
    after = np.minimum(allowed.searchsorted(wanted), len(allowed) - 1)
    before = np.maximum(after - 1, 0)
    is_before_nearer = wanted - allowed[before] < allowed[after] - wanted
    return np.unique(allowed[np.where(is_before_nearer, before, after)])
