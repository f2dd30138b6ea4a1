"""What an evaluation knows of the cross-validation that gave its scores."""

from dataclasses import dataclass

# Set by simulation: see docs/methods.md. Beyond the first, a refit is too unlike the folds' models.
# Below the second, so many rows share a score that a refit can move them past a threshold together.
_LARGEST_SHIFT, _FEWEST_DISTINCT = 0.06, 0.5


@dataclass(frozen=True, kw_only=True, eq=False)
class CrossValidation:
    """How out-of-fold scores were made. The groups of one evaluation share the same object."""

    estimator: str
    splitter: str
    splits: int
    # How often the most often scored row was scored.
    repeats: int
    # The rows of X that no split tested.
    unscored: int
    # The column of the table that holds each row's fold.
    column: str
    # The rows that were tested in one pass over the data, over those that one model was fitted on.
    tested_per_trained: float
    # How far a row's percentile among the scores moves, on average, when a model is fitted on it.
    shift: float
    # How many distinct scores one model gives, as a share of the rows that it scored.
    distinct: float

    @property
    def why_a_refit_may_differ(self) -> str:
        """Say why the scores cannot speak for a model fitted on all the rows, or give ""."""
        if not self.shift <= _LARGEST_SHIFT:
            return (
                "its scores depend too much on the training rows. Fitting it on a row moves that "
                f"row's score by {100 * self.shift:.1f} percentiles on average, and a guarantee "
                f"allows {100 * _LARGEST_SHIFT:g}"
            )
        if self.distinct < _FEWEST_DISTINCT:
            return "it gives many rows the same score, which a refit can move past any threshold"
        return ""

    def describe(self) -> str:
        text = f"Out of fold, from {self.splits:,} fits of {self.estimator} under {self.splitter}"
        if self.repeats > 1:
            text += (
                f". A row was scored up to {self.repeats:,} times, and counts as one observation"
            )
        if self.unscored:
            text += f". {self.unscored:,} rows were in no test fold, and are left out"
        return text
