"""The time from running a cell to a live Explorer in JupyterLab."""

import numpy as np

from tests.browser.jupyter import Server, chromium

ROUNDS = 7
CELL = """import prwidgets as prw
ev = prw.Evaluation("label", "score", data=prw.datasets.spam(), pos_label="spam")
prw.Explorer(ev)"""
CASES = ("The first cell of a new kernel, with its imports", "The same cell, run again")
# It is live when its slider works, and bqplot has drawn all four of its charts at their full width.
RUN_AND_TIME = """async () => {
  const earlier = document.querySelector(".prw-explorer.jupyter-widgets");
  const isDrawn = (chart) => {
    const area = chart.querySelector(".plotarea_background")?.getBoundingClientRect();
    const plot = chart.querySelector(".prw-plot")?.getBoundingClientRect();
    const hasLine = chart.querySelector(".bqplot path.line[d]");
    return area && plot && Math.abs(area.width - plot.width) < 2 && hasLine;
  };
  const isLive = () => {
    const explorer = document.querySelector(".prw-explorer.jupyter-widgets");
    if (!explorer || explorer === earlier) return false;
    const charts = [...explorer.querySelectorAll(".prw-chart")];
    const views = [...explorer.querySelectorAll(".prw-view")];
    return charts.length === 4 && charts.every(isDrawn) && explorer.querySelector("[type=range]")
      && views.every((view) => view.querySelector(".prw"));
  };
  const start = performance.now();
  jupyterapp.commands.execute("notebook:run-cell");
  while (!isLive()) await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}"""


def measure(server, browser, first_lines=""):
    """Give the seconds of each case, in a page and a kernel that have shown no widget yet."""
    with server.notebook(browser, ["pass"], is_alone=True) as notebook:
        page = notebook.page
        notebook.run(first_lines or "pass")
        page.evaluate(
            """(code) => {
              const { content } = jupyterapp.shell.currentWidget;
              content.activeCellIndex = 0;
              content.activeCell.model.sharedModel.setSource(code);
            }""",
            CELL,
        )
        seconds = []
        for _ in CASES:
            # Whatever JupyterLab still has to do for itself should not be counted.
            page.wait_for_timeout(2000)
            seconds.append(page.evaluate(RUN_AND_TIME))
        return seconds


def main():
    with Server() as server, chromium() as browser:
        rounds = [measure(server, browser) for _ in range(ROUNDS)]
    print("| | Median seconds |\n|---|---|")
    for case, seconds in zip(CASES, np.median(rounds, axis=0), strict=True):
        print(f"| {case} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
