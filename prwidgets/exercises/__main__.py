"""Write an assignment's notebook or its bank of questions, from the questions.py in its folder."""

import argparse
import sys
from pathlib import Path

from .._core.messages import counted
from ._assignment import read_assignment
from ._notebooks import GRADERS, WHEEL, notebook_text
from ._platforms.bank import bank_of
from ._platforms.files import PLATFORMS

_USUAL_VARIANTS, _MOST_VARIANTS = 50, 1000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m prwidgets.exercises", description=__doc__)
    parser.add_argument("target", choices=[*GRADERS, *PLATFORMS])
    parser.add_argument("folder", type=Path, help="holds questions.py, and any data that it reads")
    parser.add_argument("--force", action="store_true", help="replace a file that differs")
    parser.add_argument(
        "--variants",
        type=int,
        help=f"for Moodle and Canvas: how many of each question (default {_USUAL_VARIANTS})",
    )
    arguments = parser.parse_args()
    variants = _USUAL_VARIANTS if arguments.variants is None else arguments.variants
    if arguments.variants is not None and arguments.target in GRADERS:
        parser.error("--variants is for moodle and canvas. A notebook has one for each student.")
    if not 1 <= variants <= _MOST_VARIANTS:
        parser.error(f"--variants is {variants}. Give a number from 1 to {_MOST_VARIANTS}.")
    try:
        if arguments.target in GRADERS:
            _write_notebook(arguments.folder, arguments.target, may_replace=arguments.force)
        else:
            _write_bank(arguments.folder, arguments.target, variants, may_replace=arguments.force)
    except (ValueError, OSError) as error:
        sys.exit(str(error))


def _write_notebook(folder: Path, grader: str, *, may_replace: bool) -> None:
    assignment = read_assignment(folder)
    path = folder / f"{assignment.name}.ipynb"
    _write(path, notebook_text(assignment, grader).encode(), may_replace=may_replace)
    points = sum(item.points for item in assignment.items)
    print(f"Wrote {path}: {len(assignment.items)} questions, {points:g} points.")
    if grader == "otter" and WHEEL not in assignment.files:
        print(f"Before otter assign, put {WHEEL} beside it with pip wheel --no-deps.")


def _write_bank(folder: Path, platform: str, variants: int, *, may_replace: bool) -> None:
    students = [f"variant {number}" for number in range(1, variants + 1)]
    bank = bank_of(read_assignment(folder, students))
    suffix, write = PLATFORMS[platform]
    _write(path := folder / f"{bank.name}{suffix}", write(bank), may_replace=may_replace)
    print(f"Wrote {path}. It holds the answers, so do not hand it out.")
    for name, points, made in bank.groups:
        why_fewer = " (the others were repeats)" if len(made) < variants else ""
        print(f"- {name}: {counted(len(made), 'variant')}{why_fewer}, {counted(points, 'point')}")
    for name, reason in bank.left_out.items():
        print(f"- {name} is left out, because {reason}.")


def _write(path: Path, content: bytes, *, may_replace: bool) -> None:
    if path.exists() and path.read_bytes() != content and not may_replace:
        raise ValueError(
            f"{path} exists, and may hold changes of yours. Add --force to replace it."
        )
    path.write_bytes(content)


if __name__ == "__main__":
    main()
