"""The mean width of each interval, over that of an earlier commit on the same samples.

Where it is over 15% wider, the earlier interval's coverage is given too, from more draws.
"""

import sys
from functools import partial

import numpy as np

from benchmarks.grid import over_cells, print_head, print_row
from benchmarks.released import earlier_intervals, package_at
from tests.support.promises import METRICS, as_probabilities, coverage, interval_ends
from tests.support.samples import COSTS, draws

# The first release takes a quarter of a second a draw. Widths of the same samples need few.
DRAWS, DRAWS_IF_WIDER = 30, 150
# An earlier interval that covers less than this in the first few draws is plainly not sound.
HOPELESS = 0.75


def earlier_ends(folder, design, count, names):
    cases = []
    for drawn in draws(design, count):
        scores, threshold = as_probabilities(design.population, drawn.scores)
        cases.append((drawn.labels, scores, drawn.options.get("sample_weight"), threshold))
    return np.array(earlier_intervals(folder, cases, names, COSTS))


def compare(folder, design, count, names):
    """Give each metric's ratio of widths, and the earlier coverage."""
    earlier = earlier_ends(folder, design, count, names)
    now = interval_ends(design, count, names)
    ratios = np.nanmean(np.diff(now), axis=0) / np.nanmean(np.diff(earlier), axis=0)
    pairs = zip(ratios[:, 0], coverage(design, earlier, names), strict=True)
    return dict(zip(names, pairs, strict=True))


def measure(folder, design):
    found = compare(folder, design, DRAWS, METRICS)
    wider = [
        name for name, (ratio, covered) in found.items() if ratio > 1.15 and covered > HOPELESS
    ]
    return found | (compare(folder, design, DRAWS_IF_WIDER, wider) if wider else {})


def main(commit):
    print_head("Kind", "Data", *METRICS)
    with package_at(commit) as folder:
        for kind, name, found in over_cells(partial(measure, folder)):
            cells = (
                f"{ratio:.2f} ({covered:.0%})" if ratio > 1.15 else f"{ratio:.2f}"
                for ratio, covered in found.values()
            )
            print_row(kind, name, *cells)


if __name__ == "__main__":
    main(sys.argv[1])
