"""How often each test of a difference rejects, at 5%, when two models are truly equal."""

import numpy as np

from benchmarks.grid import GRID, over_cells, print_head, print_row
from tests.support.promises import RIVALS, p_values_of_equals

DRAWS = 1000
# Between them, these take every test.
METRICS = ("precision", "recall", "f1", "average_precision", "roc_auc", "brier")
# A test costs far more than an interval, so only the corners of the grid are run.
CORNERS = {
    "Independent rows": [
        "3 positives, AUC 0.92",
        "10 positives, AUC 0.75",
        "10 positives, AUC 0.99",
        "30 positives, AUC 0.75",
        "30 positives, AUC 0.99",
        "1000 positives, AUC 0.99",
    ],
    "Weights by class": [
        "2,000 positives, 200 negatives of weight 1,000",
        "200 positives, 2,000 negatives of weight 0.001",
    ],
    "Weights at random": ["100 rows, mild", "2000 rows, spread out", "2000 rows, a few heavy"],
    "Strata": ["300 high rows, 300 low ones", "200 labels, 5% positive"],
    "Clusters": [
        "30 clusters, correlation 0.9",
        "50 clusters of mixed labels",
        "100 clusters, correlation 0.5",
        "100 clusters, a few of them giants",
        "300 clusters, the large ones hard",
        "3000 clusters, correlation 0.9",
    ],
}


def measure(design):
    p_values = p_values_of_equals(design, DRAWS, METRICS)
    return np.mean(p_values < 0.05, axis=0), np.mean(np.isnan(p_values), axis=0)


def main():
    print_head("Kind", "Data", "Against", *METRICS)
    table = {kind: {name: GRID[kind][name] for name in names} for kind, names in CORNERS.items()}
    for kind, name, found in over_cells(measure, table):
        for rival, rejections, refusals in zip(RIVALS, *found, strict=True):
            cells = (
                f"{rejected:.1%}" + (f" (declines {declined:.0%})" if declined >= 0.005 else "")
                for rejected, declined in zip(rejections, refusals, strict=True)
            )
            print_row(kind, name, rival, *cells)


if __name__ == "__main__":
    main()
