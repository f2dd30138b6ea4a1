"""From raw arrays to a saved page, with weights or clusters beside the same rows without."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import prwidgets as prw
from benchmarks.timing import best_time, simulated

ROWS = 1_000_000


def export(labels, scores, options):
    with tempfile.TemporaryDirectory() as folder:
        prw.to_html(prw.Evaluation(labels, scores, **options), Path(folder, "page.html"))


def main():
    rows, random = simulated(ROWS), np.random.default_rng(1)
    weights = {"sample_weight": random.uniform(0.2, 3, ROWS)}
    clusters = {"cluster": random.integers(0, ROWS // 5, ROWS)}
    cases = {"Plain": {}, "Weights": weights, "Clusters": clusters, "Both": weights | clusters}
    times = {name: best_time(partial(export, *rows, options), 3) for name, options in cases.items()}
    print("| Rows | Time | Ratio |\n|---|---|---|")
    for name, time in times.items():
        print(f"| {name} | {time:.2f} s | {time / times['Plain']:.1f} |")


if __name__ == "__main__":
    main()
