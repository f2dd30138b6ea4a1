"""The style sheets and the player, as text without comments."""

import gzip
import re
from functools import cache
from importlib.resources import files

_COMMENTS_AND_INDENTS = re.compile(r"/\*.*?\*/|^\s*//[^\n]*|^\s+", re.DOTALL | re.MULTILINE)
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";$', re.MULTILINE)


def _read(folder: str, name: str) -> str:
    text = (files(__package__) / folder / name).read_text(encoding="utf-8")
    return re.sub(r"\n\s*", "\n", _COMMENTS_AND_INDENTS.sub("", text)).strip()


def packed(text: str) -> bytes:
    """Gzip with no date in the header, so that the same text gives the same bytes."""
    return gzip.compress(text.encode(), compresslevel=5, mtime=0)


@cache
def style_sheet(name: str) -> str:
    return _read("styles", f"{name}.css").replace("\n", "")


@cache
def player(entry: str) -> str:
    """Join a module and those it imports, because a widget's code cannot load other files."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        source = _read("player", f"{name}.js")
        for imported in _IMPORT.findall(source):
            add(imported)
        sources[name] = _IMPORT.sub("", source)

    add(entry)
    return "\n".join(sources.values())
