"""matplotlib figures, read back and held against scikit-learn."""

import io

import numpy as np
import pytest
from matplotlib import cycler, rc_context
from matplotlib.cbook import is_math_text
from matplotlib.figure import Figure
from matplotlib.text import Text
from sklearn import metrics
from sklearn.calibration import calibration_curve

import prwidgets as prw
from tests.support import models
from tests.support.every_view import VIEWS
from tests.support.widgets import open_tab, panels, words

MAIL = prw.datasets.spam().iloc[::8]
IS_SPAM, SCORES = MAIL["label"].to_numpy() == "spam", MAIL["score"].to_numpy()
(TN, FP), (FN, TP) = metrics.confusion_matrix(IS_SPAM, SCORES >= 0.5)


def plotted(view):
    ax = view.plot(Figure(layout="constrained").subplots())
    ax.figure.savefig(io.BytesIO(), format="pdf")
    return ax


def texts(ax):
    return [" ".join(text.get_text().split()) for text in ax.findobj(Text) if text.get_text()]


def dots(ax):
    return [line.get_xydata()[0] for line in ax.lines if len(line.get_xydata()) == 1]


def series(ax):
    """The lines in the style's first colours, without the legend's samples."""
    return [line for line in ax.lines if len(line.get_xdata()) > 2 and line.get_linewidth() == 1.5]


@pytest.fixture
def ev():
    return prw.Evaluation(IS_SPAM, SCORES)


def test_the_roc_curve(ev):
    ax = plotted(prw.RocCurve(ev))
    x, y = series(ax)[-1].get_xydata().T
    assert abs(np.trapezoid(y, x)) == pytest.approx(
        metrics.roc_auc_score(IS_SPAM, SCORES), abs=2e-3
    )
    assert dots(ax)[0] == pytest.approx([FP / (FP + TN), TP / (TP + FN)])


def test_the_precision_recall_curve(ev):
    ax = plotted(prw.PrecisionRecallCurve(ev))
    x, y = series(ax)[-1].get_xydata().T
    expected = metrics.average_precision_score(IS_SPAM, SCORES)
    assert abs(np.trapezoid(y, x)) == pytest.approx(expected, abs=2e-3)
    assert dots(ax)[0] == pytest.approx([TP / (TP + FN), TP / (TP + FP)])
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Recall", "Precision")


def test_metrics_by_threshold(ev):
    ax = plotted(prw.ThresholdCurve(ev, ["precision", "recall"]))
    assert np.array(dots(ax)) == pytest.approx(
        np.array([[0.5, TP / (TP + FP)], [0.5, TP / (TP + FN)]])
    )
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["precision", "recall"]


def test_the_calibration_of_two_models():
    ax = plotted(prw.CalibrationCurve(models.models()))
    for line, column in zip(series(ax), ("score", "baseline_score"), strict=True):
        observed, predicted = calibration_curve(IS_SPAM, MAIL[column], n_bins=10)
        assert line.get_xydata() == pytest.approx(np.column_stack((predicted, observed)))
    assert f"spam new {metrics.brier_score_loss(IS_SPAM, SCORES):.3f}" in texts(ax)


def test_the_explorer_of_models_shows_calibration_only_for_probabilities():
    both = models.models()
    explorer = prw.Explorer(both)
    assert "Calibration" in words(open_tab(explorer, "Curves"))
    both["old"].update(y_score=10 * SCORES)
    assert "Calibration" not in words(open_tab(explorer, "Curves"))


def test_the_matrix(ev):
    ax = plotted(prw.ConfusionMatrix(ev))
    counts = {text.get_position(): text.get_text() for text in ax.texts}
    assert [counts[x, y] for y in (0, 1) for x in (0, 1)] == list(map(str, (TP, FN, FP, TN)))


def test_the_table_of_groups(ev):
    halves = np.arange(len(SCORES)) % 2
    groups = prw.Comparison.from_groups(ev, halves)
    shown = " ".join(texts(plotted(prw.Explorer(groups))))
    for half in (0, 1):
        recall = metrics.recall_score(IS_SPAM[halves == half], SCORES[halves == half] >= 0.5)
        assert f"{recall:.3f}" in shown


@pytest.mark.parametrize(
    "name", [name for name in VIEWS if "Curve" in name or name[-3:] in ("Map", "ary", "ram")]
)
def test_every_chart_has_the_lines_and_the_dots_of_its_description(name):
    view = VIEWS[name]()
    if name == "PipDiagram":
        with pytest.raises(TypeError, match="to_svg"):
            view.plot()
        return
    ax = plotted(view)
    (shown, *_) = (each for each in panels(view) if hasattr(each._panel, "chart"))
    chart, pose = (get(shown._model._state) for get in (shown._panel.chart, shown._panel.pose))
    drawn = [line.get_xydata() for line in ax.lines]
    expected = [np.column_stack((ln.x, ln.y)) for ln in chart.lines if ln.width and not ln.side]
    for points in (*expected, *map(np.column_stack, pose.dots)):
        assert any(np.array_equal(points, each, equal_nan=True) for each in drawn)
    assert {chart.x.label, chart.y.label, *(key.text for key in chart.keys)} <= {"", *texts(ax)}


def test_names_stay_text():
    name = r"_$5 to $\bad{10"
    both = models.models(name)
    for view in (prw.RocCurve(both), prw.ConfusionMatrix(both["old"]), prw.Explorer(both)):
        shown = texts(plotted(view))
        assert any(r"_\$5" in text for text in shown)
        assert not any(map(is_math_text, shown))


def test_two_views_on_one_axes_take_the_styles_colours_in_turn():
    both = models.models()
    with rc_context({"axes.prop_cycle": cycler(color=["red", "navy"])}):
        ax = Figure().subplots()
        for member in both.values():
            prw.RocCurve(member).plot(ax)
    assert [line.get_color() for line in series(ax)] == ["red", "navy"]


def test_what_cannot_be_plotted_says_what_to_do(ev, tmp_path, monkeypatch):
    with pytest.raises(TypeError, match="plot draws one"):
        prw.Explorer(ev).plot()
    with pytest.raises(TypeError, match=r"axes\[0\]"):
        prw.RocCurve(ev).plot(Figure().subplots(1, 2))
    with pytest.raises(ValueError, match=r"view\.plot\(\)"):
        prw.to_svg(prw.RocCurve(ev), tmp_path / "figure.pdf")
    monkeypatch.setattr("prwidgets._views.base.view.find_spec", lambda name: None)
    with pytest.raises(ImportError, match="pip install matplotlib"):
        prw.RocCurve(ev).plot()
