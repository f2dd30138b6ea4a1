"""Write an assignment's notebook, from the questions.py in its folder."""

import argparse
import sys
from pathlib import Path

from ._assignment import read_assignment
from ._notebooks import GRADERS, WHEEL, notebook_text


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m prwidgets.exercises", description=__doc__)
    parser.add_argument("grader", choices=list(GRADERS))
    parser.add_argument("folder", type=Path, help="holds questions.py, and any data that it reads")
    parser.add_argument("--force", action="store_true", help="replace a notebook that differs")
    arguments = parser.parse_args()
    try:
        assignment = read_assignment(arguments.folder)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    path = arguments.folder / f"{assignment.name}.ipynb"
    text = notebook_text(assignment, arguments.grader)
    if path.exists() and path.read_text(encoding="utf-8") != text and not arguments.force:
        sys.exit(f"{path} exists, and may hold changes of yours. Add --force to replace it.")
    path.write_text(text, encoding="utf-8")
    points = sum(item.points for item in assignment.items)
    print(f"Wrote {path}: {len(assignment.items)} questions, {points:g} points.")
    if arguments.grader == "otter" and WHEEL not in assignment.files:
        print(f"Before otter assign, put {WHEEL} beside it with pip wheel --no-deps.")


if __name__ == "__main__":
    main()
