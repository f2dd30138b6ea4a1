"""The speed of a model with no views, beside NumPy's sort and scikit-learn."""

import numpy as np

import prwidgets as prw
from benchmarks.timing import best_time, simulated

ROWS = 1_000_000
MOVES = 2_000


def main() -> None:
    labels, scores = simulated(ROWS)
    ev = prw.Evaluation(labels, scores)
    thresholds = np.random.default_rng(1).normal(size=MOVES).tolist()

    def move() -> None:
        for threshold in thresholds:
            ev.threshold = threshold
            _ = ev.counts

    sort = best_time(lambda: np.sort(scores))
    build = best_time(lambda: prw.Evaluation(labels, scores))
    print(f"| Job, on {ROWS:,} rows | ms | Ratio |\n|---|---|---|")
    print(f"| `np.sort` of the scores | {sort * 1e3:.1f} | |")
    print(f"| `Evaluation` | {build * 1e3:.1f} | {build / sort:.1f} × the sort |")
    print(f"| A threshold move | {best_time(move) / MOVES * 1e3:.3f} | |")


if __name__ == "__main__":
    main()
