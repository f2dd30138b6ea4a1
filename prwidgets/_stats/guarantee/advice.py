"""What to do when no threshold can be guaranteed."""

import math
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from ..._core.constraints import Constraint, all_hold, describe
from ..._core.counts import OUTCOMES, Floats, Points, ratio
from ..._core.notes import Note
from ..._data.two_classes import TwoClassData
from ..spread.spread import CountCovariance
from .binomial import p_values
from .evidence import Evidence, Trials
from .runs import guaranteed

# These rows have just failed, so advice to collect barely more of them would not help.
_LEAST_GROWTH_ADVISED = 1.5


def shortfall(
    constraints: Sequence[Constraint], data: TwoClassData, points: Points, confidence_level: float
) -> str:
    """Say what would do, for constraints that these rows meet but cannot prove."""
    return Note.filled(
        "These {} cannot show, with {}% confidence, that a threshold gives {}. {}",
        f"{data.size:,} rows"
        if data.iou is None or data.units is None
        else f"{data.units.size:,} images",
        f"{confidence_level * 100:.6g}",
        describe(constraints),
        _what_would_do(constraints, data, points, confidence_level),
    )


def _what_would_do(
    constraints: Sequence[Constraint], data: TwoClassData, points: Points, confidence_level: float
) -> str:
    promises = [constraint for constraint in constraints if constraint.is_promise]
    evidence = Evidence(data, points)
    met = all_hold(promises, evidence.points)
    if data.unlabelled is not None or data.scoreless is not None:
        complete = Evidence(data, points, with_gaps=False)
        if not met.any() or guaranteed(promises, complete, confidence_level).any():
            return _advice_on_gaps(data)
    if any(evidence.trials(promise).rate <= 0 for promise in promises):
        return "More rows will not help, as no sample shows perfection. Relax the target."
    # Flagging every row has a perfect recall, which is no reason to ask for more labels.
    met &= (evidence.points.unflagged > 0) | (data.never_scored > 0)
    if not met.any():
        return "On these rows only flagging every one of them meets it, so relax the target."
    budget = (1 - confidence_level) / len(promises)
    growths = [_growth_needed(p, evidence.trials(p).take(met), budget) for p in promises]
    hardest = promises[int(np.argmax([growth.min() for growth in growths]))]
    more_rows = _advice_on_size(data, np.max(growths, axis=0).min())
    if data.units is not None and data.units.kind == "cluster":
        return Note.joined([_few_clusters(hardest, data), more_rows])
    if better_design := _better_design(hardest, data):
        return Note.joined(
            [better_design, "Or keep sampling in the same way, and label more.", more_rows]
        )
    return more_rows


def _few_clusters(promise: Constraint, data: TwoClassData) -> str:
    """Say so if the test had to allow for a large cluster of mistakes."""
    covariance = CountCovariance.of(data)
    cell = "fn" if "fn" in promise.metric.denominator else "fp"
    rows = covariance.rows_of_a_bad_cluster("guarantee")[OUTCOMES.index(cell)]
    if round(rows) <= round(covariance.rows_per_cluster[OUTCOMES.index(cell)]):
        return ""
    mistakes = "false negatives" if cell == "fn" else "false positives"
    return (
        f"A few clusters decide how many {mistakes} there are, so the test must allow for one "
        f"more cluster as large as the largest, with about {rows:,.0f} {mistakes} in it."
    )


def _better_design(promise: Constraint, data: TwoClassData) -> str:
    """Name a way of drawing the rows that suits a promise better, if there is one."""
    if not data.has_true_negatives:
        return ""
    is_top_heavy = data.has_strata and _favours_high_scores(CountCovariance.of(data))
    is_about_misses = "fn" in promise.metric.denominator
    if is_about_misses and is_top_heavy:
        return Note(
            "Few of these labels went to the low scores, where positives are missed.",
            python="For this goal, draw the sample with prw.sample_to_label(..., metric='recall'), "
            "which needs fewer labels.",
            view="For this goal, a sample that is spread evenly needs fewer labels.",
        )
    if not is_about_misses and not is_top_heavy:
        return Note(
            "This goal depends on the high scores. If you have many more scores than labels,",
            python="draw the sample with prw.sample_to_label(..., metric='precision'), which "
            "favours those and so needs fewer labels.",
            view="a stratified sample that favours those needs fewer labels.",
        )
    return ""


