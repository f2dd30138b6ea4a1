"""Follow the manual's code blocks as a reader would."""

import re
import shutil
from pathlib import Path

PROJECT = Path(__file__).parents[2]


def page(name):
    return (PROJECT / "docs" / name).read_text(encoding="utf-8")


def blocks(text):
    """Give the language and the code of each block."""
    return re.findall(r"```(\w+)\n(.*?)```", text, flags=re.S)


def package_with(example, folder):
    """Copy the package into a folder, and make the changes of one of the contributing examples."""
    shutil.copytree(PROJECT / "prwidgets", folder / "prwidgets")
    section = page("contributing.md").partition(f"## {example}\n")[2].partition("\n## ")[0]
    assert [language for language, _ in blocks(section)].count("diff") == 1
    for language, code in blocks(section):
        path = folder / code.split()[1]
        if language == "diff":
            # Each line that is added follows the one that it goes after.
            lines = [line[1:] + "\n" for line in code.splitlines()[1:]]
            code = path.read_text(encoding="utf-8")
            for anchor, added in zip(lines[::2], lines[1::2], strict=True):
                assert code.count(anchor) == 1
                code = code.replace(anchor, anchor + added)
        else:
            assert not path.exists()
            path.parent.mkdir(exist_ok=True)
        path.write_text(code, encoding="utf-8")
    return folder
