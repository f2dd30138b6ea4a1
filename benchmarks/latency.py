"""Time from a key press to the painted frame, for a whole Explorer far from its kernel."""

from typing import NamedTuple

import numpy as np

from tests.browser.jupyter import Server, chromium
from tests.browser.page import DOT_ON_SHOW, NO_SHORTCUT
from tests.browser.slow_link import slow_link

ROUND_TRIP_S = 0.1
ROWS, ROUNDS, PRESSES = 1_000_000, 4, 25
SETUP = """import numpy as np, prwidgets as prw
random = np.random.default_rng(0)
y = random.random({rows}) < 0.3
ev = prw.Evaluation(y, 1 / (1 + np.exp(1 - 2 * y - random.normal(size=len(y)))), threshold=0.2)
"""


class Case(NamedTuple):
    """An Explorer, its slider, and the parts that a key press on that slider must change."""

    code: str
    slider: str
    parts: list[str]
    # The position in Python, which is set before each round.
    position: str
    first_lines: str = ""


PLAIN = Case(
    "prw.Explorer(ev)",
    "Decision threshold",
    [".prw-matrix", ".prw-readouts", ".prw-regions"],
    "ev.threshold",
)
_BAND = "band = prw.ReviewBand(ev, low={}, high={})\nprw.Explorer(band)"
_ZONES = [".prw-zones", ".prw-readouts"]
CASES = {
    "One threshold": PLAIN,
    "The same, through the kernel": PLAIN._replace(first_lines=NO_SHORTCUT),
    "A band's lower handle": Case(_BAND.format(0.2, 1), "Lower threshold", _ZONES, "band.low"),
    "A band's upper handle": Case(_BAND.format(0.1, 1), "Upper threshold", _ZONES, "band.high"),
}
# A press is done when each part, and the dots of every chart, have changed.
# A message posted from an animation frame is handled after its paint.
PROBE = """(handle, selectors) => {
  const find = (selector) => document.querySelector(selector);
  const parts = () => [
    ...selectors.map((s) => find(s).textContent),
    ...[...document.querySelectorAll(".prw-chart")].map(window.dotOnShow),
  ];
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


def measure(server, browser, port, rows, case):
    cells = [case.first_lines + SETUP.format(rows=rows) + case.code]
    viewport = {"width": 1280, "height": 1200}
    with server.notebook(browser, cells, port=port, viewport=viewport) as notebook:
        page = notebook.page
        notebook.wait_for_charts()
        handle = page.get_by_role("slider", name=case.slider)

        def agrees():
            return float(handle.get_attribute("aria-valuetext")) == notebook.value(case.position)

        handle.focus()
        page.wait_for_timeout(3000)
        page.evaluate(f"window.dotOnShow = {DOT_ON_SHOW}; null")
        handle.evaluate(PROBE, case.parts)
        pauses, jumps = np.random.default_rng(0), 0
        for _ in range(ROUNDS):
            notebook.run(f"{case.position} = 0.3")
            notebook.until(agrees)
            page.wait_for_timeout(300)
            page.evaluate("handles.length = 0")
            for _ in range(PRESSES):
                page.keyboard.press("Shift+ArrowRight")
                page.evaluate("painted")
                page.wait_for_timeout(pauses.uniform(30, 90))
            notebook.until(agrees)
            jumps += int((np.diff(page.evaluate("handles")) < 0).sum())
        return page.evaluate("times"), jumps


def main():
    print("| Control | Median ms | p95 ms | Jumps back |\n|---|---|---|---|")
    with Server() as server, chromium() as browser, slow_link(server.port, ROUND_TRIP_S) as port:
        for name, case in CASES.items():
            times, jumps = measure(server, browser, port, ROWS, case)
            median, p95 = np.percentile(times, [50, 95])
            print(f"| {name} | {median:.1f} | {p95:.1f} | {jumps} |", flush=True)


if __name__ == "__main__":
    main()
