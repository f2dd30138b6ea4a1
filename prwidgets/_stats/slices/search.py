"""Test the candidates, and keep a short list of the real ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import betaincinv
from scipy.stats import binom

from ..._core.counts import Floats, Mask, Numbers
from ..._data.conditions import FEWEST_ROWS, BinnedColumn
from ..._data.rows import Rows
from ..intervals import Confidence, Ends, proportion_interval
from .candidates import Candidate, Screen, excess, standard_errors_for
from .chance import PlainChance, WeightedChance
from .same_scores import Misjudged, SameScores, Verdict

Mistake = Literal["fn", "fp"]
MISTAKES: tuple[Mistake, ...] = ("fn", "fp")

_MOST_OF_A_KIND = 5
_MOST_TESTS = 100
# Without the rows of the slices that are listed above it, a slice must still stand out this much.
_STILL_STANDS_OUT = 3
# What could have been found is stated for a slice with this share of its class, and this power.
SHARE_FOR_POWER, _POWER = 0.1, 0.8


@dataclass(frozen=True, eq=False)
class Slice:
    """A finding, with its figures at the threshold of the search."""

    parts: tuple[tuple[int, int], ...]
    outcome: Mistake
    # Its rows of the class that can have that outcome, and the mistakes among them.
    rows: int
    mistakes: int
    # These two allow for any weights.
    rate: float
    rate_elsewhere: float
    effective_rows: float
    # The chance of a false finding that this one slice was allowed.
    risk: float
    # How far its rate is sure to be above that of its whole class.
    sure_excess: float = 0
    scores: Verdict | None = None

    def interval(self, rates: Floats) -> Ends:
        """Give Clopper and Pearson's interval, at the confidence that covers all that was tried."""
        trials = np.full(len(rates), self.effective_rows)
        # Rounding must not put a rate of 1 a little above it.
        hits = np.clip(rates, 0, 1) * trials
        return proportion_interval(hits, trials, Confidence(1 - 2 * self.risk, "exact"))


class Sensitivity(NamedTuple):
    """How bad a slice would have had to be."""

    rate_overall: float
    # The rate at which a slice that holds SHARE_FOR_POWER of its class would probably have been
    # found. It is NaN if none would do.
    rate_needed: float


class Findings(NamedTuple):
    """The slices, worst first, and what the search could see."""

    slices: list[Slice]
    tried: int
    # A kind of mistake is absent if too few rows could have it.
    sensitivities: dict[Mistake, Sensitivity]
    misjudged: list[Misjudged]


def rows_meeting(
    columns: Sequence[BinnedColumn],
    parts: Sequence[tuple[int, int]],
    among: Numbers | slice = slice(None),
) -> Mask:
    tests = (columns[c].members[condition][columns[c].codes[among]] for c, condition in parts)
    return np.asarray(np.logical_and.reduce(list(tests)))


def find_slices(
    rows: Rows,
    threshold: float | None,
    columns: Sequence[BinnedColumn],
    confidence_level: float,
    on_column: Callable[[], object],
) -> Findings:
    is_flagged = rows.is_flagged(threshold)
    # By Bonferroni's inequality, five searches share the risk: one for each kind of mistake and
    # size of slice, and one for wrong scores.
    risk = (1 - confidence_level) / 5
    slices: list[Slice] = []
    tried, sensitivities = 0, {}
    for outcome in MISTAKES:
        one_class = _OneClass(rows, is_flagged, outcome, columns)
        if not columns or len(one_class.indices) < 2 * FEWEST_ROWS:
            continue
        screened = one_class.screen.run(risk, on_column)
        risks = [risk / max(count, 1) for count in screened.tried]
        slices += one_class.short_list(screened.candidates, risks)
        tried += sum(screened.tried)
        sensitivities[outcome] = one_class.sensitivity(min(risks))
    misjudged = []
    if columns and rows.scores is not None:
        same_scores = SameScores(rows, is_flagged)
        # A slice was picked for its mistakes, so this test too must allow for all that were tried.
        slices = [
            replace(
                each,
                scores=same_scores.verdict(
                    rows_meeting(columns, each.parts),
                    is_of_misses=each.outcome == "fn",
                    standard_errors=standard_errors_for(each.risk),
                ),
            )
            for each in slices
        ]
        listed = {each.parts for each in slices if each.scores != "as elsewhere"}
        misjudged = [m for m in same_scores.misjudged(columns, risk) if (m.part,) not in listed]
    slices.sort(key=lambda each: -each.sure_excess)
    return Findings(slices, tried, sensitivities, misjudged)


