"""Write a file whole, and never over work of another kind."""

import math
import os
import shutil
import uuid
from collections.abc import Mapping
from mimetypes import types_map
from pathlib import Path

# Files that analysts keep beside their work, which Python's table of types may not list.
_UNLISTED_SUFFIXES = {".ipynb", ".md", ".parquet", ".feather", ".xlsx", ".docx", ".pptx", ".pkl"}


def checked_destination(path: str | os.PathLike[str], suffix: str) -> Path:
    destination = Path(path).expanduser().resolve()
    if destination.is_dir():
        raise IsADirectoryError(f"{os.fspath(path)!r} is a folder. Add the name of a file.")
    if not destination.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {str(destination.parent)!r}. Make it first.")
    if _is_of_another_kind(destination, suffix):
        fix = f"Save it as {destination.with_suffix(suffix).name!r}, and convert that."
        if suffix == ".svg":
            fix = (
                f"Save it as {destination.with_suffix(suffix).name!r}. For PNG or PDF, draw a view "
                f"with matplotlib, as in view.plot().figure.savefig({destination.name!r})."
            )
        raise ValueError(
            f"This writes {suffix[1:].upper()}, but {destination.name!r} names another kind of "
            f"file. {fix}"
        )
    return destination


def _is_of_another_kind(destination: Path, suffix: str) -> bool:
    given = destination.suffix.lower()
    if given in types_map or given in _UNLISTED_SUFFIXES:
        return types_map.get(given) != types_map[suffix]
    if not given or not destination.is_file():
        return False
    # A name that tells nothing may replace an earlier file of this kind, but not other work.
    with destination.open("rb") as file:
        return file.read(1) not in (b"", b"{" if suffix == ".json" else b"<")


def write_whole(destination: Path, text: str) -> None:
    """Replace a file in one step, so that no reader ever finds half of it."""
    draft = destination.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(text.encode())
        if destination.exists():
            shutil.copymode(destination, draft)
        draft.replace(destination)
    finally:
        draft.unlink(missing_ok=True)


def numbers_to_json(numbers: Mapping[str, float]) -> dict[str, float | str]:
    """Write an infinity as text, because JSON has no such number. `float` reads it back."""
    return {name: value if math.isfinite(value) else repr(value) for name, value in numbers.items()}
