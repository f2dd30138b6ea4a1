"""Time from a key press to the painted frame, for a whole Explorer far from its kernel."""

import numpy as np

from tests.browser.jupyter import Server, chromium
from tests.browser.page import DOT_ON_SHOW, NO_SHORTCUT, expect_agreement, slider
from tests.browser.slow_link import slow_link

ROUND_TRIP_S = 0.1
ROUNDS, PRESSES = 4, 25
WAYS = {"in the browser": "", "through the kernel": NO_SHORTCUT}
SETUP = """import numpy as np, prwidgets as prw
random = np.random.default_rng(0)
y = random.random({rows}) < 0.3
ev = prw.Evaluation(y, 1 / (1 + np.exp(1 - 2 * y - random.normal(size=len(y)))), threshold=0.2)
prw.Explorer(ev)
"""
# A press is done when the matrix, the readouts, the pips and the dot of every chart have
# all changed. A message posted from an animation frame is handled after its paint.
PROBE = """() => {
  const find = (selector) => document.querySelector(selector);
  const parts = () => [
    ...[".prw-matrix", ".prw-readouts", ".prw-regions"].map((s) => find(s).textContent),
    ...[...document.querySelectorAll(".prw-chart")].map(window.dotOnShow),
  ];
  const handle = find(".prw [type=range]");
  Object.assign(window, { times: [], handles: [] });
  new MutationObserver(() => handles.push(+handle.value)).observe(handle, { attributes: true });
  document.addEventListener("keydown", (press) => {
    if (press.key !== "ArrowRight") return;
    const before = parts();
    window.painted = new Promise((resolve, reject) => {
      setTimeout(reject, 5000, "Some part never changed");
      const check = () => {
        if (parts().some((part, index) => part === before[index])) {
          return requestAnimationFrame(check);
        }
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(times.push(performance.now() - press.timeStamp));
        port2.postMessage(null);
      };
      requestAnimationFrame(check);
    });
  }, { capture: true });
}"""


def measure(server, browser, port, rows, first_lines):
    cells = [first_lines + SETUP.format(rows=rows)]
    viewport = {"width": 1280, "height": 1200}
    with server.notebook(browser, cells, port=port, viewport=viewport) as notebook:
        page = notebook.page
        notebook.wait_for_charts()
        slider(page).focus()
        page.wait_for_timeout(3000)
        page.evaluate(f"window.dotOnShow = {DOT_ON_SHOW}; null")
        page.evaluate(PROBE)
        pauses, jumps = np.random.default_rng(0), 0
        for _ in range(ROUNDS):
            notebook.run("ev.threshold = 0.3")
            expect_agreement(notebook, page)
            page.wait_for_timeout(300)
            page.evaluate("handles.length = 0")
            for _ in range(PRESSES):
                page.keyboard.press("Shift+ArrowRight")
                page.evaluate("painted")
                page.wait_for_timeout(pauses.uniform(30, 90))
            expect_agreement(notebook, page)
            jumps += int((np.diff(page.evaluate("handles")) < 0).sum())
        return page.evaluate("times"), jumps


def main():
    print("| Rows | Updated | Median ms | p95 ms | Jumps back |\n|---|---|---|---|---|")
    with Server() as server, chromium() as browser, slow_link(server.port, ROUND_TRIP_S) as port:
        for rows in (1_000, 1_000_000):
            for way, first_lines in WAYS.items():
                times, jumps = measure(server, browser, port, rows, first_lines)
                median, p95 = np.percentile(times, [50, 95])
                print(f"| {rows:,} | {way} | {median:.1f} | {p95:.1f} | {jumps} |", flush=True)


if __name__ == "__main__":
    main()
