"""Make the students' copies from the solved assignments, with the graders' own tools."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

FOLDER = Path(__file__).parents[1] / "notebooks" / "assignments"
SOLVED = (FOLDER / "nbgrader/source/counting/counting.ipynb", FOLDER / "otter/choosing.ipynb")
RELEASED = (
    FOLDER / "nbgrader/release/counting/counting.ipynb",
    FOLDER / "otter/release/choosing.ipynb",
)


def run(folder: Path, *command: str | Path, **variables: str) -> None:
    # nbgrader looks for alembic on PATH, and this environment may not be activated.
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    done = subprocess.run(
        [sys.executable, "-m", *command],
        cwd=folder,
        env=os.environ | {"PATH": path} | variables,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(done.stdout + done.stderr)


def nbgrader_generate(course: Path) -> Path:
    shutil.copytree(FOLDER / "nbgrader/source", course / "source")
    run(course, "nbgrader", "generate_assignment", "counting")
    return course / "release/counting/counting.ipynb"


def otter_assign(course: Path) -> Path:
    run(course, "otter", "assign", shutil.copy(SOLVED[1], course), "dist")
    return course / "dist/student/choosing.ipynb"


if __name__ == "__main__":
    for generate, destination in zip((nbgrader_generate, otter_assign), RELEASED, strict=True):
        with TemporaryDirectory() as scratch:
            destination.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(generate(Path(scratch)), destination)
