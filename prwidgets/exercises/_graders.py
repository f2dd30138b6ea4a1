"""What nbgrader, otter and Gradescope let a running notebook know of its student."""

import argparse
import json
import os
import re
from pathlib import Path
from typing import Any

from traitlets.config import Application


def is_under_grader() -> bool:
    return _is_under_nbgrader() or _submission_metadata() is not None


def students_named_by_grader() -> list[str]:
    """List each name of each student who handed the notebook in. There may be none."""
    if _is_under_nbgrader():
        return _nbgrader_students()
    path = _submission_metadata()
    # On its own, otter leaves this file empty, or with no users in it.
    metadata = json.loads(path.read_bytes() or "{}") if path else {}
    return [name for user in metadata.get("users", ()) for name in _names_of(user)]


def _submission_metadata() -> Path | None:
    """Find Gradescope's file about the submission. Notebooks run in a folder beside it."""
    paths = [folder / "submission_metadata.json" for folder in (Path(".."), Path("/autograder"))]
    return next(filter(Path.is_file, paths), None)


def _names_of(user: dict[str, Any]) -> list[str]:
    """Give what a Gradescope user may take for their id: the address, its name or their number."""
    email = user.get("email") or ""
    return [name for name in (email, email.partition("@")[0], user.get("sid")) if name]


def _is_under_nbgrader() -> bool:
    return os.environ.get("NBGRADER_EXECUTION") == "autograde"


def _nbgrader_students() -> list[str]:
    """Read the student out of the working folder, by the layout that nbgrader was given."""
    settings = _course_settings()
    folder = Path.cwd().as_posix()
    layout = settings["directory_structure"].replace("\\", "/")
    pattern = re.escape(layout).replace(r"\{", "{").replace(r"\}", "}")
    pattern = pattern.format(
        nbgrader_step=re.escape(settings["autograded_directory"]),
        student_id="(?P<student>[^/]+)",
        assignment_id="(?P<assignment>[^/]+)",
    )
    found = re.fullmatch(f"(?P<root>.*/)?{pattern}/?", folder)
    if found is None:
        return []

    def source(assignment: str) -> Path:
        step = settings["source_directory"]
        path = layout.format(nbgrader_step=step, student_id=".", assignment_id=assignment)
        return Path(found["root"] or "", path)

    # A script can give nbgrader a layout that no file holds. The two names may then be swapped.
    is_swapped = source(found["student"]).is_dir() and not source(found["assignment"]).is_dir()
    return [] if is_swapped else [found["student"]]


def _course_settings() -> dict[str, str]:
    """Read nbgrader's settings as it does: from its command line, and then from its files."""
    # Only an instructor needs these two, which come with the teaching extra.
    import psutil
    from jupyter_core.paths import jupyter_config_path

    defaults = {
        "directory_structure": "{nbgrader_step}/{student_id}/{assignment_id}",
        "autograded_directory": "autograded",
        "source_directory": "source",
    }
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--config", default="nbgrader_config.py")
    for name in defaults:
        parser.add_argument(f"--CourseDirectory.{name}", dest=name)
    # On Windows a launcher stands between the two. It shares the kernel's folder.
    grader = next((p for p in psutil.Process().parents() if Path(p.cwd()) != Path.cwd()), None)
    given = vars(parser.parse_known_args(grader.cmdline() if grader else [])[0])
    folders = [grader.cwd() if grader else ".", *map(str, Path.cwd().parents)]
    reader = Application()
    reader.load_config_file(given["config"], path=[*folders, *jupyter_config_path()])
    in_files = reader.config["CourseDirectory"]
    return {name: given[name] or in_files.get(name, default) for name, default in defaults.items()}
