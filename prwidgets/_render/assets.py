"""The style sheets and the player, as text."""

import gzip
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^import \{[^}]*\} from "([\w./]+)\.js";$', re.MULTILINE)
# Comments on lines of their own are a third of the player, which every dashboard and page carries.
_COMMENT = re.compile(r"^ *(//.*|/\*\*([^*]|\*(?!/))*\*/)\n", re.MULTILINE)
# These overrule other sheets, so they go last, whichever panel of a page asks for them first.
_REFINEMENTS = ("band", "members")


def _read(folder: str, name: str) -> str:
    return (files(__package__) / folder / name).read_text(encoding="utf-8")


def packed(text: str, level: int = 5) -> bytes:
    """Gzip with no date in the header, so that the same text gives the same bytes."""
    return gzip.compress(text.encode(), compresslevel=level, mtime=0)


@cache
def style_sheet(name: str) -> str:
    return _read("styles", f"{name}.css")


def styles(names: Iterable[str]) -> str:
    """Join some style sheets, after the one that every panel needs."""
    in_order = sorted(dict.fromkeys(("base", *names)), key=lambda name: name in _REFINEMENTS)
    return "".join(map(style_sheet, in_order))


@cache
def packed_styles(names: tuple[str, ...]) -> bytes:
    return packed(styles(names))


@cache
def player(entry: str) -> str:
    """Join a module and those it imports, because a widget's code cannot load other files."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        if name in sources:
            return
        source = _read("player", f"{name}.js")
        for imported in _IMPORT.findall(source):
            add(posixpath.normpath(posixpath.join(name, "..", imported)))
        sources[name] = _COMMENT.sub("", _IMPORT.sub("", source))

    add(entry)
    return "\n".join(sources.values())
