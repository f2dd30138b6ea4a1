"""Searches for a band, and with costs by row, beside the plain `best_threshold`."""

import time

import numpy as np

import prwidgets as prw
from benchmarks.timing import simulated

ROWS, REPEATS = 1_000_000, 9


def plain(ev):
    ev.best_threshold("recall", at_least={"precision": 0.9})


def cheapest(ev):
    ev.best_threshold("total_cost", at_least={"precision": 0.5})


def fewest_reviews(ev):
    band = prw.ReviewBand(ev, low=0, high=1)
    band.decide("reviewed", at_least={"precision": 0.95, "recall": 0.95})


def within_capacity(ev):
    prw.ReviewBand(ev, low=0, high=1).decide("total_cost", at_most={"reviewed": 20_000})


def main():
    labels, scores = simulated(ROWS)
    amounts = np.random.default_rng(1).lognormal(3.4, 1, ROWS)
    fixed = prw.Costs(fp=5, fn=50, review=1)
    one_by_row = prw.Costs(fp=5, fn=amounts, review=1)
    both_by_row = prw.Costs(fp=amounts / 10, fn=amounts, review=1)
    jobs = {
        "`best_threshold`: recall at a precision": (plain, None),
        "Lowest cost, where a miss costs its amount": (cheapest, one_by_row),
        "The same, with both mistakes by row": (cheapest, both_by_row),
        "A band's `decide`: the fewest reviews": (fewest_reviews, None),
        "A band's `decide`: the lowest cost within a capacity": (within_capacity, fixed),
        "That band, where a miss costs its amount": (within_capacity, one_by_row),
        "That band, with both mistakes by row": (within_capacity, both_by_row),
    }
    times = {title: np.full(2, np.inf) for title in jobs}
    # The jobs take turns, so that a busy spell slows them all alike.
    for _ in range(REPEATS):
        for title, (search, costs) in jobs.items():
            ev, start = prw.Evaluation(labels, scores), time.perf_counter()
            ev.costs = costs
            priced = time.perf_counter()
            search(ev)
            times[title] = np.minimum(times[title], time.perf_counter() - np.array([priced, start]))
    print("| Search | ms | × the first | With setting the costs |\n|---|---|---|---|")
    first = next(iter(times.values()))[0]
    for title, (alone, in_all) in times.items():
        print(f"| {title} | {alone * 1e3:.0f} | {alone / first:.1f} | {in_all / first:.1f} |")


if __name__ == "__main__":
    main()
