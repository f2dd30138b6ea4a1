"""Every metric, by its name and its synonyms."""

import re
from collections.abc import Iterable

from . import clinical, of_bands, of_costs, of_counts, of_scores
from .definitions import ScoreMetric, ThresholdMetric
from .of_counts import f_beta
from .own import Metric, StoredMetric
from .suggestions import suggestion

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
        own = " To use a function, wrap it in prw.Metric(name, function)." if callable(name) else ""
        raise TypeError(f"A metric is named by a string such as 'recall', not by {name!r}.{own}")
    # A hyphen at the end is a minus sign, as in "lr-".
    return re.sub(r"[\s-]+(?!$)", "_", name.strip().lower().replace("−", "-"))


def _built_in(name: str) -> ThresholdMetric | ScoreMetric | None:
    key = metric_key(name)
    if key not in _BY_NAME and (beta := re.fullmatch(r"f(\d*\.?\d+)", key)):
        return f_beta(float(beta[1])) if float(beta[1]) > 0 else None
    return _BY_NAME.get(key)


def is_built_in(name: str) -> bool:
    return _built_in(name) is not None


def find_metric(name: str) -> ThresholdMetric | ScoreMetric:
    """Look a metric up by its name or a synonym, in any case. One's own brings its definition."""
    if isinstance(name, Metric | StoredMetric):
        return name._definition
    if (metric := _built_in(name)) is not None:
        return metric
    raise ValueError(
        f"There is no metric {name!r}.{suggestion(metric_key(name), _BY_NAME)} The metrics are "
        f"{', '.join(metric.name for metric in METRICS)}, and any F-beta, as in f2 or f0.5. For a "
        "metric of your own, pass the prw.Metric itself, and not its name."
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


def find_aim(name: str) -> ThresholdMetric:
    """Give what a search must make best, to find the threshold that a name asks for."""
    metric = find_metric(name)
    if isinstance(metric, ScoreMetric) and metric.reached_at is not None:
        return metric.reached_at
    return find_threshold_metric(name)


def metric_names(
    names: str | Iterable[str] | None, default: tuple[str, ...] = DEFAULT_NAMES
) -> list[str]:
    """Accept one name, several or None, and keep each as it was typed."""
    if names is None:
        return list(default)
    if isinstance(names, str) or not isinstance(names, Iterable):
        return [names]
    first_of: dict[str, str] = {}
    for name in names:
        first = first_of.setdefault(name, name)
        if isinstance(name, Metric) and first is not name:
            raise ValueError(f"Two metrics are called {name.name!r}. Give each a name of its own.")
    return list(first_of)
