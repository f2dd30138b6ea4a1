"""The model of a rule that sends doubtful rows to review."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import astuple, replace
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from ..._core.band import BAND_NAMES, ZONES, Zone, find_band_metric
from ..._core.messages import checks_keywords, one_of
from ..._core.metrics.definitions import ThresholdMetric
from ..._core.metrics.table import metric_names
from ..._core.report import fill_undefined
from ..._data.notices import warn
from ..._decisions.band_search import best_band
from ..._decisions.decision.model import Decision, record_in
from ..._decisions.goals import Goal
from ..._decisions.reasons import Reason
from ..._decisions.rules import Band
from ..._decisions.search import Found
from ..._inputs.arguments import read_zero_division
from ..evaluation import Evaluation
from ..evaluation.state import EvaluationState
from ..evaluation.stored import reason_from_stored, reason_to_stored
from ..evaluation.update import Update
from ..model import Model, checked_model, keeps_input_notes
from ..signals import Signal
from ..storage import Stored
from ..traits import ControlTrait
from .state import BandState, check_high, check_low, read_band


class ReviewBand(Model[BandState]):
    """Two thresholds, with the rows between them sent to a person for review.

    A row passes if it scores below `low`, and is flagged if it scores `high` or more. Reviewers are
    assumed to be always right. So ``recall`` is the share of the positives that are flagged or
    reviewed. ``precision`` is about the flagged rows alone, and ``npv`` about the rows that pass.

    Parameters
    ----------
    evaluation : Evaluation
        The band follows its ``costs`` and ``prevalence``, and leaves its threshold alone.
    low, high : float
        With ``direction="<="``, rows are flagged up to `low`, and pass above `high`.

    Attributes
    ----------
    low, high : float
        Writable and observable. `low` is never above `high`.

    Examples
    --------
    >>> import prwidgets as prw
    >>> ev = prw.Evaluation("label", "score", data=prw.datasets.spam(), pos_label="spam")
    >>> prw.ReviewBand(ev, low=0.2, high=0.9).table
            spam   ham
    zone
    pass      54  2521
    review   406   246
    flag    1353    21
    """

    _how_to_make = "prw.ReviewBand(ev, low=0.2, high=0.9)"

    low = ControlTrait(check_low, doc="The lower threshold.")
    high = ControlTrait(check_high, doc="The upper threshold.")

    @checks_keywords
    @keeps_input_notes
    def __init__(self, evaluation: Evaluation, *, low: float, high: float) -> None:
        self._evaluation = checked_model(self, evaluation, Evaluation)
        state = evaluation._state
        state.data.require_sweep("ReviewBand")
        state.data.require_true_negatives("ReviewBand")
        rule = read_band(state, low, high, "Swap them.")
        self._start(BandState(rule=rule, start=rule, evaluation=state))

    @classmethod
    def _on(cls, evaluation: Evaluation, rule: Band) -> Self:
        """Make a band without the checks, for a period that may have no rows."""
        band: Self = cls.__new__(cls)
        band._evaluation = evaluation
        band._start(BandState(rule=rule, start=rule, evaluation=evaluation._state))
        return band

    @property
    def table(self) -> pd.DataFrame:
        """The rows in each zone, with a column for the positive class and one for the negative."""
        zones = self._state.measurement.points().zones
        return pd.DataFrame(
            [np.concatenate(counts) for counts in zones.values()],
            index=pd.Index(list(zones), name="zone"),
            columns=list(self._state.evaluation.data.classes.labels),
        )

    @checks_keywords
    def rows(self, zone: Zone) -> Any:
        """Give the rows in a zone.

        Parameters
        ----------
        zone : {"pass", "review", "flag"}

        Returns
        -------
        table
            As `Evaluation.rows` gives them.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation([0, 1, 1], [0.1, 0.5, 0.9])
        >>> prw.ReviewBand(ev, low=0.3, high=0.7).rows("review")
           y_true  y_score
        1       1      0.5
        """
        state = self._state
        return state.evaluation.data.take_rows(state.zone_range(one_of("zone", zone, ZONES)))

    @checks_keywords
    def metrics(
        self, names: str | Iterable[str] | None = None, *, zero_division: float = math.nan
    ) -> "pd.Series[float]":
        """Compute metrics of the band as it stands.

        Parameters
        ----------
        names : str or list of str, optional
            By default precision, recall, npv and review_rate. There are also reviewed, flagged,
            flag_rate, specificity, fpr, fnr, cost and total_cost.
        zero_division : {nan, 0, 1}, default nan
            The value of a metric whose denominator is empty.

        Returns
        -------
        pandas.Series

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation([0, 0, 1, 1], [0.1, 0.6, 0.5, 0.9])
        >>> prw.ReviewBand(ev, low=0.3, high=0.7).metrics(["recall", "review_rate"]).to_dict()
        {'recall': 1.0, 'review_rate': 0.5}
        """
        metrics = self._available(names)
        points = self._state.measurement.points()
        values = np.array([points.values(metric).item() for metric in metrics.values()], float)
        return pd.Series(
            fill_undefined(values, read_zero_division(zero_division)), index=list(metrics)
        )

    @checks_keywords
    def intervals(
        self,
        names: str | Iterable[str] | None = None,
        *,
        confidence_level: float = 0.95,
        method: Literal["wilson", "exact"] = "wilson",
        random_state: int = 0,
    ) -> pd.DataFrame:
        """Give confidence intervals for metrics of the band as it stands.

        Parameters
        ----------
        names : str or list of str, optional
            As for `metrics`.
        confidence_level, method, random_state
            As for `Evaluation.intervals`.

        Returns
        -------
        pandas.DataFrame
            ``estimate``, ``low`` and ``high``, by name.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation("label", "score", data=prw.datasets.spam(), pos_label="spam")
        >>> prw.ReviewBand(ev, low=0.2, high=0.9).intervals("review_rate").round(3)
                     estimate    low   high
        review_rate     0.142  0.132  0.152
        """
        # Imported here, because SciPy is slow to load.
        from ..._stats.band import band_interval
        from ..._stats.uncertainty import check_method, read_confidence

        confidence = read_confidence(confidence_level, method, random_state)
        band = self._state.measurement
        check_method(band.state, confidence)
        metrics = self._available(names)
        table = [
            np.concatenate((band.points().values(metric), *band_interval(band, metric, confidence)))
            for metric in metrics.values()
        ]
        return pd.DataFrame(table, index=list(metrics), columns=["estimate", "low", "high"])

    @checks_keywords
    def decide(
        self,
        metric: str,
        *,
        at_least: Mapping[str, float] | None = None,
        at_most: Mapping[str, float] | None = None,
        confidence_level: float | None = None,
    ) -> Decision:
        """Choose the band at which a metric is best, move to it, and record why.

        Every pair of thresholds is considered. If several are equally good, it takes the one with
        the fewest reviews, and then the fewest flags.

        Parameters
        ----------
        metric : str
            Such as "reviewed" or "total_cost".
        at_least, at_most : dict of str to float, optional
            Limits on other metrics. The number of reviews can have only an upper limit, and the
            cost cannot have a limit.
        confidence_level : float, optional
            As for `Evaluation.best_threshold`. It is for all the limits together. A limit on
            ``reviewed`` stays a limit on these rows.

        Returns
        -------
        Decision

        Raises
        ------
        UnreachableTarget
            If no band meets the limits. The message gives the best that can be reached, and the
            band stays where it was.

        Examples
        --------
        >>> import prwidgets as prw
        >>> ev = prw.Evaluation([0, 0, 1, 0, 1], [0.1, 0.2, 0.4, 0.6, 0.8])
        >>> band = prw.ReviewBand(ev, low=0, high=1)
        >>> band.decide("reviewed", at_least={"precision": 1, "recall": 1}).thresholds
        {'low': 0.3, 'high': 0.7}
        """
        goal = Goal.read(metric, at_least, at_most, confidence_level)
        found = self._search(goal)
        warn(*found.notes)
        return self._move_to(found, goal)

    def _search(self, goal: Goal) -> Found:
        return best_band(self._state.evaluation, goal)

    def _move_to(self, found: Found, goal: Goal) -> Decision:
        state = self._state
        reason = Reason.of(goal, state.evaluation, state.evaluation.group, found.notes)
        decision = Decision(replace(state, rule=found.rule, own_reason=reason).decided())
        self._set_rule(found.rule, reason)
        return decision

    @checks_keywords
    def apply(self, decision: Decision) -> None:
        """Move to the band of a decision that was made elsewhere, and keep the decision.

        Views and saved pages show its goal and its check whenever the band is at those ends.

        Parameters
        ----------
        decision : Decision

        Raises
        ------
        ValueError
            If the decision is for another kind of rule, positive class or direction.

        Examples
        --------
        >>> import prwidgets as prw
        >>> earlier = prw.Evaluation([0, 1], [0.2, 0.9])
        >>> decision = prw.ReviewBand(earlier, low=0.3, high=0.6).decision
        >>> band = prw.ReviewBand(prw.Evaluation([0, 1, 1], [0.1, 0.4, 0.8]), low=0, high=1)
        >>> band.apply(decision)
        >>> band
        ReviewBand(low=0.3, high=0.6, pass=1, review=1, flag=1)
        """
        record = record_in(decision).as_one_rule("A ReviewBand needs the decision of a band.")
        if not record.rule.has_reviews:
            raise ValueError(
                "This decision is for one threshold, and a ReviewBand has two. Apply it to the "
                "Evaluation."
            )
        state = self._state
        record.require_same_meaning(state.evaluation.data, "apply")
        for threshold in record.rule.ends:
            state.evaluation.data.prepare(threshold)
        warn(record.check_scale_of(state.evaluation.data))
        self._publish(state.applying(record))

    @property
    def decision(self) -> Decision:
        """The band in force, and why it was chosen."""
        return Decision(self._state.decided())

    def _available(self, names: str | Iterable[str] | None) -> dict[str, ThresholdMetric]:
        metrics = {name: find_band_metric(name) for name in metric_names(names, BAND_NAMES)}
        for metric in metrics.values():
            self._state.measurement.check_available(metric)
        return metrics

    @property
    def _state(self) -> BandState:
        """The band's own state, brought up to date with the evaluation's."""
        if self._current.evaluation is not self._evaluation._state:
            self._current = replace(self._current, evaluation=self._evaluation._state)
        return self._current

    def _start(self, state: BandState) -> None:
        super()._start(state)
        self._evaluation._followers[self] = None

    def _follow_update(self, update: Update, evaluation: EvaluationState) -> None:
        state = self._state
        for threshold in state.rule.ends:
            evaluation.data.prepare(threshold)
        state = update.without_old_goals(state, state.evaluation.data, evaluation.data)
        update.states[self] = replace(state, evaluation=evaluation)

    @property
    def _signals(self) -> list[Signal]:
        return [self._changed, self._evaluation._changed]

    @property
    def _made_from(self) -> list[Evaluation]:
        return [self._evaluation]

    def _no_attribute(self, name: str) -> AttributeError:
        if name in ("costs", "prevalence"):
            return AttributeError(f"A band follows its evaluation's {name}. Use ev.{name}.")
        return super()._no_attribute(name)

    def __repr__(self) -> str:
        zones = self._state.measurement.points().zones
        sizes = ", ".join(f"{zone}={np.add(*counts).item():.12g}" for zone, counts in zones.items())
        return f"ReviewBand(low={self.low!r}, high={self.high!r}, {sizes})"

    def _to_stored(self) -> Stored:
        state = self._state
        return {
            "evaluation": self._evaluation,
            "band": astuple(state.rule),
            "start": astuple(state.start),
            **reason_to_stored(state),
        }

    def _from_stored(self, stored: Stored) -> None:
        self._evaluation = stored["evaluation"]
        state = BandState(
            rule=Band(*stored["band"]),
            start=Band(*stored["start"]),
            evaluation=self._evaluation._state,
            **reason_from_stored(stored),
        )
        self._start(state)
