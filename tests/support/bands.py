"""Bands and costs by row, worked out a row at a time with no code from the package."""

import math
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd

import prwidgets as prw
from tests.support.oracle import divide

COSTS = {"fp": "small", "fn": "amount", "tp": -1, "tn": 0.25, "review": "effort"}


def small_table(seed, rows=24):
    """Rows rich in ties. Weights and costs are sums of halves, so that equal sums are equal."""
    random = np.random.default_rng(seed)
    y = np.append([0, 1], random.random(rows - 2) < 0.4)
    return pd.DataFrame(
        {
            "y": y,
            "s": np.round(random.normal(y * 1.3), seed % 2),
            "w": np.append([1, 1], random.choice([0, 0.5, 1, 3], rows - 2)),
            "amount": random.integers(0, 40, rows) / 2,
            "small": random.integers(-2, 9, rows) / 2,
            "effort": random.integers(0, 5, rows) / 2,
        }
    )


def evaluate(table, direction, is_weighted, data=None):
    """For "<=", the table's scores must already have the opposite sign."""
    options = {"sample_weight": "w" if is_weighted else None, "direction": direction}
    ev = prw.Evaluation("y", "s", data=table if data is None else data, **options)
    ev.costs = prw.Costs(**COSTS)
    return ev


def zone_of(score, low, high, direction):
    if direction == "<=":
        return "flag" if score <= low else "review" if score <= high else "pass"
    return "pass" if score < low else "review" if score < high else "flag"


def band_metrics(table, low, high, direction=">=", is_weighted=False, costs=COSTS):
    cells, spent = {(z, y): 0 for z in ("pass", "review", "flag") for y in (0, 1)}, 0
    for row in table.to_dict("records"):
        zone, weight = zone_of(row["s"], low, high, direction), row["w"] if is_weighted else 1
        cells[zone, row["y"]] += weight
        outcome = {("pass", 1): "fn", ("flag", 0): "fp"}.get(
            (zone, row["y"]), "tp" if row["y"] else "tn"
        )
        for name in (outcome, *["review"] * (zone == "review")):
            spent += weight * row.get(costs.get(name, 0), costs.get(name, 0))
    sizes = {zone: cells[zone, 0] + cells[zone, 1] for zone in ("pass", "review", "flag")}
    positives, total = sum(n for (_, y), n in cells.items() if y), sum(sizes.values())
    return {
        "precision": divide(cells["flag", 1], sizes["flag"]),
        "recall": divide(positives - cells["pass", 1], positives),
        "npv": divide(cells["pass", 0], sizes["pass"]),
        "fpr": divide(cells["flag", 0], total - positives),
        "flagged": sizes["flag"],
        "reviewed": sizes["review"],
        "review_rate": sizes["review"] / total,
        "total_cost": spent,
        "cost": spent / total,
    }


def every_band(table, direction, is_weighted):
    ends = sorted({*table["s"], -math.inf, math.inf})
    return [
        band_metrics(table, low, high, direction, is_weighted)
        for low, high in combinations_with_replacement(ends, 2)
    ]


def best_of(candidates, aim, at_least=(), at_most=()):
    """Give the aim, the reviews and the flags of the best that is allowed, or None."""
    sign = -1 if aim in ("precision", "recall", "npv") else 1
    allowed = [
        each
        for each in candidates
        if all(each[name] >= bound for name, bound in dict(at_least).items())
        and all(each[name] <= bound for name, bound in dict(at_most).items())
        and not math.isnan(each[aim])
    ]
    best = min(allowed, key=lambda m: (sign * m[aim], m["reviewed"], m["flagged"]), default=None)
    return best and [best[name] for name in (aim, "reviewed", "flagged")]
