"""What every view promises."""

import gc
import gzip
import re
import weakref
from html import unescape

import ipywidgets
import numpy as np
import pandas as pd
import pytest

import prwidgets as prw
from tests.support.every_view import of_an_evaluation as make
from tests.support.widgets import every_tab, panels, preview, registry

VIEWS = [
    view
    for view in (getattr(prw, name) for name in prw.__all__)
    if isinstance(view, type) and issubclass(view, ipywidgets.Widget)
]
# It takes only a detector. test_other_explorers.py holds it to the same, within an Explorer.
VIEWS.remove(prw.ImageBoxes)
# It takes a file, and no model.
VIEWS.remove(prw.Uploader)
SHOW_REAL_COUNTS = (
    prw.ThresholdSlider,
    prw.RocCurve,
    prw.RowTable,
    prw.SliceTable,
    prw.DecisionBoundary,
)

HOSTILE = "<img src=x onerror=alert(1)> $5 to $10 {tp} {{ 7 * 7 }}"

pytestmark = pytest.mark.parametrize("view_class", VIEWS)


def shown(view):
    return repr(view), preview(view), [panel._frame["slots"] for panel in panels(view)]


def test_it_follows_the_model(view_class, lemons):
    if view_class is prw.PrevalenceSlider:
        pytest.skip("no threshold changes it")
    if view_class is prw.SliceTable:
        pytest.skip("its list stays as it was found, which test_slice_table.py checks")
    view = make(view_class, lemons)
    box, before = ipywidgets.VBox([view]), shown(view)
    lemons.threshold = 0.72
    made_there = prw.Evaluation(
        "label", "score", data=prw.datasets.lemons(), pos_label="lemon", threshold=0.72
    )
    text, html, slots = shown(view)
    assert (text, slots) == shown(make(view_class, made_there))[::2]
    assert text != before[0]
    assert html != before[1]
    # The map draws the model as a still mark, so its markup changes in place of its slots.
    assert (slots != before[2]) == (view_class is not prw.FScoreMap)
    assert box.children == (view,)


def test_it_follows_the_prevalence_and_says_so(view_class, lemons):
    view = make(view_class, lemons)
    before = preview(view)
    lemons.prevalence = 0.02
    assert preview(view) == preview(make(view_class, lemons))
    if view_class is prw.PrevalenceSlider:
        assert "<b>2%</b>" in preview(view)
    elif view_class not in SHOW_REAL_COUNTS:
        assert "Expected at a base rate of 2%" in preview(view)
    lemons.prevalence = None
    assert preview(view) == before


def test_its_repr_is_short_and_stable(view_class, spam):
    text = repr(make(view_class, spam))
    assert re.fullmatch(rf"{view_class.__name__}\(.*\d.*\)", text)
    assert len(text) <= 110
    assert "0x" not in text


def test_text_stays_text(view_class):
    data = pd.DataFrame({"y": [HOSTILE, f"not {HOSTILE}"] * 2, "s": [0.9, 0.8, 0.3, 0.1]})
    data[HOSTILE], data.index = HOSTILE, pd.Index([HOSTILE] * 4, name=HOSTILE)
    view = make(view_class, prw.Evaluation("y", "s", data=data, pos_label=HOSTILE, name=HOSTILE))
    for markup in (preview(view), *(panel._markup for panel in panels(view))):
        assert "<img" not in markup
        assert unescape(markup).count(HOSTILE) == markup.count("onerror")


def test_closing_frees_everything(view_class):
    ev = prw.Evaluation([0, 1, 1], [0.2, 0.4, 0.9])
    before = registry()
    for _ in range(3):
        view = make(view_class, ev)
        view.close()
    view.close()
    last = weakref.ref(view)
    del view
    gc.collect()
    assert (registry(), ev._changed.listeners, last()) == (before, [], None)


def test_mistakes_raise_and_leave_nothing_behind(view_class, lemons):
    before = registry()
    with pytest.raises(TypeError, match=r"prw\.Evaluation"):
        view_class(prw.datasets.lemons(), *[None] * (view_class is prw.DecisionBoundary))
    with pytest.raises(TypeError, match="Did you mean 'model'"):
        view_class(modle=lemons)
    assert registry() == before
    with pytest.raises(AttributeError, match="Did you mean 'layout'"):
        make(view_class, lemons).layuot = None


@pytest.mark.parametrize(
    ("y", "scores", "options"),
    [
        pytest.param([1], [0.3], {}, id="one row"),
        pytest.param([0, 0], [0.1, 0.2], {}, id="no positives"),
        pytest.param([0, 1, 1], [7, 7, 7], {}, id="constant"),
        pytest.param([0, 1], [0, 0], {}, id="zeros"),
        pytest.param([0, 1], [1e-30, 1e-20], {}, id="tiny"),
        pytest.param([0, 1], [-1e30, 1e30], {}, id="huge"),
        pytest.param([0, 1], np.float16([-65504, 65504]), {}, id="ends of float16"),
        pytest.param([0, 1], [0.1, 0.9], {"threshold": np.inf}, id="infinite threshold"),
        pytest.param([0, 1], [0.1, 0.9], {"sample_weight": [1e-9, 3e-9]}, id="light"),
        pytest.param([0, 1], [0.1, 0.9], {"sample_weight": [0, 3e9]}, id="heavy"),
    ],
)
def test_odd_data_is_shown(view_class, y, scores, options):
    ev = prw.Evaluation(y, scores, **options)
    if view_class is prw.CalibrationCurve and not 0 <= min(scores) <= max(scores) <= 1:
        with pytest.raises(ValueError, match="needs probabilities"):
            make(view_class, ev)
        return
    if view_class is prw.PrevalenceSlider and not all(ev._state.data.class_totals):
        with pytest.raises(ValueError, match="both classes"):
            make(view_class, ev)
        return
    view = make(view_class, ev)
    if view_class is prw.Explorer:
        every_tab(view)
    frames = b"".join(gzip.decompress(panel._tables) for panel in panels(view)).decode()
    assert not re.search(r"\bnan\b", preview(view) + frames)
    view.close()
