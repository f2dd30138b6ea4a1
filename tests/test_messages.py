"""The wording of errors and warnings, where it can be read in one place.

In messages.txt, each line that is not indented is a call, and under it is what the call says. To
add a call or to accept new wording, edit the file and run `python -m tests.test_messages`.
"""

import textwrap
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

import prwidgets as prw
from tests.support import handed_over, models

SNAPSHOT = Path(__file__).with_name("messages.txt")


def said_by(call):
    table = pd.DataFrame(
        {"y": [1, 0, 1, 0], "s": [0.9, 0.6, 0.4, 0.1], "town": list("aabb"), "w": [1, 2, 1, 2]}
    )
    names = {"prw": prw, "np": np, "pd": pd, "table": table, "ev": models.lemons()}
    names |= {"labels": lambda: handed_over.labels(0), "boxes": lambda: handed_over.boxes(0)}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            exec(call, names)
            raised = []
        except Exception as error:
            raised = [error]
    said = [*(each.message for each in caught if each.category is UserWarning), *raised]
    assert said, f"{call} says nothing"
    return [f"{type(each).__name__}: {each}" for each in said]


def as_it_is_now():
    lines = []
    for line in SNAPSHOT.read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            continue
        lines.append(line)
        if line and not line.startswith("#"):
            for message in said_by(line):
                lines += textwrap.wrap(message, 100, initial_indent="  ", subsequent_indent="    ")
    return lines


def test_the_wording_is_that_of_the_snapshot():
    assert as_it_is_now() == SNAPSHOT.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(as_it_is_now()) + "\n", encoding="utf-8")
