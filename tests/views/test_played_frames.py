"""What the browser plays at each stop, against brute force, SciPy and scikit-learn."""

import re

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics as sk

import prwidgets as prw
from tests.support import models
from tests.support.every_view import of_an_evaluation as make
from tests.support.oracle import count, textbook
from tests.support.widgets import every_tab, panels, tables

MAIL = prw.datasets.spam().iloc[::8]
IS_SPAM, SCORES = (MAIL["label"] == "spam").to_numpy(), MAIL["score"].to_numpy()
CELLS = ("tp", "fp", "fn", "tn")


@pytest.fixture
def ev():
    return prw.Evaluation(IS_SPAM, SCORES)


def frames(panel, slider, control=0):
    """Give some positions of a slider, each with the frame that a panel plays there."""
    positions, table = tables(slider)[0]["position"], tables(panel)[control]
    for stop in np.linspace(0, len(positions) - 1, 9).astype(int):
        yield float(positions[stop]), {slot: texts[stop] for slot, texts in table.items()}


def played(view, ev):
    return frames(panels(view)[0], prw.ThresholdSlider(ev))


def of_template(view, template):
    return [panel for panel in panels(view) if panel._panel.template == template]


def number(text):
    return float(text.strip("<>").replace(",", "").replace("undefined", "nan"))


def near(expected):
    return pytest.approx(expected, abs=0.001, nan_ok=True)


def truth_at(threshold, rows=slice(None), scores=SCORES):
    return textbook(*count(IS_SPAM[rows], scores[rows], threshold))


def on_axis(view, axis, percent):
    scale = view.figure.axes["xy".index(axis)].scale
    share = number(percent) / 100
    return scale.min + (scale.max - scale.min) * (share if axis == "x" else 1 - share)


@pytest.mark.parametrize("view_class", [prw.ConfusionMatrix, prw.PipDiagram])
def test_counts(ev, view_class):
    for threshold, frame in played(view_class(ev), ev):
        assert tuple(number(frame[cell]) for cell in CELLS) == count(IS_SPAM, SCORES, threshold)


def test_readouts(ev):
    for threshold, frame in played(prw.MetricReadout(ev, ["recall", "f1"]), ev):
        truth, (tp, _, fn, _) = truth_at(threshold), count(IS_SPAM, SCORES, threshold)
        assert [number(frame["value0"]), number(frame["value1"])] == near(
            [truth["recall"], truth["f1"]]
        )
        wilson = binomtest(tp, tp + fn).proportion_ci(method="wilson")
        assert list(map(number, frame["range0"].split(" to "))) == near(list(wilson))
        assert frame["sentence0"].startswith(f"{tp} of {tp + fn} ")


def test_the_report(ev):
    for threshold, frame in played(prw.ClassificationReport(ev), ev):
        columns = sk.precision_recall_fscore_support(
            IS_SPAM, np.greater_equal(SCORES, threshold), labels=[True, False], zero_division=np.nan
        )
        for name, values in zip(("precision", "recall", "f1", "support"), columns, strict=True):
            assert [number(frame[f"{name}{row}"]) for row in (0, 1)] == near(values)


@pytest.mark.parametrize(
    ("view_class", "across", "up"),
    [
        (prw.PrecisionRecallCurve, "recall", "precision"),
        (prw.RocCurve, "fpr", "recall"),
        (prw.ThresholdCurve, "threshold", "precision"),
    ],
)
def test_dots(ev, view_class, across, up):
    view = view_class(ev)
    for threshold, frame in played(view, ev):
        truth = truth_at(threshold) | {"threshold": threshold}
        assert (frame["shown0"] == "hidden") == np.isnan(truth[up])
        if frame["shown0"] == "visible":
            dot = [on_axis(view, "x", frame["x0"]), on_axis(view, "y", frame["y0"])]
            assert dot == near([truth[across], truth[up]])


@pytest.mark.parametrize("view_class", [prw.ScoreHistogram, prw.CalibrationCurve])
def test_cursors(ev, view_class):
    view = view_class(ev)
    for threshold, frame in played(view, ev):
        assert on_axis(view, "x", frame["cursor0"]) == near(threshold)


def test_what_the_slider_says(ev):
    for threshold, frame in played(prw.ThresholdSlider(ev), ev):
        truth = truth_at(threshold)
        said = re.findall(r"(?:precision|recall|flagged) ([^ ]+?)(?:, |$)", frame["narration"])
        assert list(map(number, said)) == near(
            [truth[n] for n in ("precision", "recall", "flagged")]
        )


def test_the_samples_inside_a_boundary(ev):
    for threshold, frame in played(make(prw.DecisionBoundary, ev), ev):
        tp, fp, _, _ = count(IS_SPAM, SCORES, threshold)
        assert (int(frame["inside0"]), int(frame["inside1"])) == (fp, tp)


def test_each_model_plays_its_own_row_and_no_other():
    view = prw.Explorer(models.models())
    (dots,) = of_template(view, "dots")
    for index, column in enumerate(["score", "baseline_score"]):
        for threshold, frame in frames(dots, of_template(view, "slider")[index], index):
            truth = truth_at(threshold, scores=MAIL[column].to_numpy())
            values = {slot: number(text) for slot, text in frame.items() if "value" in slot}
            names = enumerate(("precision", "recall", "f1"))
            assert values == near({f"value{index}_{at}": truth[name] for at, name in names})


def test_groups():
    view = prw.Explorer(models.groups(count=3))
    for threshold, frame in frames(*of_template(view, "dots"), *of_template(view, "slider")):
        recalls = [truth_at(threshold, slice(start, None, 3))["recall"] for start in range(3)]
        assert [number(frame[f"value{row}_1"]) for row in (1, 2, 3)] == near(recalls)
        assert number(frame["gap1"]) == near(np.ptp(recalls))


def test_many_classes():
    random = np.random.default_rng(0)
    actual = random.integers(3, size=200)
    scores = random.random((200, 3)) + np.eye(3)[actual] / 2
    view = prw.Explorer(prw.MulticlassEvaluation(actual, scores))
    for threshold, frame in frames(*of_template(view, "grid"), *of_template(view, "slider")):
        answers = np.where(scores.max(axis=1) >= threshold, scores.argmax(axis=1), 3)
        expected = sk.confusion_matrix(actual, answers, labels=range(4))[:3].ravel().tolist()
        assert [int(frame[f"count{cell}"]) for cell in range(12)] == expected


def test_search():
    random = np.random.default_rng(0)
    relevant, scores = random.random((5, 30)) < 0.3, random.random((5, 30))
    search = prw.RankingEvaluation(relevant.ravel(), scores.ravel(), query=np.repeat(range(5), 30))
    view = prw.Explorer(search)
    every_tab(view)
    ranked = np.take_along_axis(relevant, np.argsort(-scores), axis=1)
    for k, frame in frames(of_template(view, "readout")[0], *of_template(view, "slider")):
        assert number(frame["value0"]) == near(ranked[:, : int(k)].mean())
        assert number(frame["value3"]) == near(sk.ndcg_score(relevant, scores, k=int(k)))


def test_the_map_of_f_scores():
    chart, _, means = panels(prw.FScoreMap(beta=2))
    for point, text in zip(tables(chart)[0]["position"], tables(means)[0]["value0"], strict=True):
        precision, recall = map(float, point.split(","))
        assert number(text) == near(5 * precision * recall / (4 * precision + recall or 1))
