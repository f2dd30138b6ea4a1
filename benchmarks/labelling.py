"""What each design of `sample_to_label` gives for the same number of labels."""

from benchmarks.grid import over_cells, print_head, print_row
from benchmarks.hard_populations import PASS_OR_FAIL
from tests.support.labelling import recall_trial
from tests.support.samples import Labelled, Rows
from tests.support.shapes import bells

DRAWS = 1000
RARE, JUDGE = bells(0.06, 2.5), (0.9, 0.05)
DESIGNS = {
    "300 of 20,000 rows, 6% positive": {
        "Uniform": Rows(RARE, 300),
        "For precision": Labelled(RARE, 300, 20_000),
        "For precision, with a judge": Labelled(RARE, 300, 20_000, judge=JUDGE),
        "For recall": Labelled(RARE, 300, 20_000, metric="recall"),
        "For recall, with a judge": Labelled(RARE, 300, 20_000, metric="recall", judge=JUDGE),
    },
    "200 of 10,000 pass/fail scores": {
        "For precision": Labelled(PASS_OR_FAIL, 200, 10_000),
        "For recall": Labelled(PASS_OR_FAIL, 200, 10_000, metric="recall"),
    },
}


def measure(design):
    return recall_trial(design, DRAWS)


def main():
    print_head("Rows", "Sample", "Error", "Width", "Guarantee given", "Its precision", "Missed")
    for rows, name, found in over_cells(measure, DESIGNS):
        numbers = f"{found.error:.3f}", f"{found.width:.3f}", f"{found.given:.1%}"
        print_row(rows, name, *numbers, f"{found.precision:.3f}", f"{found.missed:.1%}")


if __name__ == "__main__":
    main()
