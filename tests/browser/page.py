"""Reading and working the views in a page."""

import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=30_000)

IMPORTS = f"""import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r})
import prwidgets as prw
from tests.support import crowded, models
"""
SPAM = """import prwidgets as prw
mail = prw.datasets.spam()
ev = prw.Evaluation("label", "score", data=mail, pos_label="spam", name="Spam filter")
"""
LEMONS = """import prwidgets as prw
ev = prw.Evaluation("label", "score", data=prw.datasets.lemons(), pos_label="lemon")
"""
# Keeps the kernel busy until the test makes a file.
BUSY = "import os, time\nwhile not os.path.exists('{0}'): time.sleep(0.02)\n"
# As in a host that has no widget manager, and keeps each widget in a frame of its own.
NO_SHORTCUT = """
from prwidgets._views.base import panel_view
from prwidgets._render.assets import packed, player
source = player("widget")
for shared, private in (("model.widget_manager", "undefined"), ("(globalThis)", "({})")):
    assert shared in source
    source = source.replace(shared, private)
panel_view._PACKED_PLAYER = packed(source)
# A page loads each version once, so each widget carries a version of its own.
View = panel_view.PanelView
start, traits = View.__init__, View._changed_traits
View.__init__ = lambda view, *parts, carries_player=True: start(view, *parts)
View._changed_traits = lambda view, state: traits(view, state) | {"_player_version": str(id(view))}
"""
# Where the page has put a chart's dots, read without forcing a layout.
DOT_ON_SHOW = """(chart) => {
  const standIns = [...chart.querySelectorAll(".prw-stand-in[display=inline] .prw-dot")];
  const places = standIns.length
    ? standIns.map((dot) => ["cx", "cy"].map((name) => dot.getAttribute(name)))
    : [...chart.querySelectorAll(".bqplot :has(> .dot)")].map((g) => g.getAttribute("transform"));
  return places.join();
}"""
_HARMLESS = re.compile(
    # bqplot draws its first frame before it knows its size.
    r"Error: <(rect|path|g|svg|text|line)> attribute"
    # The hosts log these in a notebook with no widgets too.
    r"|Failed to load resource|reading 'schema'|@jupyterlab/docregistry"
    # anywidget logs this if a busy machine keeps it waiting for two seconds. connection.js then
    # revives the widget, as test_liveness.py and test_slow_start.py show.
    r"|\[anywidget\] Failed to initialize model\.$"
)


def slider(scope):
    return scope.get_by_role("slider", name="threshold")


def field(scope):
    return scope.get_by_role("spinbutton", name="threshold")


def tab(scope, title):
    return scope.get_by_role("tab", name=title, exact=True).first


def cell(scope, name):
    return scope.get_by_role("button", name=re.compile(rf"^[\d,.]+ {name}"))


def counts(scope):
    (matrix := scope.locator(".prw-matrix").first).wait_for()
    texts = matrix.locator(".prw-cell b").all_inner_texts()
    tp, fn, fp, tn = (int(text.replace(",", "")) for text in texts)
    return tp, fp, fn, tn


def wait_until_live(scope):
    """A saved page unpacks its scripts after it has loaded, and takes no key until then."""
    expect(scope.locator("[data-part] [data-asleep]:disabled")).to_have_count(0)


def type_threshold(scope, text):
    field(scope).fill(text)
    field(scope).press("Enter")


def point_in(locator, x, y=0.5):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def drag(locator, start, end, *, release=True):
    mouse = locator.page.mouse
    mouse.move(*point_in(locator, start))
    mouse.down()
    mouse.move(*point_in(locator, end), steps=12)
    if release:
        mouse.up()


def dot_position(chart, place=0):
    """Where bqplot has drawn a dot, as shares of the plotting area from the lower left."""
    return chart.evaluate(
        """(chart, place) => {
          const dot = [...chart.querySelectorAll(".bqplot .dot")].at(place).getBoundingClientRect();
          const plot = chart.querySelector(".prw-plot").getBoundingClientRect();
          return [(dot.x + dot.width / 2 - plot.x) / plot.width,
                  (plot.bottom - dot.y - dot.height / 2) / plot.height];
        }""",
        place,
    )


def expect_dot(notebook, chart, x, y, place=0):
    """Wait for the dot of a chart whose axes run from 0 to 1, with a little room."""

    def is_there():
        found = [share * 1.05 - 0.025 for share in dot_position(chart, place)]
        return abs(found[0] - x) < 0.01 and abs(found[1] - y) < 0.01

    notebook.until(is_there, f"the dot to reach {x}, {y}")


def expect_agreement(notebook, scope, model="ev"):
    """Wait until the page and the kernel show the same, and return the threshold."""

    def agreed():
        text, *cells = notebook.value(f"[str({model}.threshold), *vars({model}.counts).values()]")
        shown = field(scope).input_value() or "nan"
        return float(shown) == float(text) and counts(scope) == tuple(cells)

    notebook.until(agreed, "the page and the kernel to agree")
    return notebook.value(f"{model}.threshold")


def real_errors(notebook):
    return [error for error in notebook.errors if not _HARMLESS.search(error)]


def violations(page, scope=".jp-OutputArea-output"):
    found = Axe().run(page, context=scope).response["violations"]
    return [
        (rule["id"], node["html"], node["failureSummary"])
        for rule in found
        for node in rule["nodes"]
    ]


def tab_to(page, target, key="Tab"):
    for _ in range(40):
        if target.evaluate("(element) => element === document.activeElement"):
            expect(target).to_have_css("outline-style", "solid")
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} never reaches {target}")
