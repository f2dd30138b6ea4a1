"""What each picture draws, live, in a page and in a figure, against a count of the rows."""

import re
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

import prwidgets as prw
from prwidgets._render.evaluation.charts.bars import bar_places
from tests.support import drawn
from tests.support.widgets import tables

OUTCOMES = ("tp", "fp", "fn", "tn")


class Case(NamedTuple):
    share: float
    distinct: int
    outlier: float | None = None
    is_weighted: bool = False
    # The share of the rows that lie below the threshold. Outside 0 to 1, it is beyond them all.
    quantile: float = 0.9
    is_whole: bool = False
    seed: int = 0


class Rows:
    """Simulated rows, their evaluation, and the weight of each outcome by brute force."""

    def __init__(self, case):
        random = np.random.default_rng(case.seed)
        size = max(case.distinct, round(3 / case.share), 600)
        self.y = np.arange(size) < max(round(case.share * size), 1)
        signal = random.normal(size=size) + 2 * self.y
        levels = signal.argsort().argsort() * case.distinct // size
        usual = np.sort(random.normal(size=case.distinct))
        self.s = levels.astype(float) if case.is_whole else usual[levels]
        low, high = self.s.min(), self.s.max()
        self.threshold = float(low + case.quantile * (high - low))
        if 0 <= case.quantile <= 1 and case.seed % 2:
            self.threshold = float(np.quantile(self.s, case.quantile, method="lower"))
        if case.outlier:
            self.s[random.integers(size)] = case.outlier * (high - low)
        self.w = random.lognormal(-3, 1, size) if case.is_weighted else np.ones(size)
        weights = self.w if case.is_weighted else None
        self.ev = prw.Evaluation(self.y, self.s, sample_weight=weights, threshold=self.threshold)

    def counts(self, threshold=None, among=True):
        flagged = self.s >= (self.threshold if threshold is None else threshold)
        cells = (self.y & flagged, ~self.y & flagged, self.y & ~flagged, ~self.y & ~flagged)
        return {
            name: self.w[cell & among].sum() for name, cell in zip(OUTCOMES, cells, strict=True)
        }


def number(text):
    return float(text.replace(",", "").replace("−", "-"))


def check_pips(pips, text, counts):
    stated = re.search(r"stands for (?:about|a weight of about) ([\d,.e-]+\d|\d)", text)
    unit = number(stated[1]) if stated else 1
    for outcome, count in counts.items():
        assert (pips[outcome] > 0) == (count > 0), outcome
        if outcome == "tn" and "true negatives are left out" in text:
            assert pips["tn"] < count / unit
        else:
            assert abs(pips[outcome] - count / unit) <= (1.5 if stated else 0), outcome
        if 0 < count < unit / 2:
            assert "rely on the counts" in text


