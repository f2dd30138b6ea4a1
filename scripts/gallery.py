"""Photograph every view in JupyterLab for the docs. Needs Chromium."""

import doctest
from contextlib import chdir
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

from tests.browser.jupyter import Server, chromium
from tests.browser.page import SPAM, point_in, slider
from tests.support.docs import blocks, page

FOLDER = Path(__file__).parents[1] / "docs" / "images"
SETUP = f"""{SPAM}
spam = ev
del ev
from sklearn import datasets, discriminant_analysis
fruit = prw.datasets.lemons()
lemons = prw.Evaluation("label", "score", data=fruit, pos_label="lemon")
X, y = datasets.load_breast_cancer(return_X_y=True, as_frame=True)
X, y = X.iloc[:, :2], y.map({{0: "malignant", 1: "benign"}})
model = discriminant_analysis.QuadraticDiscriminantAnalysis().fit(X, y)
biopsy = prw.Evaluation.from_estimator(model, X, y, pos_label="malignant")
"""


def from_page(name: str, view: str, count: int = 1) -> str:
    """Give a cell that runs a page's first few examples, and then shows a view of their result."""
    examples = [code for language, code in blocks(page(name)) if language == "pycon"][:count]
    statements = doctest.DocTestParser().get_examples("".join(examples))
    return in_isolation("".join(each.source for each in statements), view)


def in_isolation(code: str, view: str) -> str:
    """Keep a page's names apart, or other views would say that they show an earlier `ev`."""
    return f"exec({code!r}, names := {{}})\neval({view!r}, names)"


def at_tab(cell: str, title: str) -> str:
    """Make a cell that ends in an Explorer show only its tabs, with one of them open."""
    code, explorer = cell.rsplit("\n", 1)
    return f"{code}\ntabs = {explorer}.children[-1]\ntabs._node.choice.choose({title!r})\ntabs"


PICTURES = {
    "explorer": "prw.Explorer(spam)",
    "slider": "prw.ThresholdSlider(spam)",
    "editable_matrix": "counts = prw.Evaluation.from_counts(tp=90, fp=10, fn=10, tn=90)\n"
    "prw.ConfusionMatrix(counts, editable=True)",
    "prevalence_slider": "prw.PrevalenceSlider(lemons)",
    "readout": "prw.MetricReadout(lemons, formula=True)",
    "report": "prw.ClassificationReport(spam)",
    "pips": "prw.PipDiagram(lemons, shape='citrus')",
    "histogram": "prw.ScoreHistogram(spam)",
    "precision_recall": "prw.PrecisionRecallCurve(spam)",
    "roc": "prw.RocCurve(spam)",
    "calibration": "prw.CalibrationCurve(spam)",
    "boundary": "prw.DecisionBoundary(biopsy, model)",
    "f_score_map": "prw.FScoreMap(lemons, precision=0.9, recall=0.3)",
    "question": "prw.exercises.Quiz(lemons).fill_matrix()",
    "uploader": "prw.Uploader()",
    "band": from_page("band.md", "view"),
    "classes": from_page("classes.md", "view"),
    "decide": at_tab(
        # The tab shows code with the name that the evaluation has in the notebook.
        from_page("choosing.md", "None") + "\nev = names['ev']\nprw.Explorer(ev)",
        "Decide",
    ),
    "decision_curve": from_page("clinical.md", "view", count=2),
    "detection": from_page("detection.md", "prw.Explorer(ev)"),
    "folds": at_tab(
        from_page("small-data.md", "prw.Explorer(evaluations['logistic'])", count=3), "Folds"
    ),
    "groups": from_page("comparing.md", "prw.Explorer(groups)", count=3),
    "labels": from_page("labels.md", "prw.Explorer(ev)"),
    "lecture": from_page("teaching.md", "lecture"),
    "lift": from_page("credit.md", "view"),
    "matrix": from_page("data.md", "prw.ConfusionMatrix(ev)"),
    "models": from_page("comparing.md", "view"),
    "own_metric": from_page("own-metric.md", "view"),
    "periods": from_page("checking.md", "view", count=2),
    "pipelines": from_page("small-data.md", "view"),
    "ranking": from_page("search.md", "view"),
    "rows": from_page("rows.md", "prw.RowTable(ev)"),
    "sampled": from_page("labelling.md", "view"),
    "slices": from_page("slices.md", "prw.SliceTable(ev, columns=['marital_status'])"),
    "threshold_curve": from_page("uncertainty.md", "view"),
    "dashboard": in_isolation(
        "\n".join(code for _, code in blocks(page("dashboards.md"))[:4]), "dashboard"
    ),
}


def photograph(locator) -> Image.Image:
    return Image.open(BytesIO(locator.screenshot())).convert("RGB")


def film_a_drag(explorer) -> None:
    mouse, frames = explorer.page.mouse, []
    mouse.move(*point_in(slider(explorer), 0.5))
    mouse.down()
    for percent in (*range(50, 95, 5), *range(95, 10, -5), *range(10, 50, 5)):
        mouse.move(*point_in(slider(explorer), percent / 100))
        frames.append(photograph(explorer))
    mouse.up()
    top = explorer.get_by_role("tablist").bounding_box()["y"] - explorer.bounding_box()["y"]
    first, *rest = (frame.crop((0, 0, frame.width, int(top))) for frame in frames)
    first.save(FOLDER / "drag.gif", save_all=True, append_images=rest, duration=160, loop=0)


def run_examples(name: str) -> dict[str, Any]:
    names: dict[str, Any] = {}
    for each in doctest.DocTestParser().get_examples(page(name)):
        exec(each.source, names)
    return names


def photograph_the_files() -> None:
    """Take the pictures of what the manual's examples save."""
    with TemporaryDirectory() as folder, chdir(folder), chromium() as browser:
        run_examples("figures.md")["figure"].savefig(FOLDER / "paper.png", dpi=220)
        saved = browser.new_page(viewport={"width": 900, "height": 900})
        for name, picture in (("sharing.md", "record.png"), ("handing-over.md", "rule.png")):
            run_examples(name)
            saved.goto(Path("review.html").resolve().as_uri())
            table = saved.locator(".prw-record table").bounding_box()
            top = {"x": 0, "y": 0, "width": 900, "height": table["y"] + table["height"] + 8}
            saved.screenshot(path=FOLDER / picture, clip=top)


def main() -> None:
    photograph_the_files()
    cells, viewport = [SETUP, *PICTURES.values()], {"width": 1200, "height": 20000}
    with (
        Server() as server,
        chromium() as browser,
        server.notebook(browser, cells, viewport=viewport) as notebook,
    ):
        notebook.hide_chrome()
        notebook.output(len(PICTURES) - 1).wait_for()
        notebook.wait_for_charts()
        notebook.page.wait_for_timeout(2000)
        for place, name in enumerate(PICTURES):
            view = (
                notebook.output(place)
                .locator(".widget-vbox, .widget-hbox, .prw-explorer, .prw-stack, .prw-view")
                .first
            )
            photograph(view).save(FOLDER / f"{name}.png", optimize=True)
        film_a_drag(notebook.output(0))


if __name__ == "__main__":
    main()
