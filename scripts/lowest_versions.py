"""Print the lower bound of each dependency as a pin, for pip's --constraint."""

import re
import tomllib
from pathlib import Path

if __name__ == "__main__":
    text = (Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8")
    for requirement in tomllib.loads(text)["project"]["dependencies"]:
        print(re.sub(r">=([^,]+).*", r"==\1", requirement))
