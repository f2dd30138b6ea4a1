"""MkDocs hooks that add the generated pages: home, the API, the metrics and the live lessons."""

import ast
import contextlib
import io
import re
from pathlib import Path

import nbformat
from markupsafe import Markup, escape
from mkdocs.structure.files import File

import prwidgets as prw
from prwidgets._export.page import PageBuilder
from prwidgets._render.evaluation.base_rate import BaseRatePanel, stills
from prwidgets._render.layout import Part
from prwidgets._render.panel import Role, Saved
from prwidgets._views.base.view import View
from prwidgets.exercises._site_panel import site_part

PROJECT = Path(__file__).parents[1]
LESSONS = {f"lessons/{path.stem}.md": path for path in sorted(PROJECT.glob("notebooks/*.ipynb"))}
_HOW_TO_RUN = re.compile(r"[A-Z][^.*]*hoose \*Run → Run All Cells\*[^.]*\.")
_ON_THE_SITE = (
    "On this site the sliders move in small steps, so your numbers may differ a little from those "
    "in the text. If a table is wider than your screen, you can slide it sideways."
)
# HTML by placeholder, kept out of Markdown's way.
_outputs: dict[str, str] = {}


def on_config(config):
    next(entry for entry in config.nav if "Lessons" in entry)["Lessons"] = list(LESSONS)


def on_files(files, config):
    pages = {
        "index.md": home(),
        "api.md": api(),
        "site.css": Path(__file__).with_name("site.css").read_text(encoding="utf-8"),
        "CHANGELOG.md": from_the_top_folder("CHANGELOG.md"),
        "credits.md": (PROJECT / "prwidgets/datasets/CREDITS.md").read_text(encoding="utf-8"),
        **{name: lesson(path) for name, path in LESSONS.items()},
    }
    pages |= {f"lessons/{path.name}": path.read_text(encoding="utf-8") for path in LESSONS.values()}
    for name, content in pages.items():
        files.append(File.generated(config, name, content=content))


def on_page_content(html, **_):
    # A table scrolls by itself, so that on a phone the page does not.
    html = html.replace("<table>", '<div class="wide" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>")
    return re.sub(r"<p>(OUTPUT\d+)</p>", lambda found: _outputs[found[1]], html)


def from_the_top_folder(name: str) -> str:
    return (PROJECT / name).read_text(encoding="utf-8").replace("](docs/", "](")


def home() -> str:
    text = from_the_top_folder("README.md")
    text = text.replace("prwidgets/datasets/CREDITS.md", "credits.md")
    return text.replace("[MIT licence](LICENSE)", "MIT licence")


def api() -> str:
    names = [name for name in prw.__all__ if not name.startswith("_")]
    return "# API\n\n" + "\n\n".join(f"::: prwidgets.{name}" for name in names)


def placeholder(html: str) -> str:
    _outputs[name := f"OUTPUT{len(_outputs)}"] = str(html)
    return name


def run_cell(source: str, namespace: dict) -> tuple[str, list]:
    """Give what a cell prints, and the things that it shows."""
    shown = []
    namespace["display"] = lambda *things: shown.extend(things)
    *statements, last = ast.parse(source).body
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(
            ast.unparse(statements if isinstance(last, ast.Expr) else [*statements, last]),
            namespace,
        )
        if isinstance(last, ast.Expr):
            shown.append(eval(ast.unparse(last), namespace))
    return printed.getvalue(), [thing for thing in shown if thing is not None]


class SiteBaseRatePanel(BaseRatePanel):
    """A slider of the base rate that carries the other views of its cell, drawn at each stop."""

    def __init__(self, followers: list[Part]) -> None:
        self._followers = followers

    def saved(self, model, state, *, with_rows: bool) -> Saved:
        output = Markup('<div class="output">{}</div>')
        by_view = [
            [
                output.format(part.panel.wrapped(Markup(each)))
                for each in stills(part.panel, part.state)
            ]
            for part in self._followers
        ]
        by_stop = ["".join(outputs) for outputs in zip(*by_view, strict=True)]
        return Saved(self, role=Role("base rate", {"stills": by_stop}))


def played(page: PageBuilder, view, later_views: list) -> str:
    if isinstance(view, prw.exercises.Question):
        return page.add(site_part(view))
    node = view._node
    if isinstance(view, prw.PrevalenceSlider):
        node = Part(node.model, SiteBaseRatePanel([each._node for each in later_views]))
    html = page.add(node)
    view.close()
    return html


def lesson(path: Path) -> str:
    """Take the stored prose and outputs, with live views in place of the previews."""
    page, namespace, blocks = PageBuilder(may_list_rows=True), {}, []
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "markdown":
            prose = _HOW_TO_RUN.sub(_ON_THE_SITE, cell.source)
            if remark := cell.metadata.get("on_the_site"):
                prose += f"\n\n**On this site:** {remark}"
            # Without this mark, the Markdown within a hidden answer would be left as it is.
            prose = prose.replace("<details>", '<details markdown="1">')
            blocks.append(prose.replace(".ipynb)", ".md)"))
            continue
        blocks.append(f"```python\n{cell.source}\n```")
        _, shown = run_cell(cell.source, namespace)
        views = [thing for thing in shown if isinstance(thing, View | prw.exercises.Question)]
        has_base_rate = any(isinstance(view, prw.PrevalenceSlider) for view in views)
        outputs = []
        for output in cell.outputs:
            data = output.get("data", {"text/plain": output.get("text")})
            html = data.get("text/html") or f"<pre>{escape(data['text/plain'])}</pre>"
            if "prw-view" in html:
                html = played(page, views.pop(0), views)
            outputs.append(f'<div class="output">{html}</div>')
        mark = " data-base-rate-cell" if has_base_rate else ""
        blocks.append(placeholder(f"<div{mark}>{''.join(outputs)}</div>"))
    blocks.append(f"To change the code, download [this page as a notebook]({path.name}).")
    return "\n\n".join([*blocks, placeholder("".join(page.assets(entry="saved/lesson")))])
