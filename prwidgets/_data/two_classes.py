"""The one interface to data with two classes, wherever its rows are."""

import zlib
from collections.abc import Callable, Hashable, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from .._core.costs import Costs
from .._core.counts import OUTCOMES, Counts, Numbers, Outcome
from .._core.direction import Direction
from .._core.sweep import SortedScores, Sweep
from .base import Data
from .cross_validation import CrossValidation
from .labels import Classes
from .periods import Frequency
from .prices import PricedSample
from .rows import RowRange, Rows
from .sampling import Sample, Units
from .uneven_gaps import Scoreless, Unlabelled


@dataclass(frozen=True, eq=False)
class RowList:
    """Some of the user's rows in an order, to be fetched a page at a time."""

    count: int
    # Gives a page of the rows, and their scores if they have any.
    page: Callable[[slice], tuple[pd.DataFrame, Numbers | None]]
    # Whether there are more such rows, which an engine has left out.
    is_cut_short: bool = False
    # For rows in memory: their indices there, ascending.
    indices: Numbers | None = None


def outcome_column(taken: list[Any]) -> str:
    """Name the column of outcomes. Many tables have one already, which is often the label."""
    name = "outcome"
    while name in taken:
        name += "_"
    return name


@dataclass(frozen=True, eq=False)
class Split:
    """Data in groups."""

    parts: Mapping[Hashable, "TwoClassData"]
    # The name of each column that the rows were grouped by; None for one that has no name.
    names: list[Hashable]
    # Which part each row is in: first the rows that count, and then any that were left out, where
    # -1 is no part. It is None in an engine, which groups the rows itself.
    codes: Numbers | None

    @cached_property
    def fingerprint(self) -> str:
        """A text that is the same whenever the same rows are split in the same way."""
        if self.codes is None:
            return repr(self.names)
        return str(zlib.crc32(self.codes.astype("<i4").tobytes()))


