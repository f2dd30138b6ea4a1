"""Several labels: speed beside scikit-learn, growth with the rows, and the joint guarantee."""

import tracemalloc

import numpy as np
from sklearn.metrics import average_precision_score

import prwidgets as prw
from benchmarks.timing import best_time
from tests.support import monitoring

LABELS, DRAWS = 100, 1000


def macro_area(y, scores):
    return prw.MultilabelEvaluation(y, scores).metrics("average_precision").item()


def explore(y, scores):
    view = prw.Explorer(prw.MultilabelEvaluation(y, scores))
    view._repr_mimebundle_()
    view.close()


def measure(rows):
    random = np.random.default_rng(0)
    y = (random.random((rows, LABELS)) < np.geomspace(0.003, 0.3, LABELS)).astype(np.int64)
    scores = 1 / (1 + np.exp(2 - 2 * y - random.normal(size=y.shape)))
    repeats = 5 if rows <= 100_000 else 1
    theirs = best_time(lambda: average_precision_score(y, scores), repeats)
    ours = best_time(lambda: macro_area(y, scores), repeats)
    to_explorer = best_time(lambda: explore(y, scores), repeats)
    tracemalloc.start()
    macro_area(y, scores)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{ours:.2f} s | {theirs / ours:.1f} × ours | {to_explorer:.2f} s | {peak / 1e6:,.0f} MB"


def main():
    print("| Rows | Macro average precision | scikit-learn | To an Explorer | Peak extra memory |")
    print("|---|---|---|---|---|")
    for rows in (100_000, 1_000_000):
        print(f"| {rows:,} | {measure(rows)} |", flush=True)
    plain, sure = (monitoring.label_misses(DRAWS, level) for level in (None, 0.95))
    print(
        f"\nSome label misses its target in {plain:.1%} of draws, and in {sure:.1%} if guaranteed."
    )


if __name__ == "__main__":
    main()
