"""Rows to put in an engine, and the same rows in memory to hold it against."""

import numpy as np
import pandas as pd

import prwidgets as prw


def scored(dtype="f8", rows=6000):
    """Probabilities piled at both ends, with a third of them exactly on round numbers."""
    random = np.random.default_rng(0)
    y = random.random(rows) < 0.3
    scores = 1 / (1 + np.exp(2 - 6 * y - 3 * random.normal(size=rows)))
    scores[::3] = scores[::3].round(2)
    return pd.DataFrame(
        {
            "y": np.where(y, "fraud", "ok"),
            "s": scores.astype(dtype),
            "w": random.integers(0, 4, rows) / 2,
            "town": random.choice(np.array(["A", "B", "", None]), rows),
        }
    )


def both(engine, data, **options):
    options.setdefault("pos_label", "fraud")
    return (prw.Evaluation("y", "s", data=table, **options) for table in (engine(data), data))


def assert_same_counts(lazy, eager, thresholds):
    tables = (ev.metrics_at_thresholds(thresholds=thresholds) for ev in (lazy, eager))
    pd.testing.assert_frame_equal(*tables, check_exact=True)
