"""Each kind of decision, made on some rows, with a model of other rows to apply it to."""

import numpy as np
import pandas as pd

import prwidgets as prw

LIMITS = {"at_least": {"precision": 0.85}}
_PAYMENTS = prw.datasets.payments().set_index("date")


def payments(start=None, stop=None, pos_label="fraud", **options):
    rows = _PAYMENTS[start:stop]
    return prw.Evaluation("label", "score", data=rows, pos_label=pos_label, **options)


def band(*dates):
    return prw.ReviewBand(payments(*dates), low=0.2, high=0.9)


def weeks():
    return prw.Comparison.from_periods(payments("2026-04-06", "2026-05-31"), "date", freq="W")


def groups(*dates):
    ev = payments(*dates)
    halves = np.arange(ev._state.data.size) % 2
    return prw.Comparison.from_groups(ev, halves, shared_threshold=False)


def labels(seed):
    random = np.random.default_rng(seed)
    is_true = pd.DataFrame(random.random((400, 2)) < 0.4, columns=["cat", "dog"])
    return prw.MultilabelEvaluation(is_true, 2 * is_true + random.normal(size=is_true.shape))


def boxes(seed):
    """Each image has one true box and one detection. A higher score is more often right."""
    random = np.random.default_rng(seed)
    truth = pd.DataFrame({"image": range(200), "label": "cat", "x1": 0, "y1": 0, "x2": 9, "y2": 9})
    scores = random.random(200)
    shift = np.where(random.random(200) < scores + 0.2, 0, 20)
    return prw.DetectionEvaluation(truth, truth.assign(x1=shift, x2=9 + shift, score=scores))


def _threshold():
    return payments(stop="2026-02").decide("recall", **LIMITS)


def _band():
    return band(None, "2026-02").decide("reviewed", at_least={"precision": 0.95, "recall": 0.9})


# What makes the decision, and what makes the later model.
KINDS = {
    "threshold": (_threshold, lambda: payments("2026-05")),
    "band": (_band, lambda: band("2026-05")),
    "periods": (_threshold, weeks),
    "a band in periods": (_band, weeks),
    "groups": (
        lambda: groups(None, "2026-02").decide("recall", **LIMITS),
        lambda: groups("2026-05"),
    ),
    "labels": (lambda: labels(0).decide("recall", **LIMITS), lambda: labels(1)),
    "boxes": (lambda: boxes(0).decide("recall", **LIMITS), lambda: boxes(1)),
}