class _OneClass:
    """The positives with their misses, or the negatives with their false alarms."""

    def __init__(
        self, rows: Rows, is_flagged: Mask, outcome: Mistake, columns: Sequence[BinnedColumn]
    ) -> None:
        self._outcome, self._columns = outcome, columns
        is_member = rows.is_positive == (outcome == "fn")
        self.indices = np.flatnonzero(
            is_member if rows.weights is None else is_member & (rows.weights > 0)
        )
        self._is_mistake = is_flagged[self.indices] == (outcome == "fp")
        self._clusters = None if rows.clusters is None else rows.clusters[self.indices]
        self._weights = np.ones(len(self.indices))
        self._has_weights = False
        if rows.weights is not None and len(self.indices):
            weights = rows.weights[self.indices] / rows.weights[self.indices].max()
            self._has_weights = bool(weights.min() < 1)
            # They now add up to Kish's effective sample size.
            self._weights = weights * (weights.sum() / (weights @ weights))

    @property
    def screen(self) -> Screen:
        weights = self._weights if self._has_weights else None
        return Screen(self._columns, self.indices, self._is_mistake, weights)

    @cached_property
    def _chance(self) -> PlainChance | WeightedChance:
        if not self._has_weights and self._clusters is None:
            return PlainChance(self._is_mistake)
        return WeightedChance(self._is_mistake, self._weights, self._clusters)

    def _weighed(self, is_in: Mask) -> tuple[float, float]:
        """Give the weight of the mistakes among some rows, and that of all of them."""
        return float(self._weights @ (is_in & self._is_mistake)), float(self._weights @ is_in)

    def short_list(self, candidates: Sequence[Candidate], risks: Sequence[float]) -> list[Slice]:
        """Go down the candidates, and keep each that is real and adds something to those above."""
        kept: list[Slice] = []
        is_new = np.ones(len(self.indices), dtype=bool)
        whole = not_yet_listed = self._weighed(is_new)
        tests = 0
        for candidate in candidates:
            is_in = rows_meeting(self._columns, candidate.parts, self.indices)
            own, added = self._weighed(is_in), self._weighed(is_in & is_new)
            if added[0] <= own[0] / 2 or excess(*added, *not_yet_listed) < _STILL_STANDS_OUT:
                continue
            risk = risks[len(candidate.parts) - 1]
            evidence = self._chance.against(is_in, risk)
            tests += 1
            if evidence.p_value <= risk:
                found = Slice(
                    parts=candidate.parts,
                    outcome=self._outcome,
                    rows=int(np.count_nonzero(is_in)),
                    mistakes=int(np.count_nonzero(is_in & self._is_mistake)),
                    rate=own[0] / own[1],
                    rate_elsewhere=float(np.divide(*self._weighed(~is_in))),
                    effective_rows=evidence.effective_rows,
                    risk=risk,
                )
                low, _ = found.interval(np.array([found.rate]))
                kept.append(replace(found, sure_excess=low.item() - whole[0] / whole[1]))
                is_new &= ~is_in
                not_yet_listed = self._weighed(is_new)
            if len(kept) == _MOST_OF_A_KIND or tests == _MOST_TESTS:
                break
        return kept

    def sensitivity(self, risk: float) -> Sensitivity:
        """Work it out for a slice of whole clusters, picked at random."""
        rate = float(np.divide(*self._weighed(np.ones(len(self.indices), dtype=bool))))
        rows = SHARE_FOR_POWER * len(self.indices)
        if 0 < rate < 1 and isinstance(self._chance, WeightedChance):
            units = np.arange(len(self.indices)) if self._clusters is None else self._clusters
            is_in = np.random.default_rng(0).random(units.max() + 1)[units] < SHARE_FOR_POWER
            rows = self._chance.against(is_in, risk).effective_rows if is_in.any() else 0
        trials = int(rows)
        needed = binom.isf(risk, trials, rate) + 1 if trials >= FEWEST_ROWS else np.inf
        if needed > trials:
            return Sensitivity(rate, np.nan)
        return Sensitivity(rate, float(betaincinv(needed, trials - needed + 1, _POWER)))
