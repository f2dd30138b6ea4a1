"""A ranking's metrics, for one query or as the mean of all."""

from collections.abc import Sequence

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.messages import count_text
from ..._core.ranking_metrics import find_ranking_metric
from ..._models.ranking.state import RankingState
from ..._stats.intervals import Confidence, mean_interval
from ..panels.lines import LinesPanel
from ..panels.readouts import Readout, ReadoutsPanel
from ..positions import Positions
from ..text.caveats import data_caveats
from ..text.numerals import count_texts

# What a metric means for one query, and as the mean of several, where its own sentence will not do.
_OF_ONE_QUERY = {
    "precision": "{tp} of the top {k} are relevant",
    "recall": "{tp} of {relevant} relevant items are in the top {k}",
}
_OF_THE_MEAN = {
    "precision": "On average {tp} of the top {k} are relevant",
    "recall": "The mean share of a query's relevant items that is in the top {k}",
}


def shares_at_k(state: RankingState, ks: Floats) -> dict[str, Numbers]:
    names = {"precision": "precision", "recall": "recall", "nDCG": "ndcg"}
    return {label: state.means(name, ks).mean for label, name in names.items()}


class CutoffCurvePanel(LinesPanel[RankingState]):
    """Precision, recall and nDCG against k."""

    title = "Metrics by k"
    control = "k"
    x_label = "k"

    def series(self, state: RankingState, at: Floats) -> dict[str, Numbers]:
        return shares_at_k(state, at)


class RankingReadoutPanel(ReadoutsPanel[RankingState]):
    """Some metrics, with the interval of their mean if there are several queries."""

    def __init__(self, names: Sequence[str]) -> None:
        self.metrics = [find_ranking_metric(name) for name in names]

    def readouts(self, state: RankingState, positions: Positions) -> list[Readout]:
        ks = positions["k"]
        is_mean = state.query_index is None
        hits = count_texts(state.means("tp", ks).mean)
        relevant = count_text(float(state.lists.relevant.mean()))
        wordings = _OF_THE_MEAN if is_mean else _OF_ONE_QUERY
        has_empty_places = state.mean_retrieved(ks) < ks
        readouts = []
        for metric in self.metrics:
            found = state.means(metric.name, ks)
            sentence = wordings.get(metric.name, metric.sentence)
            sentences = [
                f"Undefined, because {metric.undefined}"
                if np.isnan(value)
                else sentence.format(tp=tp, k=k, relevant=relevant)
                for value, tp, k in zip(found.mean, hits, count_texts(ks), strict=True)
            ]
            if metric.name == "precision":
                for index in np.flatnonzero(has_empty_places):
                    sentences[index] += ", counting the empty places of a short list"
            ends = mean_interval(*found, Confidence()) if is_mean else None
            label = f"{metric.label} at k" if metric.depends_on_k else metric.label
            readouts.append(Readout(label, metric, found.mean, sentences, ends))
        return readouts

    def notes(self, state: RankingState) -> list[str]:
        notes = (
            ["Beside each mean over the queries is its 95% confidence interval"]
            if state.query_index is None
            else []
        )
        return notes + data_caveats(state.data.dropped, False)