def _favours_high_scores(covariance: CountCovariance) -> bool:
    """Whether the lower half of the sample's rows stands for twice as many rows as the upper."""
    sides = covariance.sample.sides
    order = np.argsort(np.concatenate([side.scores for side in sides]), kind="stable")
    rows = np.concatenate([side.rows for side in sides])[order].cumsum()
    weights = np.concatenate([side.weights for side in sides])[order].cumsum()
    return bool(np.interp(rows[-1] / 2, rows, weights) > 2 / 3 * weights[-1])


def _advice_on_size(data: TwoClassData, growth: float) -> str:
    if not np.isfinite(growth):
        return "These rows only just meet the goal, so they cannot say how many would do."
    # The estimate is rough, so it is given to two significant digits.
    growth = max(growth, _LEAST_GROWTH_ADVISED)
    needed = float(f"{data.size * growth:.2g}")
    like_these = "like these"
    if data.units is not None and data.units.kind == "cluster":
        clusters = float(f"{data.units.size * growth:.2g}")
        if data.iou is not None:
            return (
                f"About {clusters:,.0f} labelled images like these would do. Or ease the target, "
                "or lower the confidence."
            )
        like_these = f"like these and come from new clusters, about {clusters:,.0f} in all"
    return (
        f"About {needed:,.0f} labelled rows would do, if they are {like_these}. "
        "Or relax the target, or lower the confidence."
    )


def _advice_on_gaps(data: TwoClassData) -> str:
    if data.unlabelled is not None:
        return Note(
            f"The {data.unlabelled.count:,} rows with no label could break it, as they score "
            "differently from the rest. Label a random sample of all the rows,",
            python="as prw.sample_to_label draws, and leave none of it out.",
            view="and leave none of it out.",
        )
    assert data.scoreless is not None
    return Note(
        f"The {data.scoreless.count:,} rows with no score could break it, as their labels are "
        "unlike the rest. Give them scores,",
        python="or pass missing='unflagged' to count them as never flagged.",
        view="or ease the target.",
        app="or set Blank rows to “count as not flagged”.",
    )


def outlook(
    constraints: Sequence[Constraint], data: TwoClassData, points: Points, confidence_level: float
) -> str:
    """Say whether more rows could meet constraints that these rows miss."""
    evidence = Evidence(data, points, with_gaps=False)
    promises = [constraint for constraint in constraints if constraint.is_promise]
    budget = (1 - confidence_level) / len(promises)
    is_possible = all_hold([c for c in constraints if not c.is_promise], evidence.points)
    for promise in promises:
        mistakes, trials, rate = evidence.trials(promise)
        # A promise is ruled out if none of the trials went right, or too few.
        is_possible &= mistakes < trials
        is_possible &= p_values(Trials(trials - mistakes, trials, 1 - rate), budget) > budget
    if is_possible.any():
        return "But these rows are too few to rule it out, and more rows may reach it."
    return "More rows like these will not help."


def _growth_needed(promise: Constraint, tested: Trials, budget: float) -> Floats:
    """Estimate by what factor the data must grow for a test to pass four times in five."""
    mistakes, trials, rate = tested
    if rate >= 1:
        return np.zeros(len(trials))
    if not promise.metric.is_within_class:
        # The run that matters is taken to hold about half of the budget.
        budget /= 2
    # The best of many thresholds flatters the model. So 0.75 of a mistake is added, though never
    # more than takes the rate halfway to its limit.
    observed_rate = ratio(mistakes, trials)
    true_rate = observed_rate + np.minimum(ratio(0.75, trials), (rate - observed_rate) / 2)
    # This is the usual formula for the sample size of a one-sided test of a proportion.
    for_confidence = NormalDist().inv_cdf(1 - budget) * math.sqrt(rate * (1 - rate))
    for_power = NormalDist().inv_cdf(0.8) * np.sqrt(true_rate * (1 - true_rate))
    room = rate - true_rate
    with np.errstate(divide="ignore"):
        needed = np.where(room > 1e-12, ((for_confidence + for_power) / room) ** 2, np.inf)
    return np.asarray(needed / trials)
