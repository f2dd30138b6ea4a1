"""The metrics of how much a band sends to review. They see the reviewed rows as flagged ones."""

from .definitions import ThresholdMetric

METRICS = (
    ThresholdMetric(
        name="reviewed",
        is_volume=True,
        label="Reviewed",
        is_count=True,
        is_total=True,
        higher_is_better=False,
        bounds=None,
        needs="band",
        function=lambda points: points.flagged,
        formula="rows between the two thresholds",
        sentence="Rows that a band sends to review",
    ),
    ThresholdMetric(
        name="review_rate",
        is_volume=True,
        label="Review rate",
        higher_is_better=False,
        needs="band",
        numerator={"tp": 1, "fp": 1},
        denominator={"tp": 1, "fp": 1, "fn": 1, "tn": 1},
        formula="reviewed / all rows",
        sentence="{numerator} of {denominator} rows go to review",
    ),
)
