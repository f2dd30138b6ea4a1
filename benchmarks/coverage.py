"""How often a 95% interval holds the true value, in data drawn from a known population."""

from benchmarks.grid import over_cells, print_head, print_row
from tests.support.promises import METRICS, coverage, interval_ends

DRAWS = 1000


def measure(design):
    return coverage(design, interval_ends(design, DRAWS))


def main():
    print_head("Kind", "Data", *METRICS)
    for kind, name, shares in over_cells(measure):
        print_row(kind, name, *(f"{share:.1%}" for share in shares))


if __name__ == "__main__":
    main()
