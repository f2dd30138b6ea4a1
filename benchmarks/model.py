"""The speed of a model with no views, beside NumPy's sort and scikit-learn."""

import numpy as np
from sklearn.metrics import precision_recall_curve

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

    curve = best_time(lambda: precision_recall_curve(labels, scores))
    print(f"| scikit-learn's `precision_recall_curve` | {curve * 1e3:.0f} | |")
    for kind, level in (("plain", None), ("guaranteed", 0.95)):
        goal = {"at_least": {"precision": 0.9}, "confidence_level": level}
        search = best_time(lambda goal=goal: ev.best_threshold("recall", **goal))
        print(
            f"| `best_threshold`, {kind} | {search * 1e3:.0f} | {search / curve:.2f} × the curve |"
        )


if __name__ == "__main__":
    main()