@dataclass(frozen=True, kw_only=True, eq=False)
class TwoClassData(Data):
    """Labelled rows in memory or in an engine, or just their four counts.

    Data without scores has no threshold, and takes None for it.
    """

    classes: Classes
    # The rows that were left out for having no label, if they score unlike the rest, and those
    # that were left out for having no score, if their labels are unlike the rest.
    unlabelled: Unlabelled | None = None
    scoreless: Scoreless | None = None
    # Whether the user has said that a row with no score is never flagged, even if there is none.
    keeps_unscored: bool = False

    # What it was made from, for errors that say what it lacks.
    made_from: ClassVar[str]
    # The outcomes that can be counted. For matches, the sweep's fourth cell is never shown.
    outcomes: ClassVar[tuple[Outcome, ...]] = OUTCOMES

    @property
    def sweep(self) -> Sweep | None:
        """The scores in order, or None if there are none."""
        return None

    @property
    def direction(self) -> Direction:
        return Direction.UP

    @property
    def holds_probabilities(self) -> bool:
        """Whether the scores could be probabilities of the positive class."""
        sweep = self.sweep
        if sweep is None or self.direction.is_down or self.unscored_rows:
            return False
        return sweep.holds_probabilities

    @property
    def score_range(self) -> tuple[float, float]:
        """The lowest and the highest score, on the user's scale."""
        self.require_some()
        lowest, highest = sorted(map(self.direction.turn, self.require_sweep("This").score_range))
        return lowest, highest

    @property
    def rows_in_memory(self) -> Rows | None:
        return None

    @property
    def cross_validation(self) -> CrossValidation | None:
        rows = self.rows_in_memory
        return None if rows is None else rows.cross_validation

    @property
    def has_rows(self) -> bool:
        return True

    @property
    def has_true_negatives(self) -> bool:
        return "tn" in self.outcomes

    @property
    def iou(self) -> float | None:
        """For a class of boxes: the least overlap of a match."""
        return None

    @property
    def never_scored(self) -> float:
        """The positives that have no score, and so are missed at every threshold."""
        return 0 if self.sweep is None else self.sweep.positives.unscored

    @property
    def has_scored_positives(self) -> bool:
        return bool(self.size) and self.sweep is not None and bool(self.sweep.positives.rows)

    @property
    def unscored_rows(self) -> int:
        """How many rows, of either class, were kept without a score and are never flagged."""
        sweep = self.sweep
        return 0 if sweep is None else sweep.positives.unscored_rows + sweep.negatives.unscored_rows

    @property
    def with_unlabelled(self) -> "TwoClassData":
        """The same rows with those that lack only a label. It is good only for counting flags."""
        return self

    def with_unscored(self) -> "TwoClassData":
        """Take back the rows that were left out for lacking only a score, as never flagged."""
        return self

    @property
    def stops_from(self) -> "TwoClassData":
        """The data among whose scores a slider stops."""
        return self

    @property
    def is_weighted(self) -> bool:
        return False

    @property
    def units(self) -> Units | None:
        """The clusters or else the strata, if the rows were drawn in any."""
        return None

    @property
    def cluster_noun(self) -> str:
        """What the user knows a cluster as."""
        return "cluster" if self.iou is None else "image"

    @property
    def has_strata(self) -> bool:
        return False

    @property
    def is_plain(self) -> bool:
        """Whether the counts are of independent rows, to which binomial methods apply."""
        return not self.is_weighted and self.units is None

    @property
    def has_intervals(self) -> bool:
        return bool(self.size) and not (self.units is not None and self.units.give_no_interval)

    def sample(self) -> Sample:
        """Give the rows as intervals need them. Predicted labels stand as scores of 0 and 1."""
        raise self._lacks_rows("Resampling")

    @property
    def passed_as(self) -> dict[str, Any]:
        """For each argument that the rows came from, its column's name, or None for values."""
        return {}

    @property
    def named_columns(self) -> list[Any]:
        return [name for name in self.passed_as.values() if name is not None]

    @property
    def number_columns(self) -> list[str]:
        """The columns of the user's table that could hold a cost."""
        return []

    def priced_sweep(self, costs: Costs) -> Sweep:
        """Give the sweep of `as_sweep`, with sums of the costs by row. Raise if they do not fit."""
        raise self._lacks_rows("A cost by row")

    def priced_sample(self, costs: Costs) -> PricedSample:
        raise self._lacks_rows("A cost by row")

    @property
    def size(self) -> int:
        """The number of rows, whatever their weights."""
        raise NotImplementedError

    @property
    def class_totals(self) -> tuple[float, float]:
        counts = self.counts(-np.inf)
        return counts.tp + counts.fn, counts.fp + counts.tn

    @property
    def base_rate(self) -> float:
        """The share of the rows, or of their weight, that is positive."""
        positives, negatives = self.class_totals
        return positives / (positives + negatives)

    def counts(self, threshold: float | None) -> Counts:
        assert threshold is not None
        return self.require_sweep("Counting").counts(self.direction.turn(threshold))

    def prepare(self, threshold: float) -> None:
        """Run any query that a threshold needs, so that it fails before a model has changed."""

    def as_sweep(self, threshold: float | None) -> tuple[Sweep, float]:
        """Give a sweep and a cut that have these counts, even without scores."""
        assert threshold is not None
        return self.require_sweep("Resampling"), self.direction.turn(threshold)

    def outcome_range(self, outcome: Outcome, threshold: float | None) -> RowRange:
        if not self.has_rows:
            raise self._lacks_rows("rows()")
        if outcome == "tn":
            self.require_true_negatives("Listing 'tn'")
        return RowRange.of_outcome(outcome, self.as_sweep(threshold)[1])

    def take_rows(self, wanted: RowRange) -> Any:
        """Give some rows, as `Evaluation.rows` does."""
        raise self._lacks_rows("rows()")

    def take_rows_with_outcomes(self, wanted: Mapping[str, RowRange]) -> Any:
        """Give the rows of several ranges, with a column that names the range of each."""
        tables = {name: self.take_rows(each) for name, each in wanted.items()}
        joined = pd.concat(tables.values(), ignore_index=True)
        names = np.repeat(list(tables), list(map(len, tables.values())))
        return joined.assign(**{outcome_column(list(joined.columns)): names})

    def list_rows(self, wanted: RowRange, highest_first: bool) -> RowList:
        """List some rows by their scores on the sweep's scale."""
        raise self._lacks_rows("RowTable")

    def split(self, by: Any) -> Split:
        raise self._lacks_rows("from_groups")

    def split_by_period(self, by: Any, freq: Frequency) -> Split:
        raise self._lacks_rows("from_periods")

    def split_as_stored(self, keys: list[Any], names: list[Any], codes: Numbers | None) -> Split:
        """Make a split again from what a pickle kept of it."""
        return self.split(names)

    def require_some(self) -> None:
        if not self.size:
            raise self._lacks_rows("This")

    def require_true_negatives(self, purpose: str) -> None:
        if not self.has_true_negatives:
            raise ValueError(
                f"{purpose} needs true negatives. When a model has to find its items, as a "
                "detector does, nobody can count all that was rightly not found. Use precision, "
                "recall, an F score, average_precision or total_cost."
            )

    def require_sweep(self, purpose: str) -> Sweep:
        if (sweep := self.sweep) is None:
            raise ValueError(
                f"{purpose} needs scores, but this evaluation was made from {self.made_from}. "
                "Make one with Evaluation(y_true, y_score)."
            )
        return sweep

    def require_probabilities(self, purpose: str) -> Sweep:
        self.require_true_negatives(purpose)
        sweep = self.require_sweep(purpose)
        if self.direction.is_down:
            raise ValueError(
                f"{purpose} needs probabilities of the positive class, but here low scores are "
                "flagged. If they are the other class's probabilities, pass 1 - y_score, and "
                "leave direction out."
            )
        if self.unscored_rows:
            raise ValueError(
                f"{purpose} needs a probability for every row, but {self.unscored_rows:,} have no "
                "score. Make the evaluation with missing='drop' to leave those rows out."
            )
        if not sweep.holds_probabilities:
            lowest, highest = sweep.score_range
            raise ValueError(
                f"{purpose} needs probabilities, but y_score runs from {lowest:g} to {highest:g}. "
                "Pass scores between 0 and 1, such as those of predict_proba."
            )
        return sweep

    def require_rows(self, purpose: str) -> Rows:
        if (rows := self.rows_in_memory) is None:
            raise self._lacks_rows(purpose)
        return rows

    def _lacks_rows(self, purpose: str) -> ValueError:
        return ValueError(
            f"{purpose} needs rows, but this evaluation was made from {self.made_from}. "
            "Make one with Evaluation(y_true, y_score) or Evaluation.from_labels."
        )

    def to_stored(self) -> dict[str, Any]:
        labels = self.classes.positive, self.classes.negative
        unlabelled = None if self.unlabelled is None else asdict(self.unlabelled)
        return {
            "labels": labels,
            "name": self.name,
            "dropped": self.dropped,
            "keeps_unscored": self.keeps_unscored,
            "unlabelled": unlabelled,
            "scoreless": self.scoreless and asdict(self.scoreless),
        }


@dataclass(frozen=True, kw_only=True, eq=False)
class ScoresAlone(TwoClassData):
    """The scores among which a slider stops, where the slider's own data may have none."""

    scores: Numbers

    @cached_property
    def sweep(self) -> Sweep:
        return Sweep(SortedScores(self.scores[:0], None), SortedScores(np.sort(self.scores), None))

    def require_some(self) -> None:
        """Give a slider even where there is no score at all."""
