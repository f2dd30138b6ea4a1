"""The metrics of ranked lists. Those of the counts come from the main table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .counts import Floats, Numbers, ratio
from .messages import did_you_mean
from .metrics.definitions import MetricDefinition, ThresholdMetric
from .metrics.table import find_metric, metric_key
from .ranking import Lists, Top, ranks_within


@dataclass(frozen=True, kw_only=True, eq=False)
class RankingMetric(MetricDefinition):
    """A value for each query."""

    function: Callable[[Top], Floats]
    formula: str = ""
    undefined: str = "nothing is relevant"
    depends_on_k: bool = False


def _average_precision(top: Top) -> Floats:
    return ratio(top.lists.add_up(top.lists.precisions), top.lists.relevant)


def _r_precision(top: Top) -> Floats:
    found, relevant = top.lists.found, top.lists.relevant
    return ratio(top.lists.add_up(found.rank <= relevant[found.query]), relevant)


def _reciprocal_rank(top: Top) -> Floats:
    found = top.lists.found
    is_first = ranks_within(found.query, len(top.lists)) == 1
    return np.where(top.lists.relevant > 0, top.lists.add_up(is_first / found.rank), np.nan)


RANKING_METRICS = (
    RankingMetric(
        name="average_precision",
        label="Average precision",
        synonyms=("ap", "map"),
        function=_average_precision,
        sentence="The mean precision at each relevant item; one never retrieved counts 0",
    ),
    RankingMetric(
        name="r_precision",
        label="R-precision",
        function=_r_precision,
        sentence="Precision when k is the number of relevant items",
    ),
    RankingMetric(
        name="reciprocal_rank",
        label="Reciprocal rank",
        synonyms=("mrr",),
        function=_reciprocal_rank,
        sentence="One over the rank of the first relevant item",
    ),
    RankingMetric(
        name="ndcg",
        label="nDCG",
        depends_on_k=True,
        function=lambda top: ratio(top.gain, top.best_gain),
        sentence="The relevance in the top k, worth less lower down, against the best order",
    ),
    RankingMetric(
        name="hit_rate",
        label="Hit rate",
        depends_on_k=True,
        function=lambda top: np.where(top.lists.relevant > 0, top.points.tp > 0, np.nan),
        sentence="Whether the top k holds anything relevant",
    ),
)
_BY_NAME = {name: metric for metric in RANKING_METRICS for name in (metric.name, *metric.synonyms)}


def find_ranking_metric(name: str) -> RankingMetric:
    if (key := metric_key(name)) in _BY_NAME:
        return _BY_NAME[key]
    try:
        metric = find_metric(name)
    except ValueError:
        metric = None
    # A list of results has no true negatives to count.
    if (
        isinstance(metric, ThresholdMetric)
        and metric.denominator
        and "tn" not in metric.denominator
    ):
        return RankingMetric(
            name=metric.name,
            label=metric.label,
            sentence=metric.sentence,
            depends_on_k=True,
            function=lambda top: metric(top.points),
        )
    known = ["precision", "recall", "f1", *(metric.name for metric in RANKING_METRICS)]
    raise ValueError(
        f"A ranking has no metric {name!r}.{did_you_mean(key, known)} It has "
        f"{', '.join(known)}, and any F-beta. The cut-off is the evaluation's k."
    )


class Means(NamedTuple):
    """At each k, a metric over the queries for which it is defined."""

    mean: Floats
    standard_error: Floats
    queries: Floats


def means_at(names: Sequence[str], lists: Lists, ks: Numbers) -> dict[str, Means]:
    """Summarise metrics, or the count "tp", at each of the ascending ks."""
    metrics = {name: find_ranking_metric(name) for name in names if name != "tp"}
    summaries = np.full((len(names), 3, len(ks)), np.nan)
    for column, top in enumerate(lists.tops(ks)):
        for row, name in enumerate(names):
            values = metrics[name].function(top) if name in metrics else top.points.tp
            if count := len(values := values[~np.isnan(values)]):
                error = values.std(ddof=1) / count**0.5 if count > 1 else np.nan
                summaries[row, :, column] = values.mean(), error, count
    return {name: Means(*summary) for name, summary in zip(names, summaries, strict=True)}
