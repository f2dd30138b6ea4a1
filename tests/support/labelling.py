"""How well a design of sample serves a goal on recall, against known truth."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

import prwidgets as prw
from tests.support.promises import evaluate
from tests.support.samples import draws

TARGET = 0.8


class RecallTrial(NamedTuple):
    # The root mean square error of the estimated recall, and the mean width of its interval.
    error: float
    width: float
    # The share of draws that guarantee the target, and the mean true precision of those.
    given: float
    precision: float
    # The share of draws whose guarantee is false.
    missed: float


def recall_trial(design, count):
    population, intervals, guaranteed = design.population, [], []
    for drawn in draws(design, count):
        ev = evaluate(population, drawn)
        intervals.append(ev.intervals("recall").to_numpy()[0])
        with suppress(prw.UnreachableTarget):
            goal = {"at_least": {"recall": TARGET}, "confidence_level": 0.95}
            guaranteed.append(population.truth(ev.best_threshold("precision", **goal)))
    estimates, lows, highs = np.array(intervals).T
    errors = estimates - population.truth(population.threshold)["recall"]
    truths = pd.DataFrame(guaranteed, columns=["precision", "recall"])
    return RecallTrial(
        error=np.sqrt(np.mean(errors**2)),
        width=np.mean(highs - lows),
        given=len(truths) / count,
        precision=truths["precision"].mean(),
        missed=(truths["recall"] < TARGET).sum() / count,
    )