def check_histogram(rows):
    view = prw.ScoreHistogram(rows.ev)
    x_scale, y_axis = view.figure.axes[0].scale, view.figure.axes[1]
    length = x_scale.max - x_scale.min
    is_on_axis = (x_scale.min <= rows.s) & (rows.s < x_scale.max)
    places = bar_places(rows.ev._state.stops(), rows.ev._state.data.sweep)
    lefts, rights = (places.lefts - x_scale.min) / length, (places.rights - x_scale.min) / length
    tick, label = max((float(at), text) for at, text in y_axis.tick_labels.items())
    at_tick = number(label.rstrip("kM")) * {"k": 1e3, "M": 1e6}.get(label[-1], 1)

    def count_at(height):
        height = np.abs(2 * height - 1) * y_axis.scale.max
        if "log" in y_axis.label:
            return at_tick * (10**height - 1) / (10**tick - 1)
        return at_tick * height / tick

    for picture in drawn.everywhere(view):
        for outcome, count in rows.counts(among=is_on_axis).items():
            left, right, height = picture.bars[outcome].T
            bar = np.maximum(lefts.searchsorted((left + right) / 2) - 1, 0)
            width = (rights - lefts)[bar]
            error = picture.error
            least = count_at(np.maximum(np.abs(height - 0.5) - error, 0) + 0.5)
            most = count_at(np.abs(height - 0.5) + error + 0.5)
            assert np.sum(least * (right - left - error) / width) <= count * (1 + 1e-6) + 1e-6
            tallest = count_at(np.vstack(list(picture.bars.values()))[:, 2]).max()
            slack = tallest * error / (rights - lefts).min()
            assert count <= (np.sum(most * (right - left + error) / width) + slack) * (1 + 1e-6)

        off_axis = re.findall(
            r"(?:(?:rows that weigh )([\d,.e-]+\d|\d))|(\d[\d,]*) (?:posi|nega)tive row",
            picture.text,
        )
        said = sum(number(weight or count) for weight, count in off_axis)
        assert said == pytest.approx(rows.w[~is_on_axis].sum(), rel=0.06)
        if x_scale.min <= rows.threshold <= x_scale.max:
            place = (rows.threshold - x_scale.min) / length
            assert picture.cursors == pytest.approx([place], abs=picture.error)
            assert "is off the axis" not in picture.text
        else:
            assert picture.cursors == picture.dots == []
            assert ("←" if rows.threshold < x_scale.min else "→") in picture.text
    view.close()


def check_operating_point(rows):
    tp, fp, fn, tn = rows.counts().values()
    precision, recall, fpr = tp / (tp + fp) if tp + fp else None, tp / (tp + fn), fp / (fp + tn)
    charts = [
        (prw.PrecisionRecallCurve, {"recall": recall, "precision": precision}),
        (prw.RocCurve, {"false-positive rate": fpr, "recall": recall}),
    ]
    for kind, values in charts:
        view = kind(rows.ev)
        for picture in drawn.everywhere(view):
            if None in values.values():
                assert picture.dots == []
                assert "precision undefined" in picture.text
                continue
            (dot,) = np.array(picture.dots) * 1.05 - 0.025
            assert dot == pytest.approx(list(values.values()), abs=2 * picture.error)
            for name, value in values.items():
                said = number(re.findall(rf"[:,] {name} ([\d.e-]+\d)", picture.text)[-1])
                assert abs(said - value) <= min(0.00051, 0.051 * value + 1e-12)
        view.close()


cases = st.builds(
    Case,
    share=st.sampled_from([0.0001, 0.001, 0.01, 0.1, 0.5, 0.9, 0.99]),
    distinct=st.sampled_from([2, 3, 11, 60, 150, 1000, 30_000]),
    outlier=st.sampled_from([None, None, -400, 1e6]),
    is_weighted=st.booleans(),
    quantile=st.sampled_from([-0.7, 0, 0.2, 0.52, 0.8, 0.99, 1, 1.7]),
    is_whole=st.booleans(),
    seed=st.integers(0, 1000),
)


@pytest.mark.bulk
@pytest.mark.filterwarnings("ignore:ROC AUC is")
@settings(max_examples=60, phases=[Phase.explicit, Phase.generate])
@given(cases)
@example(Case(share=0.0001, distinct=1_000_000, outlier=-400, quantile=0.8))
@example(Case(share=0.99, distinct=1_000_000, is_weighted=True, quantile=0.3))
def test_pictures_draw_the_counts(case):
    rows = Rows(case)
    check_histogram(rows)
    check_operating_point(rows)
    view = prw.PipDiagram(rows.ev)
    for picture in drawn.everywhere(view):
        check_pips(picture.pips, picture.text, rows.counts())

    # These are the pips that a drag plays.
    (table,), stops = tables(view), rows.ev._state.stops().values
    for stop in range(0, len(stops), len(stops) // 12 + 1):
        tp, fn, fp, tn = map(
            int, f"{table['solid_split'][stop]} {table['hollow_split'][stop]}".split()
        )
        pips = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
        check_pips(pips, table["scale"][stop], rows.counts(stops[stop]))
    view.close()
