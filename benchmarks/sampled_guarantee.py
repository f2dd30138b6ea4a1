"""How often a guarantee from clusters or strata truly misses its target, and at what recall."""

from benchmarks.grid import GUARANTEES, over_cells, print_head, print_row
from tests.support.promises import guarantee_trial

DRAWS = 1000


def measure(setting):
    design, goal = setting
    return guarantee_trial(design, DRAWS, **goal)


def main():
    print_head("Kind", "Setting", "Misses", "Mean recall")
    for kind, name, (misses, recall) in over_cells(measure, GUARANTEES):
        print_row(kind, name, f"{misses:.1%}", f"{recall:.3f}")


if __name__ == "__main__":
    main()
