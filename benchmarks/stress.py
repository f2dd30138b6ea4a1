"""Every promise at once, on the populations of hard_populations.py.

Name "development" or "held-out", and optionally a number of draws.
"""

import sys
import warnings
from functools import partial
from itertools import cycle

import numpy as np
import pandas as pd

import prwidgets as prw
from benchmarks import hard_populations
from benchmarks.grid import over_cells, print_head, print_row
from tests.support import promises
from tests.support.samples import Rows, draws
from tests.support.verdicts import cost_verdicts, decision_at

SETS = {
    "development": (hard_populations.DEVELOPMENT, hard_populations.DEVELOPMENT_COSTS),
    "held-out": (hard_populations.HELD_OUT, hard_populations.HELD_OUT_COSTS),
}
METRICS = (*promises.METRICS, "base_rate")
TESTED = ("precision", "recall", "roc_auc")
LIMITED = ("precision", "recall")
# A goal lies just beyond the truth, so that a graded score's own threshold misses it.
MARGIN = 0.002
HIGHEST_GOAL = 0.999


def large_samples(population):
    """Cycle through samples with 1,000 positives. They add little noise, so each serves often."""
    design = Rows(population, int(1000 / population.share))
    return cycle([promises.evaluate(population, each) for each in draws(design, 100, seed=2)])


def guarantee_misses(ev, population, name, bound):
    """Say whether a guaranteed threshold truly misses its bound, or give NaN if there is none."""
    aim = "recall" if name == "precision" else "precision"
    try:
        threshold = ev.best_threshold(aim, at_least={name: bound}, confidence_level=0.95)
    except ValueError as refusal:
        if isinstance(refusal, prw.UnreachableTarget) or "more clusters" in str(refusal):
            return np.nan
        raise
    return float(population.truth(threshold)[name] < bound)


def measure(count, cell):
    design, precision = cell
    population = design.population
    truth = population.truth(population.threshold)
    bounds = {name: min(truth[name] + MARGIN, HIGHEST_GOAL) for name in LIMITED}
    bounds["precision"] = precision or bounds["precision"]
    decisions = [decision_at(population.threshold, at_least={n: truth[n]}) for n in LIMITED]
    larges = large_samples(population)
    ends, p_values, misses, statuses = [], [], [], []
    warnings.simplefilter("ignore")
    for drawn in draws(design, count):
        ev = promises.evaluate(population, drawn)
        ends.append(ev.intervals(METRICS)[["low", "high"]].to_numpy())
        rivals = {"paired": promises.evaluate(population, drawn, is_other=True)}
        rivals["large"] = next(larges)
        models = prw.Comparison({"own": ev, **rivals})
        p_values.append([models.difference("own", r, n).p_value for r in rivals for n in TESTED])
        misses.append([guarantee_misses(ev, population, *each) for each in bounds.items()])
        statuses.append([decision.check(ev).status for decision in decisions])
    ends, p_values, misses, statuses = map(np.array, (ends, p_values, misses, statuses))
    covered = pd.Series(promises.coverage(design, ends, METRICS), METRICS)
    tests = [f"{name}, {rival}" for rival in rivals for name in TESTED]
    rejected = pd.Series(np.mean(p_values < 0.05, axis=0), tests)
    return [
        f"{covered.min():.1%}, {covered.idxmin()} ({most(np.isnan(ends[..., 0])):.0%})",
        f"{rejected.max():.1%}, {rejected.idxmax()} ({most(np.isnan(p_values)):.0%})",
        *(f"{np.mean(each == 1):.1%} ({np.isnan(each).mean():.0%})" for each in misses.T),
        *(f"{most(statuses == status):.1%}" for status in ("holds", "fails")),
    ]


def most(happened):
    """Give the highest share of draws, of any column."""
    return happened.mean(axis=0).max()


def measure_costs(count, cell):
    found = cost_verdicts(*cell, count, limits=(1, 3))
    shares = found["covers"], found[1] == "holds", found[1] == "fails", found[3] == "undecided"
    return [f"{each.mean():.1%}" for each in shares]


def main(name, count="1000"):
    designs, costs = SETS[name]
    print_head(
        "Population", "Lowest coverage", "Most rejections", "Precision guarantee",
        "Recall guarantee", "Wrong “holds”", "Wrong “fails”",
    )  # fmt: skip
    for _, title, cells in over_cells(partial(measure, int(count)), {name: designs}):
        print_row(title, *cells)
    print()
    print_head("Costs", "Coverage", "Wrong “holds”", "Wrong “fails”", "Undecided at 3 times")
    for _, title, cells in over_cells(partial(measure_costs, int(count)), {name: costs}):
        print_row(title, *cells)


if __name__ == "__main__":
    main(*sys.argv[1:])
