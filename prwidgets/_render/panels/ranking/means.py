"""A ranking's metrics, for one query or as the mean of all."""

from collections.abc import Sequence

import numpy as np

from ...._core.counts import Floats, Numbers
from ...._core.intervals import Confidence, mean_interval
from ...._core.ranking_metrics import Means, find_ranking_metric, means_at
from ...._models.ranking import RankingSnapshot
from ...caveats import data_caveats
from ...numerals import count_texts
from ...stops import required_stops
from ..figures import Figure, FiguresPanel
from ..lines import LinesPanel

_SENTENCES = {
    "precision": "{mean}{tp} of the top {k} are relevant",
    "recall": "{mean}{tp} of {relevant} relevant items are in the top {k}",
}


def means(state: RankingSnapshot, name: str, positions: Floats) -> Means:
    """Summarise a metric, or the count "tp", over the queries on show."""
    names = ("tp", "precision", "recall", "f1", "ndcg")
    if name not in names:
        once = state.sample.remember(
            (name, state.code), lambda: means_at([name], state.lists, np.ones(1, dtype=int))[name]
        )
        return Means(*(column.repeat(len(positions)) for column in once))
    stops = required_stops(state).values
    places = stops.searchsorted(positions).clip(max=len(stops) - 1)
    if (stops[places] != positions).any():
        return means_at([name], state.lists, positions.astype(int))[name]
    at_stops = state.sample.remember(
        ("stops", state.code), lambda: means_at(names, state.lists, stops.astype(int))
    )
    return Means(*(column[places] for column in at_stops[name]))


def shares_at_k(state: RankingSnapshot, positions: Floats) -> dict[str, Numbers]:
    names = {"precision": "precision", "recall": "recall", "nDCG": "ndcg"}
    return {label: means(state, name, positions).mean for label, name in names.items()}


class CutoffCurvePanel(LinesPanel[RankingSnapshot]):
    """Precision, recall and nDCG against k."""

    title = "Metrics by k"
    x_label = "k"

    def series(self, state: RankingSnapshot, positions: Floats) -> dict[str, Numbers]:
        return shares_at_k(state, positions)


class RankingReadoutPanel(FiguresPanel[RankingSnapshot]):
    """Some metrics, with the interval of their mean if there are several queries."""

    def __init__(self, names: Sequence[str]) -> None:
        self.metrics = [find_ranking_metric(name) for name in names]

    def figures(self, state: RankingSnapshot, positions: Floats) -> list[Figure]:
        is_mean = state.code is None
        hits = count_texts(means(state, "tp", positions).mean)
        words = {
            "mean": "On average " if is_mean else "",
            "relevant": count_texts(state.lists.relevant.mean(keepdims=True))[0],
        }
        figures = []
        for metric in self.metrics:
            found = means(state, metric.name, positions)
            sentence = _SENTENCES.get(metric.name, metric.sentence)
            if is_mean and metric.name == "recall":
                sentence = "The mean share of a query's relevant items that is in the top {k}"
            sentences = [
                f"Undefined, because {metric.undefined}"
                if np.isnan(value)
                else sentence.format(tp=tp, k=k, **words)
                for value, tp, k in zip(found.mean, hits, count_texts(positions), strict=True)
            ]
            ends = mean_interval(*found, Confidence()) if is_mean else None
            label = f"{metric.label} at k" if metric.depends_on_k else metric.label
            figures.append(Figure(label, metric, found.mean, sentences, ends))
        return figures

    def notes(self, state: RankingSnapshot) -> list[str]:
        notes = ["Ranges are 95% intervals for the mean over queries"] if state.code is None else []
        return notes + data_caveats(state.sample.dropped, False)
