"""The working tree beside an earlier commit: the core, a move, the start, a drag and a loop."""

import json
import os
import subprocess
import sys

import numpy as np

from benchmarks import startup
from benchmarks.latency import PLAIN, ROUND_TRIP_S, measure
from benchmarks.released import PROJECT, package_at
from tests.browser.jupyter import Server, chromium
from tests.browser.slow_link import slow_link

ROUNDS = 5
# Run in a process of its own, with one or the other prwidgets first on the path.
JOBS = """
import json, prwidgets as prw
from benchmarks.timing import best_time, simulated

def spam(mail=prw.datasets.spam()):
    return prw.Evaluation("label", "score", data=mail, pos_label="spam")

def move(ev, times):
    for step in range(times):
        ev.threshold = step / times
        ev.counts

rows, unseen, seen = simulated(1_000_000), spam(), spam()
view = prw.Explorer(seen)
print(json.dumps({
    "Both areas of 1,000,000 rows": best_time(
        lambda: prw.Evaluation(*rows).metrics(["average_precision", "roc_auc"])
    ),
    "A move with no views": best_time(lambda: move(unseen, 2000)) / 2000,
    "A move under an Explorer": best_time(lambda: move(seen, 20)) / 20,
    "Building the spam Explorer": best_time(lambda: prw.Explorer(spam()).close()),
}))
"""


SPAM_EXPLORER = """import numpy as np, prwidgets as prw
ev = prw.Evaluation("label", "score", data=prw.datasets.spam(), pos_label="spam")
prw.Explorer(ev)"""
LOOP = "for threshold in np.linspace(0, 0.95, 1000): ev.threshold = threshold"
# The time runs until the page has handled the last message of the cell.
RUN_AND_COUNT = """async (code) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  let messages = 0;
  kernel.iopubMessage.connect(() => messages++);
  const start = performance.now();
  await kernel.requestExecute({ code }).done;
  const seconds = (performance.now() - start) / 1000;
  await new Promise((resolve) => setTimeout(resolve, 2000));
  return [seconds, messages];
}"""


def in_python(folder):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), str(PROJECT)])}
    return json.loads(subprocess.check_output([sys.executable, "-P", "-c", JOBS], env=environment))


def in_browser(folders):
    """Give the median time from a key press to its paint, in seconds, for each folder."""
    times = {folder: [] for folder in folders}
    with Server() as server, chromium() as browser, slow_link(server.port, ROUND_TRIP_S) as port:
        for folder in folders * 2:
            case = PLAIN._replace(first_lines=first_on_path(folder))
            times[folder] += measure(server, browser, port, 1_000, case)[0]
    return [np.median(times[folder]) / 1e3 for folder in folders]


def startup_in_browser(folders):
    """Give the median seconds to a live Explorer, by case, for each folder."""
    times = {folder: [] for folder in folders}
    with Server() as server, chromium() as browser:
        for folder in folders * startup.ROUNDS:
            times[folder].append(startup.measure(server, browser, first_on_path(folder)))
    medians = np.array([np.median(times[folder], axis=0) for folder in folders])
    return dict(zip(startup.CASES, medians.T, strict=True))


def loop_in_browser(folders):
    """Give the seconds and the messages that a loop of changes takes, for each folder."""
    results = {folder: [] for folder in folders}
    with Server() as server, chromium() as browser:
        for folder in folders * 2:
            with server.notebook(browser, [first_on_path(folder) + SPAM_EXPLORER]) as notebook:
                notebook.wait_for_charts()
                notebook.page.wait_for_timeout(3000)
                results[folder].append(notebook.page.evaluate(RUN_AND_COUNT, LOOP))
    return [min(results[folder]) for folder in folders]


def first_on_path(folder):
    return f"import sys; sys.path.insert(0, {str(folder)!r})\n"


def in_ms(seconds):
    return f"{seconds * 1e3:,.0f} ms" if seconds > 0.1 else f"{seconds * 1e3:.3g} ms"


def main(commit):
    with package_at(commit) as earlier:
        # The two take turns, so that a busy moment cannot favour one.
        rounds = [(in_python(earlier), in_python(PROJECT)) for _ in range(ROUNDS)]
        sides = list(zip(*rounds, strict=True))
        times = {job: [min(run[job] for run in side) for side in sides] for job in rounds[0][0]}
        times |= startup_in_browser([earlier, PROJECT])
        times["A key press, until it is painted"] = in_browser([earlier, PROJECT])
        seconds, messages = zip(*loop_in_browser([earlier, PROJECT]), strict=True)
        times["1,000 changes in one cell, under an open Explorer"] = seconds
    print(f"| | {commit} | Now | Ratio |\n|---|---|---|---|")
    for job, (before, now) in times.items():
        print(f"| {job} | {in_ms(before)} | {in_ms(now)} | {now / before:.2f} |")
    before, now = messages
    print(f"| The messages that they send | {before:,} | {now:,} | {now / before:.2f} |")


if __name__ == "__main__":
    main(sys.argv[1])
