"""Why the numbers on show are not a plain count of the rows that were passed."""

from .._models.snapshot import Snapshot
from .numerals import plural, rate_text


def expectation(state: Snapshot) -> str:
    if state.prevalence is None:
        return ""
    return f"Expected at a base rate of {rate_text(state.prevalence)}"


def caveats(state: Snapshot) -> list[str]:
    sample, notes = state.sample, []
    if state.prevalence is not None:
        notes.append(f"{expectation(state)}, not counted")
    if sample.dropped:
        notes.append(f"{plural(sample.dropped, 'row')} with missing values left out")
    if sample.is_weighted:
        notes.append("Counts are sums of weights")
    return notes
