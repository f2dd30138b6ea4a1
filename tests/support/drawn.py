"""Read what a picture draws back out of a live view, a saved page and an SVG figure."""

import re
from typing import NamedTuple

import bqplot
import numpy as np
from bs4 import BeautifulSoup

from prwidgets._export.figures import figure as as_svg
from prwidgets._export.page import page as as_html
from prwidgets._render.palette import ACCENT, OUTCOME_COLOURS
from tests.support.widgets import panels

OUTCOME_OF = {colour: outcome for outcome, colour in OUTCOME_COLOURS.items()}


class Drawn(NamedTuple):
    """Every x and y is a share of the plotting area, from its lower left."""

    text: str
    # For each outcome of a histogram: the left, the right and the height of each flat stretch.
    bars: dict
    dots: list
    cursors: list
    pips: dict
    # How far a place can be off through rounding.
    error: float


def _points(path):
    return np.array(re.findall(r"(-?[\d.]+),(-?[\d.]+)", path), dtype=float).T


def _stretches(x, y, left=0.0, right=1.0):
    x = np.clip(x, left, right)
    return np.column_stack((x[:-1], x[1:], y[1:]))[np.diff(x) > 0]


def _pips(soup):
    return {
        path["data-outcome"]: path["d"].count("M") for path in soup.select("path[data-outcome]")
    }


def live(view):
    (panel,) = panels(view)
    soup = BeautifulSoup(panel._markup, "html.parser")
    for slot in soup.select("[data-text]"):
        slot.string = panel._frame["slots"][slot["data-text"]]
    text = " ".join([soup.get_text(" "), panel._frame["slots"].get("narration", "")])
    bars, dots, cursors = {}, [], []
    for mark in view.figure.marks if hasattr(view, "figure") else ():
        x, y = (
            (getattr(mark, axis) - scale.min) / (scale.max - scale.min)
            for axis, scale in sorted(mark.scales.items())
        )
        if isinstance(mark, bqplot.Scatter):
            dots += zip(x, y, strict=True)
        elif isinstance(mark, bqplot.Lines) and x.ndim == 2:
            bars = {
                OUTCOME_OF[c]: _stretches(*xy) for c, *xy in zip(mark.colors, x, y, strict=True)
            }
        elif mark.colors == [ACCENT] and len(x) == 2 and x[0] == x[1]:
            cursors.append(x[0])
    return Drawn(" ".join(text.split()), bars, dots, cursors, _pips(soup), 1e-9)


def share(element, attribute, default=0):
    return float(element.get(attribute, f"{default}%").removesuffix("%")) / 100


def bars_in(soup):
    bars = {}
    for path in soup.select("svg[data-bind] > path"):
        (x, y), window = _points(path["d"]) / 100, path.parent
        ends = share(window, "x"), share(window, "width", 100)
        bars[OUTCOME_OF[path["stroke"]]] = _stretches(x, 1 - y, *ends)
    return bars


def page(view):
    html = as_html(view._node, None, may_list_rows=False)
    soup = BeautifulSoup(html, "html.parser").select_one("[data-part]")

    shown = soup.select(".prw-dot[visibility=visible]")
    dots = [(share(dot, "cx"), 1 - share(dot, "cy")) for dot in shown]
    cursors = [share(line, "x1") for line in soup.select(".prw-cursor[visibility=visible]")]
    spoken = [surface["aria-valuetext"] for surface in soup.select("[aria-valuetext]")]
    text = " ".join(" ".join([soup.get_text(" "), *spoken]).split())
    return Drawn(text, bars_in(soup), dots, cursors, _pips(soup), 1e-4)


def figure(view):
    soup = BeautifulSoup(as_svg(view._node), "html.parser")
    text = " ".join(soup.get_text(" ").split())
    if not (grid := soup.select("line:not(.prw-cursor)")):
        paths = soup.select("g[stroke-width] > path")[1:]
        pips = {OUTCOME_OF[p.get("stroke", p["fill"])]: p["d"].count("M") for p in paths}
        return Drawn(text, {}, [], [], pips, 0)
    left, right = float(grid[-1]["x1"]), float(grid[-1]["x2"])
    bottom, top = float(grid[0]["y1"]), float(grid[0]["y2"])

    def shares(x, y):
        return (np.float64(x) - left) / (right - left), (np.float64(y) - bottom) / (top - bottom)

    paths = [path for path in soup.select("path") if path["stroke"] in OUTCOME_OF]
    bars = {OUTCOME_OF[path["stroke"]]: _stretches(*shares(*_points(path["d"]))) for path in paths}
    dots = [shares(dot["cx"], dot["cy"]) for dot in soup.select(".prw-dot")]
    cursors = [shares(line["x1"], 0)[0] for line in soup.select(".prw-cursor")]
    return Drawn(text, bars, dots, cursors, {}, 4e-4)


def everywhere(view):
    return [live(view), page(view), figure(view)]
