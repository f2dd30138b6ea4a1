"""Time from raw arrays to an Explorer, for groups, many classes and search results."""

from functools import partial

import numpy as np

import prwidgets as prw
from benchmarks.timing import best_time, simulated

SIZES = (100_000, 1_000_000)


def groups(rows):
    labels, scores = simulated(rows)
    by = np.random.default_rng(1).integers(100, size=rows)
    return lambda: prw.Comparison.from_groups(prw.Evaluation(labels, scores), by)


def classes(rows):
    random = np.random.default_rng(0)
    actual, scores = random.integers(100, size=rows), random.random((rows, 100))
    scores[np.arange(rows), actual] += 0.5
    return partial(prw.MulticlassEvaluation, actual, scores)


def queries(rows):
    query = np.random.default_rng(1).integers(10_000, size=rows)
    return partial(prw.RankingEvaluation, *simulated(rows), query=query)


def show(make):
    explorer = prw.Explorer(make())
    explorer._repr_mimebundle_()
    explorer.close()


def main():
    print(f"| Explorer of | {' | '.join(f'{rows:,} rows' for rows in SIZES)} | Growth |")
    print("|---|---|---|---|")
    for title, job in {
        "100 groups": groups,
        "100 classes": classes,
        "10,000 queries": queries,
    }.items():
        small, large = (best_time(partial(show, job(rows))) for rows in SIZES)
        print(f"| {title} | {small:.2f} s | {large:.2f} s | {large / small:.1f} × |", flush=True)


if __name__ == "__main__":
    main()
