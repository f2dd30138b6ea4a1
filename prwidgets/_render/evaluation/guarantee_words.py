"""What must be said beside a guarantee, in the Decide tab and in the record."""

from ..._decisions.goals import Goal
from ..._stats.band import band_interval
from ..._stats.intervals import Confidence
from ..._stats.measurement import BandMeasurement
from ..text.numerals import rate_text, value_text


def wider_range_note(band: BandMeasurement, goal: Goal) -> str:
    """Explain a 95% range that reaches past a guaranteed bound, which looks like a conflict."""
    usual, state = Confidence(), band.state
    if goal.confidence_level is None or goal.confidence_level >= 1 - usual.tail:
        return ""
    for promise in goal.promises:
        if state.prevalence is not None and not promise.metric.is_within_class:
            continue
        low, high = band_interval(band, promise.metric, usual)
        if not promise.is_met_by(worse_end := low if promise.is_floor else high)[0]:
            also = (
                "" if state.data.is_plain else " Each also makes its own allowance for the sample."
            )
            return (
                f"The 95% range of {promise.metric.in_sentence} reaches "
                f"{value_text(worse_end[0])}, past the guaranteed {promise.bound:.12g}. That is "
                "no conflict: the range has two sides, so each end is 97.5% sure, while the "
                f"guarantee has one side and is {rate_text(goal.confidence_level)} sure.{also}"
            )
    return ""
