"""Every metric, by its name and its synonyms."""

import re
from collections.abc import Iterable

from ..messages import did_you_mean
from . import clinical, of_bands, of_costs, of_counts, of_scores
from .definitions import ScoreMetric, ThresholdMetric
from .of_counts import f_beta

METRICS: tuple[ThresholdMetric | ScoreMetric, ...] = (
    *of_counts.METRICS,
    *of_costs.METRICS,
    *clinical.METRICS,
    *of_bands.METRICS,
    *of_scores.METRICS,
)
DEFAULT_NAMES = ("precision", "recall", "f1")
_BY_NAME = {name: metric for metric in METRICS for name in (metric.name, *metric.synonyms)}


def metric_key(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"A metric is named by a string such as 'recall', not by {name!r}.")
    # A hyphen at the end is a minus sign, as in "lr-".
    return re.sub(r"[\s-]+(?!$)", "_", name.strip().lower().replace("−", "-"))


def find_metric(name: str) -> ThresholdMetric | ScoreMetric:
    """Look a metric up by its name or a synonym, in any case."""
    key = metric_key(name)
    if key in _BY_NAME:
        return _BY_NAME[key]
    if (beta := re.fullmatch(r"f(\d*\.?\d+)", key)) and float(beta[1]) > 0:
        return f_beta(float(beta[1]))
    raise ValueError(
        f"There is no metric {name!r}.{did_you_mean(key, _BY_NAME)} The metrics are "
        f"{', '.join(metric.name for metric in METRICS)}, and any F-beta, as in f2 or f0.5."
    )


def is_metric(name: str) -> bool:
    return name in _BY_NAME


def find_threshold_metric(name: str) -> ThresholdMetric:
    metric = find_metric(name)
    if isinstance(metric, ScoreMetric):
        raise ValueError(
            f"{name!r} does not depend on the threshold. Read it with metrics({name!r})."
        )
    return metric


def metric_names(
    names: str | Iterable[str] | None, default: tuple[str, ...] = DEFAULT_NAMES
) -> list[str]:
    """Accept one name, several or None, and keep each as it was typed."""
    if names is None:
        return list(default)
    if isinstance(names, str) or not isinstance(names, Iterable):
        return [names]
    return list(dict.fromkeys(names))
