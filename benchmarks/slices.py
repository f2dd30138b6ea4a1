"""How often a search for slices reports noise, and how often it finds what is there."""

from functools import partial

import numpy as np

from benchmarks.grid import over_cells, print_head, print_row
from tests.support import slices
from tests.support.slices import correlated_and_skewed, reports_any

DRAWS = 1000
PLAIN = partial(reports_any, slices.no_slice)
CLUSTERED = partial(reports_any, slices.no_slice_in_clusters)
# Each cell takes a seed, and says whether the event happened in that draw.
CELLS = {
    "The planted slice comes first": {
        "Two conditions on categories": slices.comes_first,
        "Two conditions on numbers": partial(slices.comes_first, of_numbers=True),
    },
    'A slice is called "too low" or "too high"': {
        "True probabilities, one slice rightly lower": slices.blames_the_scores,
        "True probabilities, one slice rightly higher": partial(
            slices.blames_the_scores, lower_by=-1.5
        ),
        "Log-odds underrated by 1.5, and that slice named": slices.names_the_underrated,
    },
    "Any slice is reported, and there is none": {
        "10 columns": PLAIN,
        "10 correlated and skewed columns": partial(PLAIN, columns=correlated_and_skewed),
        "About 50 positives in 5,000 rows": partial(PLAIN, rows=5000, share=0.01),
        "Log-normal weights, σ = 1.5": partial(PLAIN, spread=1.5),
        "Strata, sampled by score and by a column": partial(reports_any, slices.no_slice_in_strata),
        "300 clusters": CLUSTERED,
        "60 clusters of very unequal size": partial(CLUSTERED, count=60, spread=1.3),
        "300 clusters, 3% of them wholly wrong": partial(CLUSTERED, spread=1, share_of_bad=0.03),
        "100 columns": partial(PLAIN, count=100),
        "100 correlated and skewed columns": partial(
            PLAIN, count=100, columns=correlated_and_skewed
        ),
    },
}


def measure(happens):
    return np.mean([happens(seed) for seed in range(DRAWS)])


def main():
    print_head("Event", "Data", "Share of draws")
    for event, data, share in over_cells(measure, CELLS):
        print_row(event, data, f"{share:.1%}")


if __name__ == "__main__":
    main()
