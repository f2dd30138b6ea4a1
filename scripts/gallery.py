"""Photograph every view in JupyterLab for the docs. Needs Chromium."""

import doctest
import re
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
import numpy as np
from sklearn import datasets, discriminant_analysis, naive_bayes
fruit = prw.datasets.lemons().eval("hit = label == 'lemon'")
lemons = prw.Evaluation("label", "score", data=fruit, pos_label="lemon")
old = prw.Evaluation("label", "baseline_score", data=mail, pos_label="spam")
income = prw.Evaluation("label", "score", data=prw.datasets.adult(), pos_label="high")
X, y = datasets.load_breast_cancer(return_X_y=True, as_frame=True)
X, y = X.iloc[:, :2], y.map({{0: "malignant", 1: "benign"}})
model = discriminant_analysis.QuadraticDiscriminantAnalysis().fit(X, y)
biopsy = prw.Evaluation.from_estimator(model, X, y, pos_label="malignant")
X_tumours, y_tumours = X, y
X, y = datasets.load_digits(return_X_y=True)
bayes = naive_bayes.BernoulliNB(binarize=7).fit(X[:900], y[:900])
reader = prw.MulticlassEvaluation.from_estimator(bayes, X[900:], y[900:], threshold=0.8)
cards = prw.datasets.payments().set_index("date")
winter = prw.Evaluation("label", "score", data=cards[:"2026-02"], pos_label="fraud")
rule = winter.decide("recall", at_least={{"precision": 0.85}}, confidence_level=0.95)
later = prw.Evaluation("label", "score", data=cards["2026-03-02":], pos_label="fraud")
later.apply(rule)
"""


def example(name: str, containing: str) -> str:
    """Give those statements of a page's first example that contain some text."""
    first = next(code for language, code in blocks(page(name)) if language == "pycon")
    statements = [each.source for each in doctest.DocTestParser().get_examples(first)]
    return "".join(statement for statement in statements if containing in statement)


PICTURES = {
    "explorer": "prw.Explorer(ev)",
    "decide": "priced = prw.Evaluation('label', 'score', data=mail, pos_label='spam')\n"
    "priced.costs = prw.Costs(fp=9, fn=1)\nview = prw.Explorer(priced).children[-1]\n"
    "view._node.choice.choose('Decide')\nview",
    "slider": "prw.ThresholdSlider(ev)",
    "matrix": "prw.ConfusionMatrix(ev, normalize='true')",
    "editable_matrix": "counts = prw.Evaluation.from_counts(tp=90, fp=10, fn=10, tn=90)\n"
    "prw.ConfusionMatrix(counts, editable=True)",
    "prevalence_slider": "prw.PrevalenceSlider(lemons)",
    "readout": "prw.MetricReadout(lemons, formula=True)",
    "report": "prw.ClassificationReport(ev)",
    "pips": "prw.PipDiagram(lemons, shape='citrus')",
    "rows": "prw.RowTable(ev, page_size=5)",
    "slices": "prw.SliceTable(income, columns=['marital_status'])",
    "folds": "view = prw.Explorer(prw.Evaluation.from_cv(model, X_tumours, y_tumours, "
    "pos_label='malignant')).children[-1]\nview._node.choice.choose('Folds')\nview",
    "histogram": "prw.ScoreHistogram(ev)",
    "precision_recall": "prw.PrecisionRecallCurve(ev)",
    "roc": "prw.RocCurve(ev)",
    "threshold_curve": "prw.ThresholdCurve(lemons, ['precision', 'recall'], confidence_level=0.95)",
    "decision_curve": "prw.ThresholdCurve(prw.Comparison({'new': ev, 'old': old}), 'net_benefit')",
    "calibration": "prw.CalibrationCurve(ev)",
    "boundary": "prw.DecisionBoundary(biopsy, model)",
    "f_score_map": "prw.FScoreMap(lemons, precision=0.9, recall=0.3)",
    "question": "prw.exercises.Quiz(lemons).fill_matrix()",
    "uploader": "prw.Uploader()",
    "models": "prw.Explorer(prw.Comparison({'new': ev, 'old': old}))",
    "groups": "prw.Explorer(prw.Comparison.from_groups(income, 'race'))",
    "band": "prw.Explorer(prw.ReviewBand(ev, low=0.2, high=0.9))",
    "periods": "prw.Explorer(prw.Comparison.from_periods(later, 'date', freq='W'))",
    "labels": "comments = prw.datasets.comments()\n"
    "prw.Explorer(prw.MultilabelEvaluation(comments['labels'], comments.drop(columns='labels')))",
    "detection": "prw.Explorer(prw.DetectionEvaluation(**prw.datasets.lemon_scene()))",
    "classes": "prw.Explorer(reader)",
    "sampled": "census = prw.datasets.adult()\n"
    "picked = prw.sample_to_label('score', n=400, data=census, random_state=1)\n"
    "sample = prw.Evaluation('label', 'score', data=picked, pos_label='high', "
    "sample_weight='weight', strata='stratum')\n"
    "prw.ThresholdCurve(sample, ['precision', 'recall'], confidence_level=0.95)",
    "lift": "prw.ThresholdCurve(winter, 'lift')",
    "own_metric": example("own-metric.md", "g_mean =") + "\nprw.ThresholdCurve(ev, g_mean)",
    "lecture": example("teaching.md", "") + "\nlecture",
    "pipelines": example("small-data.md", "") + "\nview",
    "ranking": "prw.Explorer(prw.RankingEvaluation('hit', 'score', data=fruit, n_relevant=25))",
    # Its `ev` is renamed, or the views above would say that they show an earlier evaluation.
    "dashboard": re.sub(
        r"\bev\b", "board", "\n".join(code for _, code in blocks(page("dashboards.md"))[:4])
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
        run_examples("sharing.md")
        saved = browser.new_page(viewport={"width": 900, "height": 900})
        saved.goto(Path("review.html").resolve().as_uri())
        table = saved.locator(".prw-record table").bounding_box()
        top = {"x": 0, "y": 0, "width": 900, "height": table["y"] + table["height"] + 8}
        saved.screenshot(path=FOLDER / "record.png", clip=top)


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
