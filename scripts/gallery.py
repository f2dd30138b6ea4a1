"""Photograph every view in JupyterLab for the docs. Needs Chromium."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.browser.jupyter import Server, chromium
from tests.browser.page import SPAM, point_in, slider

FOLDER = Path(__file__).parents[1] / "docs" / "images"
SETUP = (
    SPAM
    + """lemons = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
"""
)
PICTURES = {
    "explorer": "prw.Explorer(ev)",
    "decide": "ev.costs = prw.Costs(fp=9, fn=1)\nview = prw.Explorer(ev).children[-1]\n"
    "view._node.panel.chosen = 'Decide'\nev._redraw()\nview",
    "slider": "prw.ThresholdSlider(ev)",
    "matrix": "prw.ConfusionMatrix(ev, normalize='true')",
    "readout": "prw.MetricReadout(lemons, formula=True)",
    "report": "prw.ClassificationReport(ev)",
    "pips": "prw.PipDiagram(lemons, shape='citrus')",
    "rows": "prw.RowTable(ev, page_size=5)",
    "histogram": "prw.ScoreHistogram(ev)",
    "precision_recall": "prw.PrecisionRecallCurve(ev)",
    "roc": "prw.RocCurve(ev)",
    "threshold_curve": "prw.ThresholdCurve(lemons, ['precision', 'recall'], confidence_level=0.95)",
    "calibration": "prw.CalibrationCurve(ev)",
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


def main() -> None:
    cells, viewport = [SETUP, *PICTURES.values()], {"width": 1200, "height": 16000}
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
            view = notebook.output(place).locator(".prw-explorer, .prw-stack, .prw-view").first
            photograph(view).save(FOLDER / f"{name}.png", optimize=True)
        film_a_drag(notebook.output(0))


if __name__ == "__main__":
    main()
