"""The result of comparing two evaluations."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Difference:
    """One evaluation's metric minus another's.

    Attributes
    ----------
    estimate, low, high : float
        The difference and its confidence interval. NaN if the metric is undefined in either.
    p_value : float
        The two-sided p-value for the hypothesis that there is no difference. It is NaN if there are
        too few rows or clusters for a valid test.
    method : str
        The test that was used. It starts with "paired" or "unpaired", and says so if there are
        too few rows or clusters for one.

    Examples
    --------
    >>> import prwidgets as prw
    >>> old = prw.Evaluation.from_counts(tp=16, fp=8, fn=4, tn=12)
    >>> new = prw.Evaluation.from_counts(tp=90, fp=10, fn=10, tn=90)
    >>> prw.Comparison({"old": old, "new": new}).difference("new", "old", "recall")
    Difference(estimate=0.1, low=-0.04062, high=0.3206, p_value=0.2482, method='unpaired Fisher')
    """

    estimate: float
    low: float
    high: float
    p_value: float
    method: str

    def __repr__(self) -> str:
        names = ("estimate", "low", "high", "p_value")
        numbers = ", ".join(f"{name}={getattr(self, name):.4g}" for name in names)
        return f"Difference({numbers}, method={self.method!r})"
